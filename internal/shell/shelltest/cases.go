// Package shelltest runs recorded sessions of Hadoop's shell through any shell and any cluster.
//
// A file of cases has one JSON object a line. In it, @D@ is a fresh HDFS folder, @L@ a fresh local
// one, @NN@ the NameNode's address and @TIME@ any date and time.
package shelltest

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
)

// Superuser is who must have started the cluster.
const Superuser = "root"

// ClusterSettings returns those that the cases were recorded under.
func ClusterSettings() map[string]string {
	return map[string]string{"dfs.namenode.fs-limits.min-block-size": "65536", "dfs.namenode.posix.acl.inheritance.enabled": "false"}
}

// A Case is a session, with the local files before and after it.
type Case struct {
	Name string `json:"name"`
	// Quirk marks a session in which Hadoop does not do what the user meant.
	Quirk       bool              `json:"quirk,omitempty"`
	Files       map[string]string `json:"files,omitempty"`
	BinaryFiles map[string][]byte `json:"files_base64,omitempty"`
	Steps       []Step            `json:"steps"`
	After       map[string]string `json:"local_after,omitempty"`
	BinaryAfter map[string][]byte `json:"local_after_base64,omitempty"`
}

// A Step is one command and its result.
type Step struct {
	Tool  string   `json:"tool,omitempty"` // dfsadmin, fsck or getconf; fs if empty
	Args  []string `json:"args"`
	Stdin string   `json:"stdin,omitempty"`
	User  string   `json:"user"`
	Result
}

// A Result is what a command gave. In a Case, Stderr is only the first line.
type Result struct {
	Stdout   string `json:"stdout,omitempty"`
	Stderr   string `json:"stderr,omitempty"`
	ExitCode int    `json:"rc,omitempty"`
}

// Uses reports whether any step has the given argument.
func (c Case) Uses(arg string) bool {
	return slices.ContainsFunc(c.Steps, func(s Step) bool { return slices.Contains(s.Args, arg) })
}

// Load reads a file of cases.
func Load(t testing.TB, name string) []Case {
	t.Helper()
	file, err := os.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	var cases []Case
	for decoder := json.NewDecoder(file); decoder.More(); {
		var c Case
		if err := decoder.Decode(&c); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		cases = append(cases, c)
	}
	return cases
}

// Shared returns the path of a file in the folder of test material beside the project. Where that
// is absent, it skips the test.
func Shared(t testing.TB, name string) string {
	t.Helper()
	_, here, _, _ := runtime.Caller(0)
	name = filepath.Join(here, "../../../../../shared", name)
	if _, err := os.Stat(name); errors.Is(err, fs.ErrNotExist) {
		t.Skipf("%s is not part of the project, and is absent", name)
	}
	return name
}

// Recorded returns the sessions of Hadoop 3.4's shell with a 2.7 NameNode.
func Recorded(t testing.TB) []Case {
	t.Helper()
	return Load(t, Shared(t, "recorded/fs-cases.jsonl"))
}
