//go:build interop

package cluster_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/gohadoop/gohadoop/internal/shell/shelltest"
	"github.com/gohadoop/gohadoop/interop/hadoop"
	"github.com/gohadoop/gohadoop/interop/shell/hadoopshell"
	"github.com/gohadoop/gohadoop/localcluster"
)

func TestMain(m *testing.M) {
	os.Setenv("HADOOP_USER_NAME", shelltest.Superuser)
	m.Run()
}

var shellSettings = map[string]string{"dfs.namenode.fs-limits.min-block-size": "65536"}

func shellTarget(t *testing.T, jvm hadoop.JVM, cluster *localcluster.Cluster) shelltest.Target {
	return shelltest.Target{Shell: hadoopshell.Start(t, jvm, confDir(t, cluster)), NameNode: cluster.Addr()}
}

func TestRecordedSessionsOfTheShell(t *testing.T) {
	t.Parallel()
	cases := shelltest.Recorded(t)
	target := shellTarget(t, hadoop.V3.Require(t), localcluster.Start(t, localcluster.Options{Settings: shellSettings}))
	target.Prepare(t)
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) { target.Check(t, c) })
	}
}

// The recordings are of a newer shell, so the old one's are made here, for the
// sessions that ask most of the server.
func TestOldShellSeesWhatItDoesOnRealHDFS(t *testing.T) {
	t.Parallel()
	cases, jvm := shelltest.Recorded(t), hadoop.V2.Require(t)
	hdfs := jvm.MustStartHDFS(t, hadoop.HDFSOptions{Settings: shellSettings})
	oracle := shelltest.Target{Shell: hadoopshell.Start(t, jvm, hdfs.ConfDir), NameNode: hdfs.Addr}
	target := shellTarget(t, jvm, localcluster.Start(t, localcluster.Options{Settings: shellSettings}))
	target.OtherWording = true
	oracle.Prepare(t)
	target.Prepare(t)
	chosen := regexp.MustCompile(`^(append$|checksum|count-quota|perm-sticky|acl-mask|acl-default|xattr-values|snapshot-restore)`)
	for _, c := range cases {
		if chosen.MatchString(c.Name) {
			t.Run(c.Name, func(t *testing.T) { target.Check(t, oracle.Record(t, c)) })
		}
	}
}

func TestShellAndDFSAdmin(t *testing.T) {
	t.Parallel()
	hadoop.Each(t, func(t *testing.T, jvm hadoop.JVM) {
		cluster := localcluster.Start(t, localcluster.Options{
			DataNodes: 3, Racks: []string{"/a", "/b"}, Dir: t.TempDir(), Settings: map[string]string{"fs.trash.interval": "60"},
		})
		shell := shellTarget(t, jvm, cluster).Shell
		// run checks a command's output, of either stream, against a pattern.
		run := func(command, want string) {
			t.Helper()
			words := strings.Fields(command)
			got := shell(shelltest.Step{User: words[0], Tool: words[1], Args: words[2:], Stdin: "0123456789"})
			if !regexp.MustCompile("(?s)" + want).MatchString(got.Stdout + got.Stderr) {
				t.Errorf("%s: got %+v, want %q", command, got, want)
			}
		}
		run("root fs -mkdir /d", "^$")
		run("root fs -put - /d/f", "^$")
		run("root fs -appendToFile - /d/f", "^$")
		run("root fs -setrep -w 2 /d/f", "done")
		run("root fs -ls /d", `-rw-r--r-- +2 root supergroup +20 `)

		run("root dfsadmin -printTopology", `Rack: /a\n( +127\S+ .*?\n){2}\nRack: /b\n +127`)
		run("root dfsadmin -report", `DFS Used: 40 .*Under replicated blocks: 0.*Live datanodes \(3\).*Rack: /b`)
		run("guest dfsadmin -printTopology", "Superuser privilege is required")
		run("root dfsadmin -rollEdits", "Unknown method rollEdits called on")

		run("root dfsadmin -saveNamespace", "Safe mode should be turned ON")
		run("root dfsadmin -safemode enter", "Safe mode is ON")
		run("root fs -mkdir /e", "Cannot create directory /e. Name node is in safe mode.")
		run("root dfsadmin -saveNamespace", "Save namespace successful")
		run("root dfsadmin -safemode leave", "Safe mode is OFF")

		run("root dfsadmin -setQuota 2 /d", "^$")
		run("root fs -touchz /d/g", "NameSpace quota .* of directory /d is exceeded: quota=2 file count=3")
		run("root dfsadmin -clrQuota /d", "^$")
		run("root dfsadmin -allowSnapshot /d", "succe?eded")
		run("root fs -createSnapshot /d s", "Created snapshot /d/.snapshot/s")
		if jvm.Version == hadoop.V3 {
			run("root fs -truncate -w 13 /d/f", "Truncated /d/f to length: 13")
			run("root fs -cat /d/f", "^0123456789012$")
			run("root fs -D dfs.checksum.combine.mode=COMPOSITE_CRC -checksum /d/.snapshot/s/f", "COMPOSITE-CRC32C\t0a5f449f")
			run("root dfsadmin -listOpenFiles", "Open File Path\n$")
		}
		run("root fs -D fs.trash.interval=0 -rm /d/f", "")
		run("root fs -ls /user/root/.Trash/Current/d", "Found 1 items")
		run("root fs -cat /d/.snapshot/s/f", "^(0123456789){2}$")

		cluster.DataNodes()[0].Stop()
		run("root dfsadmin -report", `Live datanodes \(2\).*Dead datanodes \(1\)`)
	})
}
