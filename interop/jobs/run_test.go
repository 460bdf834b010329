package jobs

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gohadoop/gohadoop/interop/programs"
)

// setUp writes the case's files under dir, and returns its whole command line.
func (c jobCase) setUp(t *testing.T, dir, bin string) []string {
	t.Helper()
	for name, content := range c.files {
		path := filepath.Join(dir, "files", name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	var args []string
	for _, arg := range c.args {
		args = append(args, strings.NewReplacer("@/", filepath.ToSlash(dir)+"/files/", "%/", filepath.ToSlash(bin)+"/").Replace(arg))
	}
	if c.args[0] == "streaming" {
		args = append(args, "-output")
	}
	return append(args, filepath.Join(dir, "out"))
}

// result renders the output folder under dir, and the record counters in report, as one text.
func (c jobCase) result(t *testing.T, dir string, report []byte) string {
	t.Helper()
	entries, err := os.ReadDir(filepath.Join(dir, "out"))
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	for _, entry := range entries {
		name := entry.Name()
		if strings.HasSuffix(name, ".crc") {
			continue
		}
		// Each sort picks its own cut points, so its parts are joined.
		if c.args[0] != "sort" || name == "_SUCCESS" || name == "part-r-00000" {
			fmt.Fprintf(&text, "-- %s --\n", name)
		}
		text.Write(readPart(t, filepath.Join(dir, "out", name)))
	}

	text.WriteString("-- counters --\n")
	for _, name := range c.counters() {
		value := []byte("0")
		if match := regexp.MustCompile(`(?m)^\s*` + name + `=(-?\d+)$`).FindSubmatch(report); match != nil {
			value = match[1]
		}
		fmt.Fprintf(&text, "%s=%s\n", name, value)
	}
	return text.String()
}

// counters names those that do not depend on how often a combiner runs.
func (c jobCase) counters() []string {
	names := []string{"MAP_INPUT_RECORDS", "MAP_OUTPUT_RECORDS", "REDUCE_INPUT_GROUPS", "REDUCE_OUTPUT_RECORDS"}
	names = append(names, c.own...)
	if slices.Contains(c.args, "-combiner") || slices.Contains(c.args, "aggregate") ||
		c.args[0] == "wordcount" && !slices.Contains(c.args, "wordcount.combine=false") {
		return names
	}
	return append(names, "REDUCE_INPUT_RECORDS")
}

func (c jobCase) goldenFile() string {
	return filepath.Join("..", "..", "testdata", "jobs", c.name+".txt")
}

// runOurs runs the case with the programs in bin.
func (c jobCase) runOurs(t *testing.T, bin string) string {
	t.Helper()
	dir := t.TempDir()
	args := c.setUp(t, dir, bin)
	if args[0] == "streaming" {
		args = append([]string{"gohadoop"}, args...)
	}
	cmd := exec.CommandContext(t.Context(), filepath.Join(bin, args[0]), args[1:]...)
	cmd.Env = append(programs.LocalEnv(), "LC_ALL=C.UTF-8")
	report, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%q: %v\n%s", args, err, report)
	}
	return c.result(t, dir, report)
}

func readFile(t *testing.T, name string) []byte {
	t.Helper()
	content, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return content
}
