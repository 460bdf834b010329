//go:build interop

package hadoop_test

import (
	"os"
	"testing"

	"github.com/gohadoop/gohadoop/interop/hadoop"
)

func TestHDFSKeepsAFileThroughCrashes(t *testing.T) {
	const shell, file = "org.apache.hadoop.fs.FsShell", "testdata/version/PrintVersion.java"
	want, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	hadoop.Each(t, func(t *testing.T, jvm hadoop.JVM) {
		hdfs := jvm.MustStartHDFS(t, hadoop.HDFSOptions{DataNodes: 2})
		client := jvm.WithClasspath(hdfs.ConfDir)
		client.MustRun(t, shell, "-put", file, "/file")

		hdfs.DataNodes[0].Kill()
		hdfs.NameNode.Kill()
		if err := hdfs.NameNode.Start(); err != nil {
			t.Fatal(err)
		}
		if err := hdfs.WaitReady(t.Context()); err != nil {
			t.Fatal(err)
		}
		if got := client.MustRun(t, shell, "-cat", "/file"); string(got) != string(want) {
			t.Errorf("read %q, want %q", got, want)
		}
	})
}
