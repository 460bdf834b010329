package hadoop

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

// Each runs test once for each version, as parallel subtests named after the release.
func Each(t *testing.T, test func(t *testing.T, jvm JVM)) {
	t.Helper()
	for _, v := range Versions {
		t.Run(v.Release, func(t *testing.T) {
			t.Parallel()
			test(t, v.Require(t))
		})
	}
}

// Require is Open for a test, with temporary files in a folder that goes with the test.
// A missing Hadoop fails the test.
func (v Version) Require(t testing.TB) JVM {
	t.Helper()
	jvm, err := v.Open()
	if err != nil {
		t.Fatal(err)
	}
	return jvm.WithTempDir(t.TempDir())
}

// MustCompile is Compile for a test, on the sources in a folder.
func (j JVM) MustCompile(t testing.TB, dir string) JVM {
	t.Helper()
	compiled, err := j.Compile(t.Context(), os.DirFS(dir))
	if err != nil {
		t.Fatalf("%s: %v", dir, err)
	}
	return compiled
}

// MustRun runs the main method of a class and returns its standard output. If that fails,
// so does the test, with Java's standard error.
func (j JVM) MustRun(t testing.TB, class string, args ...string) []byte {
	t.Helper()
	out, err := Output(j.Command(t.Context(), class, args...))
	if err != nil {
		t.Fatalf("%s on Hadoop %s: %v", class, j.Release, err)
	}
	return out
}

// MustStartHDFS is StartHDFS for a test. The cluster ends with the test, which shows the
// daemons' logs if it has failed.
func (j JVM) MustStartHDFS(t testing.TB, opts HDFSOptions) *HDFS {
	t.Helper()
	hdfs, err := j.StartHDFS(t.Context(), t.TempDir(), opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		hdfs.Close()
		for _, d := range hdfs.daemons() {
			if log, _ := os.ReadFile(d.logFile()); t.Failed() && len(log) > 0 {
				t.Logf("%s:\n%s", filepath.Base(d.Dir), log)
			}
		}
	})
	return hdfs
}

// Updating reports whether $GOHADOOP_UPDATE asks for golden files to be written anew.
func Updating() bool { return os.Getenv("GOHADOOP_UPDATE") != "" }

// Golden checks that a golden file holds what Hadoop has just made. When [Updating], it
// writes the file instead. Only one version should write each file.
func Golden(t testing.TB, name string, made []byte) {
	t.Helper()
	if Updating() {
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, made, 0o644); err != nil {
			t.Fatal(err)
		}
		return
	}
	const cure = "to write it anew, run this test with GOHADOOP_UPDATE=1"
	if stored, err := os.ReadFile(name); err != nil {
		t.Errorf("%v; %s", err, cure)
	} else if !bytes.Equal(stored, made) {
		t.Errorf("%s is not what Hadoop makes; %s", name, cure)
	}
}
