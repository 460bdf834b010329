//go:build interop && unix

package hdfsfs_test

import (
	"maps"
	"path/filepath"
	"testing"

	"github.com/gohadoop/gohadoop/interop/hadoop"
)

// The subtests share a cluster, and the later ones damage it.
func TestHDFS(t *testing.T) {
	hadoop.Each(t, func(t *testing.T, jvm hadoop.JVM) {
		settings := maps.Clone(clusterSettings)
		if jvm.Version == hadoop.V3 {
			jvm = jvm.MustCompile(t, "java")
			keys := "jceks://file" + filepath.Join(t.TempDir(), "keys.jceks")
			jvm.MustRun(t, "org.apache.hadoop.crypto.key.KeyShell", "create", "vault", "-provider", keys)
			settings["hadoop.security.key.provider.path"] = keys
		}
		f := start(t, jvm, hadoop.HDFSOptions{DataNodes: 3, Settings: settings})
		for _, test := range []struct {
			name string
			run  func(fixture)
		}{
			{"names", testNames},
			{"attributes", testAttributes},
			{"administration", testAdministration},
			{"boundaries", testBoundaries},
			{"flush", testFlush},
			{"random reads", testRandomReads},
			{"small files", testSmallFiles},
			{"checksums", testChecksums},
			{"refusals", testRefusals},
			{"corrupt replica", testCorruptReplica},
			{"restarted NameNode", testRestartedNameNode},
			{"hung DataNode", testHungDataNode},
			{"killed DataNode", testKilledDataNode},
		} {
			t.Run(test.name, func(t *testing.T) { test.run(f.in(t)) })
		}
	})
}

func TestHDFSFailover(t *testing.T) {
	hadoop.Each(t, func(t *testing.T, jvm hadoop.JVM) {
		f := start(t, jvm, hadoop.HDFSOptions{DataNodes: 3, HA: true, Settings: clusterSettings})
		f.outlast(func() { f.ok(f.cluster.FailOver(t.Context())) })
	})
}
