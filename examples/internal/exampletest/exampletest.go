// Package exampletest puts an example job through the checks that all must pass.
package exampletest

import (
	"fmt"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gohadoop/gohadoop/streaming"
	"github.com/gohadoop/gohadoop/streaming/streamingtest"
)

// Files are contents by name.
type Files = map[string]string

// An Example is a job, and what it makes of the files in the folder "sample".
type Example struct {
	Job      streaming.Job
	Settings map[string]string
	// SideFile names the file of the sample that is given with -files.
	SideFile string
	// Want is the output.
	Want Files
	// Word is some text in the sample that can be made longer without changing the
	// order of the output. It is empty if the sample has only numbers.
	Word string
	// Malformed has lines that must fail the job, each with the cause that it names.
	Malformed map[string]string
	// KeepsBlanks is for a job to which blank lines and trailing spaces are data.
	KeepsBlanks bool
	// TotalOrder says that several reducers' parts, joined, are the one reducer's.
	TotalOrder bool
}

// Check runs the job on its sample: as it is, as people save it, under settings that
// must not change the result, and with each malformed line.
func (e Example) Check(t *testing.T) {
	t.Helper()
	sample := Sample(t)
	expect := func(name string, input, want Files, settings ...string) {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(want, e.mustRun(t, input, settings...).Files); diff != "" {
				t.Errorf("output (-want +got):\n%s", diff)
			}
		})
	}
	expect("clean", sample, e.Want)
	for _, s := range savings {
		if !s.addsBlanks || !e.KeepsBlanks {
			expect(s.name, edit(sample, s.save), e.Want)
		}
	}
	if e.Word != "" {
		for name, suffix := range map[string]string{"Chinese": "北京\u3000市", "GBK": "\xb1\xb1\xbe\xa9\xc2\xa0"} {
			lengthen := strings.NewReplacer(e.Word, e.Word+suffix).Replace
			if cmp.Equal(edit(e.Want, lengthen), e.Want) && cmp.Equal(edit(sample, lengthen), sample) {
				t.Fatalf("%q is not in the sample", e.Word)
			}
			expect(name, edit(sample, lengthen), edit(e.Want, lengthen))
		}
	}
	t.Run("tiny splits", func(t *testing.T) {
		got := e.mustRun(t, sample, "mapreduce.input.fileinputformat.split.maxsize", "16")
		if diff := cmp.Diff(joinedLines(e.Want), got.Lines); diff != "" {
			t.Errorf("lines (-want +got):\n%s", diff)
		}
	})
	t.Run("three reducers", func(t *testing.T) { e.checkReducers(t, sample) })
	for line, cause := range e.Malformed {
		t.Run("malformed", func(t *testing.T) { e.checkMalformed(t, sample, line, cause) })
	}
}

var savings = []struct {
	name       string
	addsBlanks bool
	save       func(string) string
}{
	{"BOM", false, func(s string) string { return "\ufeff" + s }},
	{"CRLF", false, strings.NewReplacer("\n", "\r\n").Replace},
	{"no final newline", false, func(s string) string { return strings.TrimSuffix(s, "\n") }},
	{"blank lines", true, func(s string) string { return "\n" + strings.ReplaceAll(s, "\n", "\n\n \t\n") }},
	{"trailing spaces", true, strings.NewReplacer("\n", " \t \n").Replace},
	{"all at once", true, func(s string) string { return "\ufeff\r\n" + strings.ReplaceAll(s, "\n", " \r\n\r\n") + " " }},
}

// checkReducers wants the same lines, and those of each part in the same order.
func (e Example) checkReducers(t *testing.T, sample Files) {
	got, want := e.mustRun(t, sample, "mapreduce.job.reduces", "3"), joinedLines(e.Want)
	for name, part := range got.Files {
		rest := want
		for _, line := range joinedLines(Files{name: part}) {
			i := slices.Index(rest, line)
			if i < 0 {
				t.Fatalf("%s: %q is wrong, or out of order", name, line)
			}
			rest = rest[i+1:]
		}
	}
	if !e.TotalOrder {
		slices.Sort(want)
		slices.Sort(got.Lines)
	}
	if diff := cmp.Diff(want, got.Lines); diff != "" {
		t.Errorf("lines (-want +got):\n%s", diff)
	}
}

// checkMalformed adds the line to each file in turn.
func (e Example) checkMalformed(t *testing.T, sample Files, line, cause string) {
	for name, content := range sample {
		input := maps.Clone(sample)
		input[name] += line + "\n"
		position := fmt.Sprintf("%s, line %d (byte %d): ", name, strings.Count(content, "\n")+1, len(content))
		_, err := e.Try(t, input)
		WantError(t, err, position, cause)
	}
}

// Try runs the job on some files, with further settings as keys and values in turn.
func (e Example) Try(t *testing.T, files Files, settings ...string) (streamingtest.Result, error) {
	t.Helper()
	input := streamingtest.Input{Files: maps.Clone(files), Settings: map[string]string{}}
	maps.Copy(input.Settings, e.Settings)
	for pair := range slices.Chunk(settings, 2) {
		input.Settings[pair[0]] = pair[1]
	}
	if content, ok := files[e.SideFile]; ok {
		path := filepath.Join(t.TempDir(), e.SideFile)
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
		input.Settings["tmpfiles"] = (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
		delete(input.Files, e.SideFile)
	}
	return streamingtest.Try(t, e.Job, input)
}

func (e Example) mustRun(t *testing.T, files Files, settings ...string) streamingtest.Result {
	t.Helper()
	result, err := e.Try(t, files, settings...)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// WantLines runs the job on one file, and compares the lines of all its parts.
func (e Example) WantLines(t *testing.T, input, want string, settings ...string) {
	t.Helper()
	if diff := cmp.Diff(joinedLines(Files{"": want}), e.mustRun(t, Files{"input.txt": input}, settings...).Lines); diff != "" {
		t.Errorf("lines (-want +got):\n%s", diff)
	}
}

// WantError fails the test unless err says each of the given things.
func WantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got the error %v, want one with %q", err, part)
		}
	}
}

// Sample returns the files in the example's folder "sample".
func Sample(t *testing.T) Files {
	t.Helper()
	entries, err := os.ReadDir("sample")
	if err != nil {
		t.Fatal(err)
	}
	files := Files{}
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join("sample", entry.Name()))
		if err != nil {
			t.Fatal(err)
		}
		files[entry.Name()] = string(content)
	}
	return files
}

func edit(files Files, change func(string) string) Files {
	edited := Files{}
	for name, content := range files {
		edited[name] = change(content)
	}
	return edited
}

func joinedLines(files Files) (lines []string) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		for line := range strings.Lines(files[name]) {
			lines = append(lines, strings.TrimSuffix(line, "\n"))
		}
	}
	return lines
}
