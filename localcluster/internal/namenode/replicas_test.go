package namenode

import (
	"runtime"
	"testing"

	"github.com/colinmarc/hdfs/v2"
)

// add appends text to a file, and leaves it open.
func (f *fixture) add(path, text string) *hdfs.FileWriter {
	f.t.Helper()
	w, err := f.client.Append(path)
	check(f.t, err)
	f.t.Cleanup(func() { w.Close() })
	_, err = w.Write([]byte(text))
	check(f.t, err, w.Sync())
	return w
}

func (f *fixture) write(path, text string) {
	f.t.Helper()
	check(f.t, f.client.CreateEmptyFile(path), f.add(path, text).Close())
}

func (f *fixture) wantText(path, want string) {
	f.t.Helper()
	if got, err := f.client.ReadFile(path); err != nil || string(got) != want {
		f.t.Errorf("%s holds %q, want %q (%v)", path, got, want, err)
	}
}

func TestSnapshotOutlastsATruncateToAShortBlock(t *testing.T) {
	f := newFixture(t, "")
	f.write("/f", "one,")
	f.write("/g", "two")
	call(f, (*op).concat, `target: "/f" sources: "/g"`)
	check(t, f.client.AllowSnapshots("/"))
	call(f, (*op).createSnapshot, `root: "/" name: "s"`)
	if closed, err := f.client.Truncate("/f", 4); err != nil || !closed {
		t.Fatalf("got %v, %v", closed, err)
	}
	check(t, f.add("/f", "six").Close())
	f.wantText("/f", "one,six")
	f.wantText("/.snapshot/s/f", "one,two")
}

// colinmarc/hdfs appends without a new generation stamp, so the stamp cannot
// show that a replica was left out.
func TestRecoveryWaitsForAReplicaThatHasTheAppend(t *testing.T) {
	f := newFixture(t, "")
	f.write("/f", "old")
	f.SetAlive(f.DataNodes[0], false)
	f.add("/f", " and new")
	f.SetAlive(f.DataNodes[1], false)
	f.SetAlive(f.DataNodes[0], true)
	call(f, (*op).recoverLease, `path: "/f" client_name: "c"`)
	f.SetAlive(f.DataNodes[1], true)
	call(f, (*op).recoverLease, `path: "/f" client_name: "c"`)
	f.wantText("/f", "old and new")
}

func TestBadReplicaIsKeptUnlessAGoodOneReplacesIt(t *testing.T) {
	f := newFixture(t, "")
	f.write("/f", "text")
	check(t, f.DataNodes[0].Damage(firstBlockID), f.DataNodes[1].Damage(firstBlockID))
	f.DataNodes[0].MarkCorrupt(firstBlockID, firstStamp)
	f.ReviewBlocks()
	for !f.Settled() {
		runtime.Gosched()
	}
	for i, node := range f.DataNodes {
		if r, _ := node.Replica(firstBlockID); r.Length != 4 || !r.Corrupt {
			t.Errorf("node %d has %+v", i, r)
		}
	}
}
