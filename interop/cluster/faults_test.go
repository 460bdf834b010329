//go:build interop

// Package cluster_test runs Hadoop's own clients against the local cluster.
package cluster_test

import (
	"bufio"
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gohadoop/gohadoop/interop/hadoop"
	"github.com/gohadoop/gohadoop/localcluster"
)

// confDir returns a folder of site files that lead to the cluster.
func confDir(t *testing.T, cluster *localcluster.Cluster) string {
	t.Helper()
	dir := t.TempDir()
	if err := cluster.WriteConfDir(dir); err != nil {
		t.Fatal(err)
	}
	return dir
}

// The scenarios are those of java/Faults.java.
var scenarios = []string{
	"checksum CRC32 CRC32C", "checksum CRC32C CRC32",
	"mid-block stop 0", "mid-block stop 1", "mid-block crash 2", "mid-block hang 1",
	"streaming 0", "streaming 2", "before-write", "before-append", "corrupt",
	"mid-upload fail-over", "mid-upload restart-namenode", "lost-replies", "lease", "haadmin", "reports",
}

func TestJavaClientSurvivesFaults(t *testing.T) {
	t.Parallel()
	hadoop.Each(t, func(t *testing.T, jvm hadoop.JVM) {
		options := localcluster.Options{DataNodes: 4, Racks: []string{"/a", "/b"}, HA: true, Settings: map[string]string{
			"dfs.blocksize":                         "1048576",
			"dfs.client.socket-timeout":             "4000",
			"dfs.client.failover.sleep.base.millis": "10",
		}}
		if jvm.Version == hadoop.V3 {
			options.Dir = t.TempDir()
		}
		cluster := localcluster.Start(t, options)

		java := jvm.MustCompile(t, "java").WithClasspath(confDir(t, cluster)).Command(t.Context(), "Faults")
		var log bytes.Buffer
		java.Stderr = &log
		toJava, _ := java.StdinPipe()
		fromJava, _ := java.StdoutPipe()
		if err := java.Start(); err != nil {
			t.Fatal(err)
		}
		lines := bufio.NewScanner(fromJava)
		for _, scenario := range scenarios {
			t.Run(scenario, func(t *testing.T) {
				fmt.Fprintln(toJava, scenario)
				for lines.Scan() && lines.Text() != "ok" {
					if err := cause(t, cluster, strings.Fields(lines.Text())); err != nil {
						t.Fatal(err)
					}
					fmt.Fprintln(toJava)
				}
				if lines.Text() != "ok" {
					t.Fatal("Java has ended")
				}
			})
			for _, node := range cluster.DataNodes() {
				if err := node.Restart(); err != nil {
					t.Fatal(err)
				}
			}
		}
		toJava.Close()
		if err := java.Wait(); err != nil || t.Failed() {
			t.Fatalf("java: %v\n%s", err, &log)
		}
	})
}

// cause brings about the fault that Java has asked for.
func cause(t *testing.T, cluster *localcluster.Cluster, request []string) error {
	node := func() localcluster.DataNode {
		nodes := cluster.DataNodes()
		return nodes[slices.IndexFunc(nodes, func(n localcluster.DataNode) bool { return n.Addr() == request[1] })]
	}
	switch request[0] {
	case "stop":
		node().Stop()
	case "crash":
		node().Crash()
	case "hang":
		node().Hang()
	case "corrupt":
		return node().Corrupt(request[2], 0)
	case "settle":
		return cluster.Settle(t.Context())
	case "fail-over":
		return cluster.FailOver()
	case "restart-namenode":
		return cluster.RestartNameNode()
	case "lose-reply":
		_, err := cluster.Inject(localcluster.Fault{Method: request[1], Times: 1, LoseReply: true})
		return err
	default:
		return fmt.Errorf("java: %s", strings.Join(request, " "))
	}
	return nil
}
