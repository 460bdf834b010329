//go:build interop

package shell_test

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gohadoop/gohadoop/internal/shell/shelltest"
	"github.com/gohadoop/gohadoop/interop/hadoop"
	"github.com/gohadoop/gohadoop/interop/programs"
	"github.com/gohadoop/gohadoop/interop/shell/hadoopshell"
)

func TestMain(m *testing.M) {
	os.Setenv("HADOOP_USER_NAME", shelltest.Superuser) // for the daemons
	m.Run()
}

// A pair is both shells on one real cluster.
type pair struct {
	ours, hadoops shelltest.Target
	hdfs          *hadoop.HDFS
}

func startPair(t *testing.T, jvm hadoop.JVM, dataNodes int) pair {
	t.Helper()
	settings := shelltest.ClusterSettings()
	// Hadoop's shell would otherwise sleep for 400 ms after many a small file.
	settings["dfs.client.block.write.locateFollowingBlock.initial.delay.ms"] = "2"
	settings["dfs.client.block.write.locateFollowingBlock.retries"] = "15"
	hdfs := jvm.MustStartHDFS(t, hadoop.HDFSOptions{DataNodes: dataNodes, Settings: settings})
	p := pair{hdfs: hdfs, ours: shelltest.Target{Shell: ourShell(t, hdfs.ConfDir), NameNode: hdfs.Addr}}
	if jvm.Version == hadoop.V3 {
		p.hadoops = shelltest.Target{Shell: hadoopshell.Start(t, jvm, hdfs.ConfDir), NameNode: hdfs.Addr}
	}
	p.ours.Prepare(t)
	return p
}

// ourShell runs the real binary.
func ourShell(t *testing.T, confDir string) shelltest.Shell {
	t.Helper()
	bin := t.TempDir()
	if err := programs.Build(t.Context(), bin, "cmd/gohadoop"); err != nil {
		t.Fatal(err)
	}
	return func(step shelltest.Step) shelltest.Result {
		var stdout, stderr strings.Builder
		cmd := exec.CommandContext(t.Context(), filepath.Join(bin, "gohadoop"), append([]string{cmp.Or(step.Tool, "fs")}, step.Args...)...)
		cmd.Env = append(os.Environ(), "HADOOP_CONF_DIR="+confDir, "HADOOP_USER_NAME="+step.User, "TZ=UTC")
		cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(step.Stdin), &stdout, &stderr
		if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
			t.Error(err)
		}
		return shelltest.Result{Stdout: stdout.String(), Stderr: stderr.String(), ExitCode: cmd.ProcessState.ExitCode()}
	}
}

// TestShell has its subtests share a cluster of each version, as one takes long to start.
func TestShell(t *testing.T) {
	t.Parallel()
	hadoop.Each(t, func(t *testing.T, jvm hadoop.JVM) {
		p := startPair(t, jvm, 1)
		t.Run("recorded", func(t *testing.T) { testRecorded(t, p.ours, jvm.Version) })
		if jvm.Version == hadoop.V2 {
			t.Run("admin", func(t *testing.T) { testAdminOfOldServer(t, p) })
			return
		}
		t.Run("own", func(t *testing.T) { testOwnCases(t, p) })
		t.Run("differential", func(t *testing.T) { testDifferential(t, p) })
		t.Run("wide", func(t *testing.T) { testWideFolder(t, p) })
		t.Run("crc", func(t *testing.T) { testLocalChecksums(t, p) })
		t.Run("admin", func(t *testing.T) { testAdmin(t, p) })
		t.Run("testHDFSConf", func(t *testing.T) { testHDFSConf(t, p) })
	})
}

// serverDiffers lists the recorded cases in which a release does not act as 2.7 did.
var serverDiffers = map[hadoop.Version][]string{
	hadoop.V2: {"append-new-block", "concat"}, // It fills the last block, and joins only full ones.
	hadoop.V3: {"xattr-errors"},               // It fails to get an attribute of a file that has none.
}

func testRecorded(t *testing.T, ours shelltest.Target, version hadoop.Version) {
	ours.OtherWording = true
	for _, c := range shelltest.Recorded(t) {
		if !slices.Contains(serverDiffers[version], c.Name) {
			t.Run(c.Name, func(t *testing.T) { ours.Check(t, c.Corrected()) })
		}
	}
}
