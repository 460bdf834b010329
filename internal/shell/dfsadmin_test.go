package shell

import (
	"strings"
	"testing"

	"github.com/gohadoop/gohadoop/internal/shell/shelltest"
	"github.com/gohadoop/gohadoop/localcluster"
)

func (f *fixture) command(line string) shelltest.Result {
	words := strings.Fields(line)
	return f.step(shelltest.Step{Tool: words[0], Args: words[1:]})
}

func TestAdminOfAnHAPair(t *testing.T) {
	f := start(t, localcluster.Options{HA: true})
	addresses := strings.Fields(f.command("getconf -nnRpcAddresses").Stdout)
	if len(addresses) != 2 {
		t.Fatalf("the NameNodes are %q", addresses)
	}
	for _, addr := range addresses {
		expect(t, f.command("dfsadmin -safemode enter"), 0, "Safe mode is ON in 127.0.0.1/"+addr)
		expect(t, f.command("dfsadmin -safemode leave"), 0, "Safe mode is OFF in 127.0.0.1/"+addr)
	}
	expect(t, f.command("dfsadmin -fs local -report"), 255, "file:/// is not an HDFS file system")
}

func TestReportsAsNodesDie(t *testing.T) {
	f := start(t, localcluster.Options{Racks: []string{"/r1", "/r2"}})
	f.write("/d/f", "12345")
	nodes := f.DataNodes()
	expect(t, f.command("dfsadmin -printTopology"), 0, "Rack: /r1\n   "+nodes[0].Addr(), "In Service\n\nRack: /r2\n")
	expect(t, f.command("fsck / -files -blocks -racks"), 0, "/d/f 5 bytes, replicated: replication=2, 1 block(s):  OK", "/r2/"+nodes[1].Addr())
	expect(t, f.step(shelltest.Step{Tool: "fsck", Args: []string{"/d/f"}, User: "alice"}), 0, "Number of data-nodes:\t2", "is HEALTHY")

	nodes[0].Stop()
	expect(t, f.command("dfsadmin -report"), 0, "Live datanodes (1):", "Dead datanodes (1):\n\nName: "+nodes[0].Addr())
	expect(t, f.command("fsck /"), 0, "/d/f:  Under replicated", "Missing replicas:\t\t1 (50.0 %)")

	nodes[1].Stop()
	expect(t, f.command("fsck /"), 1, "/d/f: MISSING 1 blocks of total size 5 B.", "is CORRUPT")
	expect(t, f.command("fsck / -list-corruptfileblocks"), 255, "\t/d/f\n", "has 1 CORRUPT blocks")
	expect(t, f.command("fsck /nope"), 255, "No such file")
}
