//go:build interop

package shell_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gohadoop/gohadoop/internal/shell"
	"github.com/gohadoop/gohadoop/internal/shell/shelltest"
	"github.com/gohadoop/gohadoop/interop/hadoop"
	"github.com/gohadoop/gohadoop/interop/shell/hadoopshell"
)

// blanking returns a function that removes what the patterns match.
func blanking(patterns ...string) func(string) string {
	all := regexp.MustCompile("(?m)" + strings.Join(patterns, "|"))
	return func(text string) string { return all.ReplaceAllString(text, "") }
}

func testAdmin(t *testing.T, p pair) {
	// The disk fills and the clock runs between the two commands. Hadoop asks DNS for a node's name.
	figures := blanking(`[\d.]+( [KMGT]?B?\b)?`, `\((localhost|127\.0\.0\.1)\)`, `\w{3} \w{3} \d\d .*UTC.*`, ` {2,}`)
	for _, line := range []string{"dfsadmin -report", "dfsadmin -report -dead -live", "dfsadmin -printTopology", "-df", "-df -h /cases"} {
		p.same(t, line, figures)
	}
	for _, line := range []string{
		"dfsadmin -saveNamespace", "dfsadmin -safemode enter", "dfsadmin -safemode get", "dfsadmin -saveNamespace", "-mkdir /refused",
		"alice: dfsadmin -safemode leave", "dfsadmin -safemode leave", "dfsadmin -safemode wait", "dfsadmin -nope", "getconf -nnRpcAddresses",
	} {
		p.same(t, line, strings.NewReplacer("localhost", "127.0.0.1").Replace)
	}
	testFsck(t, p)
}

func testFsck(t *testing.T, p pair) {
	const rotten = "the one replica of this file goes bad"
	put := func(content string, args ...string) {
		if got := p.ours.Shell(shelltest.Step{User: shelltest.Superuser, Args: args, Stdin: content}); got.ExitCode != 0 {
			t.Fatal(got.Stderr)
		}
	}
	compare := func(exitCode int) {
		t.Helper()
		for _, flags := range []string{"", "-files", "-files -blocks -locations", "-files -blocks -racks"} {
			if got := p.same(t, "fsck /fsck "+flags, blanking(`^FSCK (started|ended).*`)); got.ExitCode != exitCode {
				t.Errorf("fsck %s: exit status %d, want %d", flags, got.ExitCode, exitCode)
			}
		}
		p.same(t, "fsck /fsck/blocks -files -blocks", blanking(`^FSCK (started|ended).*`))
		p.same(t, "fsck /fsck -list-corruptfileblocks", strings.Clone)
	}
	put(strings.Repeat("x", 150000), "-D", "dfs.blocksize=65536", "-put", "-", "/fsck/blocks")
	put("", "-put", "-", "/fsck/d/empty")
	put("too few", "-D", "dfs.replication=3", "-put", "-", "/fsck/d/under")
	put(rotten, "-put", "-", "/fsck/rotten")
	compare(0)

	err := filepath.WalkDir(p.hdfs.DataNodes[0].Dir, func(name string, _ fs.DirEntry, _ error) error {
		if content, _ := os.ReadFile(name); string(content) == rotten {
			return os.WriteFile(name, []byte(strings.ToUpper(rotten)), 0o600)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	// Our read finds the damage, and tells the NameNode.
	if got := p.ours.Shell(parseStep("-D dfs.client.retry.window.base=1 -cat /fsck/rotten")); got.ExitCode != 1 || got.Stdout != "" {
		t.Fatalf("cat of a damaged file gave %+v", got)
	}
	compare(1)
	p.ours.Shell.Must(t, "-rm", "-r", "/fsck")
}

// testAdminOfOldServer has no oracle, since Hadoop 3's dfsadmin makes calls that 2.6 lacks.
func testAdminOfOldServer(t *testing.T, p pair) {
	p.ours.Shell.Must(t, "-put", "cases.txt", "/cases")
	for _, c := range [][2]string{
		{"dfsadmin -report", "Live datanodes (1):"},
		{"dfsadmin -printTopology", "Rack: /default-rack\n   127.0.0.1:"},
		{"fsck /cases -files -blocks -locations", "Live_repl=1  [DatanodeInfoWithStorage[127.0.0.1:"},
		{"fsck /cases", "' is HEALTHY"},
		{"-df", p.hdfs.URL()},
		{"dfsadmin -safemode enter", "Safe mode is ON"},
		{"dfsadmin -saveNamespace", "Save namespace successful"},
		{"dfsadmin -safemode leave", "Safe mode is OFF"},
	} {
		if got := p.ours.Shell(parseStep(c[0])); got.ExitCode != 0 || !strings.Contains(got.Stdout, c[1]) {
			t.Errorf("%s: want %q, got status %d and %.2000s", c[0], c[1], got.ExitCode, got.Stdout+got.Stderr)
		}
	}
}

func TestGetconfDefaults(t *testing.T) {
	t.Parallel()
	hadoops := hadoopshell.Start(t, hadoop.V3.Require(t), t.TempDir())
	for key, value := range shell.Defaults {
		if got := hadoops(parseStep("getconf -confKey " + key)); got.Stdout != value+"\n" {
			t.Errorf("%s is %q in Hadoop, not %q", key, got.Stdout+got.Stderr, value)
		}
	}
}
