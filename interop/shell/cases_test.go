//go:build interop

package shell_test

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gohadoop/gohadoop/internal/child"
	"github.com/gohadoop/gohadoop/internal/shell/shelltest"
	"github.com/gohadoop/gohadoop/interop/hadoop"
)

//go:embed cases.txt
var ownCases string

var localFiles = map[string]string{
	"t/a.txt": "alpha\n", "t/B.log": "bravo bravo\n", "t/empty": "", "t/sub/c.txt": "charlie\n", "t/sub/deep/d.csv": "d,1\n",
	"long": strings.Repeat("0123456789abcdefghijklmnopqrstuvwxyz\n", 30),
}

func parseStep(line string) shelltest.Step {
	step := shelltest.Step{User: shelltest.Superuser, Args: child.SplitArgs(line)}
	if user, ok := strings.CutSuffix(step.Args[0], ":"); ok {
		step.User, step.Args = user, step.Args[1:]
	}
	if tool := step.Args[0]; tool == "dfsadmin" || tool == "getconf" || tool == "fsck" {
		step.Tool, step.Args = tool, step.Args[1:]
	}
	for i, arg := range step.Args {
		step.Args[i] = strings.ReplaceAll(arg, "@EMPTY@", "")
	}
	return step
}

func testOwnCases(t *testing.T, p pair) {
	var golden bytes.Buffer
	for _, text := range strings.Split(ownCases, "\n== ")[1:] {
		lines := strings.Split(strings.TrimSpace(text), "\n")
		c := shelltest.Case{Name: lines[0]}
		if strings.Contains(text, "@L@") {
			c.Files = localFiles
		}
		for _, line := range lines[1:] {
			c.Steps = append(c.Steps, parseStep(line))
		}
		c = p.hadoops.Record(t, c)
		t.Run(c.Name, func(t *testing.T) { p.ours.Check(t, c) })
		if err := json.NewEncoder(&golden).Encode(c); err != nil {
			t.Fatal(err)
		}
	}
	hadoop.Golden(t, "../../testdata/shell/cases.jsonl", golden.Bytes())
}

// same runs a command through both shells, and compares what they give, after clean.
func (p pair) same(t *testing.T, line string, clean func(string) string) shelltest.Result {
	t.Helper()
	step := parseStep(line)
	want, got := p.hadoops.Shell(step), p.ours.Shell(step)
	if diff := cmp.Diff(clean(want.Stdout), clean(got.Stdout)); diff != "" || got.ExitCode != want.ExitCode {
		t.Errorf("%s: exit status %d, want %d: %s (-want +got):\n%s", line, got.ExitCode, want.ExitCode, got.Stderr, diff)
	}
	return got
}

// testWideFolder crosses pages of a listing, and the groups in which ls -R widens its columns.
func testWideFolder(t *testing.T, p pair) {
	args := []string{"-touchz"}
	for i := range 1150 {
		args = append(args, fmt.Sprintf("/wide/f%04d", i))
	}
	p.ours.Shell.Must(t, "-mkdir", "-p", "/wide/f0500-folder/inner")
	p.ours.Shell.Must(t, args...)
	p.ours.Shell.Must(t, "-chown", "a-long-name", "/wide/f0250")
	p.ours.Shell.Must(t, "-chgrp", "a-much-longer-name", "/wide/f0500-folder/inner")
	p.ours.Shell.Must(t, "-chown", "the-longest-name-of-all", "/wide/f1120")
	for _, line := range []string{"-ls /wide", "-ls -R /wide", "-ls -R -t /wide", "-ls -t /wide", "-find /wide", "-du /wide", "-ls -e -d /wide/f000? /wide", "-count -e -s -v /wide /wide/f0001"} {
		p.same(t, line, strings.Clone)
	}
	p.ours.Shell.Must(t, "-rm", "-r", "/wide")
}

func testLocalChecksums(t *testing.T, p pair) {
	dir := t.TempDir()
	p.ours.Shell(shelltest.Step{User: shelltest.Superuser, Args: []string{"-put", "-", "/cases/crc"}, Stdin: localFiles["long"]})
	p.ours.Shell.Must(t, "-get", "-crc", "/cases/crc", filepath.Join(dir, "ours"))
	p.hadoops.Shell.Must(t, "-get", "-crc", "/cases/crc", filepath.Join(dir, "theirs"))
	ours, _ := os.ReadFile(filepath.Join(dir, ".ours.crc"))
	theirs, err := os.ReadFile(filepath.Join(dir, ".theirs.crc"))
	if err != nil || !bytes.Equal(ours, theirs) {
		t.Errorf("our .crc is %x, and Hadoop's %x: %v", ours, theirs, err)
	}
	// Sums of the old bytes would make Hadoop refuse the new ones.
	p.ours.Shell.Must(t, "-appendToFile", filepath.Join(dir, "ours"), "file://"+filepath.Join(dir, "theirs"))
	p.same(t, "-cat file://"+dir+"/*", strings.Clone)
}
