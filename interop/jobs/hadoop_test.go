//go:build interop

package jobs

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gohadoop/gohadoop/interop/hadoop"
)

func TestHadoopMatchesGoldenFiles(t *testing.T) {
	bin := buildPrograms(t)
	hadoop.Each(t, func(t *testing.T, jvm hadoop.JVM) {
		if hadoop.Updating() && jvm.Version != hadoop.V3 {
			t.Skip("Hadoop 3 writes the golden files")
		}
		dirs := runBatch(t, jvm, bin, cases)
		for i, c := range cases {
			made := c.result(t, dirs[i], readFile(t, filepath.Join(dirs[i], "counters")))
			if jvm.Version == hadoop.V3 {
				hadoop.Golden(t, c.goldenFile(), []byte(made))
			} else if diff := cmp.Diff(string(readFile(t, c.goldenFile())), made); diff != "" {
				t.Errorf("%s (-golden +Hadoop 2):\n%s", c.name, diff)
			}
		}
	})
}

// runBatch runs all the cases in one JVM, and returns their folders.
func runBatch(t *testing.T, jvm hadoop.JVM, bin string, cases []jobCase) []string {
	root := t.TempDir()
	var dirs []string
	for _, c := range cases {
		dir := filepath.Join(root, c.name)
		args := strings.Join(c.setUp(t, dir, bin), "\x00")
		if err := os.WriteFile(filepath.Join(dir, "args"), []byte(args), 0o644); err != nil {
			t.Fatal(err)
		}
		dirs = append(dirs, dir)
	}
	cmd := jvm.MustCompile(t, "java").Command(t.Context(), "Batch", dirs...)
	cmd.Dir = t.TempDir() // The local runner links side files here.
	if _, err := hadoop.Output(cmd); err != nil {
		t.Fatal(err)
	}
	return dirs
}
