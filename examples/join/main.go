// Join lists each student's courses, from files of students and files of courses.
package main

import (
	"errors"
	"iter"
	"path"
	"strings"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/streaming"
)

// A pair is "name id" in a file of students, and "id course" in one of courses.
type pair struct{ First, Second string }

// A fact is a name or a course.
type fact struct {
	IsName bool
	Text   string
}

type timetable struct{ Name, Courses string }

var job = streaming.Job{
	Name: "join",
	Help: "Joins files named students* (name id) to files named courses* (id course).",
	Build: func(*conf.Reader) (streaming.Plan, error) {
		return streaming.MapReduce(streaming.MapTask(streaming.FieldsInput[pair](), byID), streaming.ReduceTask(join)), nil
	},
}

func byID(c *streaming.Context[string, fact], lines iter.Seq2[int64, pair]) error {
	switch file := path.Base(c.InputFile()); {
	case strings.HasPrefix(file, "students"):
		for _, p := range lines {
			c.Emit(p.Second, fact{true, p.First})
		}
	case strings.HasPrefix(file, "courses"):
		for _, p := range lines {
			c.Emit(p.First, fact{false, p.Second})
		}
	default:
		return errors.New("the file's name starts with neither students nor courses")
	}
	return nil
}

func join(c *streaming.Context[string, timetable], ids iter.Seq[*streaming.Group[string, fact]]) error {
	var names, courses []string
	for id := range ids {
		names, courses = names[:0], courses[:0]
		for f := range id.Values() {
			if f.IsName {
				names = append(names, f.Text)
			} else {
				courses = append(courses, f.Text)
			}
		}
		if len(courses) == 0 {
			continue
		}
		for _, name := range names {
			c.Emit(id.Key, timetable{name, strings.Join(courses, " ")})
		}
	}
	return nil
}

func main() { streaming.Main(job) }
