package shelltest

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// A Shell runs a step, in UTC, with a default replication of 1 on the cluster under test.
type Shell func(Step) Result

// Must runs a command as the superuser, and returns its output.
func (s Shell) Must(t testing.TB, args ...string) string {
	t.Helper()
	result := s(Step{Args: args, User: Superuser})
	if result.ExitCode != 0 {
		t.Fatalf("%q: exit status %d: %s", args, result.ExitCode, result.Stderr)
	}
	return result.Stdout
}

// A Target is a shell and its cluster, which has the [ClusterSettings].
type Target struct {
	Shell    Shell
	NameNode string // host and port
	// OtherWording says that the server is not of the release that the cases were recorded with.
	OtherWording bool
}

// Prepare makes what the cases expect of the cluster. Call it once.
func (target Target) Prepare(t testing.TB) {
	t.Helper()
	target.Shell.Must(t, "-mkdir", "-p", "/user/"+Superuser, "/cases")
	target.Shell.Must(t, "-chmod", "700", "/user")
}

var (
	folders   atomic.Int64
	timestamp = regexp.MustCompile(`\d{4}-\d\d-\d\d \d\d:\d\d(:\d\d)?`)
	// ownWording matches the errors that the shell words itself.
	ownWording = regexp.MustCompile("^(-|\\w+: (`|DEPRECATED|Illegal|No FileSystem|Cannot move|Unexpected|missing|The number of))")
	javaClass  = regexp.MustCompile(`\bjava\.|Exception\b|Fatal internal error`)
)

// Record runs a case, and returns it with the results that the target gave.
func (target Target) Record(t testing.TB, c Case) Case {
	t.Helper()
	remote, local := fmt.Sprintf("/cases/d%06d", folders.Add(1)), t.TempDir()
	target.Shell.Must(t, "-mkdir", remote)
	for name, content := range c.Files {
		WriteFile(t, filepath.Join(local, name), content)
	}
	for name, content := range c.BinaryFiles {
		WriteFile(t, filepath.Join(local, name), string(content))
	}
	fill := strings.NewReplacer("@D@", remote, "@L@", local, "@NN@", target.NameNode)
	blank := strings.NewReplacer(remote, "@D@", local, "@L@", target.NameNode, "@NN@")
	c.Steps = slices.Clone(c.Steps)
	for i, step := range c.Steps {
		step.Args = slices.Clone(step.Args)
		for j, arg := range step.Args {
			step.Args[j] = fill.Replace(arg)
		}
		result := target.Shell(step)
		result.Stdout = timestamp.ReplaceAllString(blank.Replace(result.Stdout), "@TIME@")
		result.Stderr, _, _ = strings.Cut(blank.Replace(result.Stderr), "\n")
		c.Steps[i].Result = result
	}
	c.After, c.BinaryAfter = ReadTree(t, local), map[string][]byte{}
	for name, content := range c.After {
		if !utf8.ValidString(content) || c.BinaryFiles[name] != nil {
			c.BinaryAfter[name] = []byte(content)
			delete(c.After, name)
		}
	}
	return c
}

// Check runs a case, and reports each result that differs from the one that it holds.
func (target Target) Check(t testing.TB, want Case) {
	t.Helper()
	if want.Name == "get-flags" && os.Geteuid() != 0 {
		t.Skip("only root may give a local file to root")
	}
	got := target.Record(t, want)
	for i, step := range want.Steps {
		result := got.Steps[i].Result
		if javaClass.MatchString(step.Stderr) && result.Stderr != "" {
			result.Stderr = step.Stderr
		}
		command, _, _ := strings.Cut(step.Stderr, ": ")
		if target.OtherWording && !ownWording.MatchString(step.Stderr) && strings.HasPrefix(result.Stderr, command+": ") {
			result.Stderr = step.Stderr
		}
		if step.Tool == "dfsadmin" && step.Result == (Result{}) {
			result.Stdout = "" // It was recorded as mere set-up.
		}
		if diff := cmp.Diff(step.Result, result); diff != "" {
			t.Errorf("step %d, %q as %s (-want +got):\n%s", i, step.Args, step.User, diff)
		}
	}
	if diff := cmp.Diff(want.localAfter(), got.localAfter(), cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("local files (-want +got):\n%s", diff)
	}
}

func (c Case) localAfter() map[string]string {
	files := map[string]string{}
	maps.Copy(files, c.After)
	for name, content := range c.BinaryAfter {
		files[name] = string(content)
	}
	return files
}

// WriteFile writes a local file, and makes its folder if need be.
func WriteFile(t testing.TB, name, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

// ReadTree returns the files below a local folder, but for Hadoop's .crc files.
func ReadTree(t testing.TB, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || strings.HasSuffix(name, ".crc") {
			return err
		}
		content, err := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}
