// Package streamingtest runs a job on literal records, for its unit tests.
package streamingtest

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/streaming"
)

// Input is what a job is tested on.
type Input struct {
	// Lines are the records of an input file named input.txt.
	Lines []string
	// Files are further input files: their content, by name.
	Files map[string]string
	// Settings are all that the job sees; the machine's own are not read.
	Settings map[string]string
}

// Result is what a job has produced.
type Result struct {
	// Lines are those of all output files, in the order of the files' names.
	Lines []string
	// Files are the output files but for _SUCCESS: their content, by name.
	Files    map[string]string
	Counters streaming.Counters
}

// Run runs a job through the real runtime, and fails the test if the job fails.
func Run(t testing.TB, job streaming.Job, input Input) Result {
	t.Helper()
	result, err := Try(t, job, input)
	if err != nil {
		t.Fatalf("%s: %v", job.Name, err)
	}
	return result
}

// Try is like [Run], but returns the job's error.
func Try(t testing.TB, job streaming.Job, input Input) (Result, error) {
	t.Helper()
	in, out := t.TempDir(), filepath.Join(t.TempDir(), "out")
	write := func(name, content string) {
		name = filepath.Join(in, name)
		err := os.MkdirAll(filepath.Dir(name), 0o777)
		if err == nil {
			err = os.WriteFile(name, []byte(content), 0o666)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if len(input.Lines) > 0 {
		write("input.txt", strings.Join(input.Lines, "\n")+"\n")
	}
	for name, content := range input.Files {
		write(name, content)
	}
	settings := conf.New()
	for key, value := range input.Settings {
		settings.Set(key, value)
	}

	options := streaming.Options{Inputs: []string{in}, Output: out, Settings: settings, Log: t.Output()}
	counters, err := streaming.Run(t.Context(), job, options)
	result := Result{Files: map[string]string{}, Counters: counters}
	if err != nil {
		return result, err
	}
	err = result.read(os.DirFS(out))
	return result, err
}

func (r *Result) read(output fs.FS) error {
	return fs.WalkDir(output, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == "_SUCCESS" {
			return err
		}
		content, err := fs.ReadFile(output, name)
		r.Files[name] = string(content)
		for line := range strings.Lines(r.Files[name]) {
			r.Lines = append(r.Lines, strings.TrimSuffix(line, "\n"))
		}
		return err
	})
}
