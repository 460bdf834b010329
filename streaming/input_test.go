package streaming_test

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"strings"
	"testing"

	"github.com/gohadoop/gohadoop/streaming"
	"github.com/gohadoop/gohadoop/streaming/streamingtest"
	"github.com/gohadoop/gohadoop/writable"
)

// inOrder writes its input's lines in the order in which a reducer gets them.
func inOrder() streaming.Job {
	return jobOf(streaming.Sort(streaming.Map(streaming.TextInput(), func(c *streaming.Context[writable.Null, string], _ int64, line string) error {
		c.Emit(writable.Null{}, line)
		return nil
	})))
}

func TestInputPaths(t *testing.T) {
	s := newSandbox(t, files{
		"d/b": "b", "d/a": "a", "d/_log": "hidden", "d/.a.crc": "hidden", "odd[1],2": "odd",
		"tree/x/1": "x1", "tree/x-2": "x2", "tree/_tmp/3": "hidden", "utf16": "\xff\xfea\x00", "x.lzo": "", "x.gz": "text",
	})
	recursive := settings{"mapreduce.input.fileinputformat.input.dir.recursive": "true"}
	for i, c := range []struct {
		inputs string
		with   settings
		want   string
	}{
		{"d", nil, "a b"},
		{"d/b d/a d/b", nil, "b a b"},
		{"d/* tree/x", nil, "a b x1"},
		{"d/b,{d/a,tree/x-2}", nil, "b a x2"},
		{"odd[1],2", nil, "odd"},
		{"tree/*", nil, "x1 x2"},
		{"tree", recursive, "x2 x1"},
		{"tree", settings{"mapreduce.input.fileinputformat.input.dir.nonrecursive.ignore.subdirs": "true"}, "x2"},
	} {
		out := fmt.Sprint("out", i)
		if _, err := s.run(t.Context(), inOrder(), c.with, out, strings.Fields(c.inputs)...); err != nil {
			t.Errorf("%s: %v", c.inputs, err)
		} else if got := strings.Join(strings.Fields(s.tree(out)["part-r-00000"]), " "); got != c.want {
			t.Errorf("%s gives %q, want %q", c.inputs, got, c.want)
		}
	}
	for inputs, want := range map[string]string{
		"d nothing": "input path does not exist: ", "d/z*": "matches 0 files", "d/_log": "is hidden", "d/a/b": "does not exist",
		"tree": "input.dir.recursive=true", "utf16": "UTF-16", "x.lzo": "x.lzo", "x.gz": "x.gz: ", "": "no input",
	} {
		_, err := s.run(t.Context(), inOrder(), nil, "failed", strings.Fields(inputs)...)
		if checkError(t, err, want); (strings.HasPrefix(inputs, "d") || inputs == "tree") != errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s: %v", inputs, err)
		}
	}
}

func TestTextSettings(t *testing.T) {
	job := jobOf(streaming.MapOnly(streaming.Read(streaming.KeyValueInput())))
	checkLines(t, streamingtest.Run(t, job, input{Files: files{"in": "\xef\xbb\xbfa=1=2;b;this=is too long;=3"}, Settings: settings{
		"textinputformat.record.delimiter":                             ";",
		"mapreduce.input.keyvaluelinerecordreader.key.value.separator": "=",
		"mapreduce.input.linerecordreader.line.maxlength":              "10",
		"mapreduce.output.textoutputformat.separator":                  " -> ",
	}}), "a -> 1=2", "b -> ", " -> 3")
}

func TestNLineInput(t *testing.T) {
	job := jobOf(streaming.MapOnly(streaming.Read(streaming.NLineInput())))
	for _, end := range []string{"\n", "\r\n", "||"} {
		for _, lines := range [][]string{{"", "", "a", ""}, {"a", "bb", "", "c", "d"}} {
			for n := 1; n <= 3; n++ {
				with := settings{"mapreduce.input.lineinputformat.linespermap": strconv.Itoa(n)}
				if end == "||" {
					with["textinputformat.record.delimiter"] = end
				}
				want, offset := files{}, 0
				for i, line := range lines {
					want[fmt.Sprintf("part-m-%05d", i/n)] += fmt.Sprintf("%d\t%s\n", offset, line)
					offset += len(line + end)
				}
				checkFiles(t, streamingtest.Run(t, job, input{Files: files{"in": strings.Join(lines, end) + end}, Settings: with}).Files, want)
			}
		}
	}
}

func TestCombinedAndWholeFiles(t *testing.T) {
	mapper := streaming.Map(streaming.CombinedInput(streaming.WholeFileInput()), func(c *streaming.Context[string, string], uri string, content []byte) error {
		if string(content) == "bad" {
			return errors.New("not wanted")
		}
		c.Emit(path.Base(uri)+path.Base(c.InputFile()), string(content))
		return nil
	})
	in := input{Files: files{"a": "1\r2", "b": "", "c": "34", "d": "5"}, Settings: settings{splitSize: "4"}}
	checkFiles(t, streamingtest.Run(t, jobOf(streaming.MapOnly(mapper)), in).Files,
		files{"part-m-00000": "aa\t1\r2\nbb\t\ncc\t34\n", "part-m-00001": "dd\t5\n"})
	in.Files["b"] = "bad"
	_, err := streamingtest.Try(t, jobOf(streaming.MapOnly(mapper)), in)
	checkError(t, err, "/b: not wanted")
}

func TestUnion(t *testing.T) {
	s := newSandbox(t, files{"pairs": "k\tpair\n", "lines": "k\n"})
	plain := streaming.Map(streaming.TextInput(), func(c *streaming.Context[string, string], _ int64, line string) error {
		c.Emit(line, "line")
		return nil
	})
	job := jobOf(streaming.Sort(streaming.Union(streaming.Read(streaming.KeyValueInput()).From("pairs"), plain)))
	if _, err := s.run(t.Context(), job, nil, "out", "lines"); err != nil {
		t.Fatal(err)
	}
	checkFiles(t, s.tree("out"), files{"_SUCCESS": "", "part-r-00000": "k\tpair\nk\tline\n"})
}
