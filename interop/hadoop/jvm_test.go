//go:build interop

package hadoop_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gohadoop/gohadoop/interop/hadoop"
)

func TestEachVersionRunsOnItsJDK(t *testing.T) {
	want := map[hadoop.Version]string{hadoop.V2: "2.6.5 1.8 王五", hadoop.V3: "3.4.2 17 王五"}
	hadoop.Each(t, func(t *testing.T, jvm hadoop.JVM) {
		got := jvm.MustCompile(t, "testdata/version").MustRun(t, "PrintVersion", "王五")
		if string(got) != want[jvm.Version] {
			t.Errorf("got %q, want %q", got, want[jvm.Version])
		}
	})
}

func TestShellStarts(t *testing.T) {
	hadoop.Each(t, func(t *testing.T, jvm hadoop.JVM) {
		if got := jvm.MustRun(t, "org.apache.hadoop.fs.FsShell", "-stat", "%F", "testdata"); string(got) != "directory\n" {
			t.Errorf("got %q, want directory", got)
		}
	})
}

func TestCompileErrorNamesTheLine(t *testing.T) {
	sources := fstest.MapFS{"Broken.java": {Data: []byte("class Broken {\n  Missing field;\n}\n")}}
	_, err := hadoop.V3.Require(t).Compile(t.Context(), sources)
	if err == nil || !strings.Contains(err.Error(), "Broken.java:2") {
		t.Errorf("got %v, want an error at Broken.java:2", err)
	}
}

func TestMissingHadoopNamesTheCure(t *testing.T) {
	t.Setenv("GOHADOOP_CACHE", t.TempDir())
	for _, v := range hadoop.Versions {
		if _, err := v.Open(); err == nil || !strings.Contains(err.Error(), "go run ./interop/fetch") {
			t.Errorf("Hadoop %s: got %v, want an error that names the fetch command", v.Release, err)
		}
	}
}
