package main

import (
	"slices"
	"testing"

	"github.com/gohadoop/gohadoop/examples/internal/exampletest"
)

var example = exampletest.Example{
	Job: job,
	Want: exampletest.Files{
		"part-r-00000": "1001\tann\tmusic art maths\n1003\tlin\tmaths\n1004\tcy\tphysics\n",
	},
	Word: "maths",
	Malformed: map[string]string{
		"1001":          "is missing",
		"1001 fine art": "3 fields are too many",
	},
}

func TestSample(t *testing.T) { example.Check(t) }

func TestStudentsWhoShareAnID(t *testing.T) {
	result, err := example.Try(t, exampletest.Files{"students-1": "bo 1\n", "students-2": "al 1\n", "courses": "1 art\n"})
	if err != nil || !slices.Equal(result.Lines, []string{"1\tbo\tart", "1\tal\tart"}) {
		t.Errorf("got %q and the error %v", result.Lines, err)
	}
}

func TestOtherFilesAreRefused(t *testing.T) {
	_, err := example.Try(t, exampletest.Files{"teachers.txt": "kay 1\n"})
	exampletest.WantError(t, err, "teachers.txt", "neither students nor courses")
}
