package namenode

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
	"github.com/gohadoop/gohadoop/localcluster/internal/datanode"
)

const createRequest = `masked {mode: 420} client_name: "c" flags: 3 create_parent: true replication: 2 block_size: 1024 `

func TestQuotas(t *testing.T) {
	f := newFixture(t, "")
	check(t, f.client.Mkdir("/q", 0o755), f.put("/q/one", 1000), f.put("/big", 3000))
	call(f, (*op).setQuota, `path: "/q" name_quota: 3 space_quota: 2999`)

	refused(f, nameQuotaExceeded, (*op).mkdirs, `path: "/q/a/b" masked {mode: 493} create_parent: true`)
	refused(f, spaceQuotaExceeded, (*op).rename2, `src: "/big" dst: "/q/big"`)
	refused(f, spaceQuotaExceeded, (*op).setReplication, `path: "/q/one" replication: 3`)
	call(f, (*op).create, createRequest+`path: "/q/two"`)
	refused(f, spaceQuotaExceeded, (*op).addBlock, `path: "/q/two" client_name: "c"`)
	refused(f, nameQuotaExceeded, (*op).create, createRequest+`path: "/q/three"`)
	// A full directory still allows what adds nothing.
	call(f, (*op).create, createRequest+`path: "/q/two"`)
	call(f, (*op).rename2, `src: "/q/one" dst: "/q/uno"`)

	usage := call(f, (*op).getQuotaUsage, `path: "/q"`).(*hdfspb.QuotaUsageResponse).Usage
	if usage.GetNameCount() != 3 || usage.GetSpaceConsumed() != 2000 {
		t.Errorf("got %v", usage)
	}
	f.as = "guest"
	refused(f, accessDenied, (*op).setQuota, `path: "/q" name_quota: -1 space_quota: -1`)
}

func TestLimitsAndInvalidPaths(t *testing.T) {
	f := newFixture(t, "", "dfs.namenode.fs-limits.max-directory-items=1")
	for _, path := range []string{"", "a", "/../a", "/a/./b", "//", "/a//b", "/a:b", "/\xff", "/.reserved/raw/../a"} {
		refused(f, invalidPath, (*op).create, createRequest+fmt.Sprintf("path: %q", path))
	}
	refused(f, illegalArgument, (*op).create, createRequest+`path: "/.snapshot"`)
	refused(f, illegalArgument, (*op).create, createRequest+`path: "/a/.snapshot/b"`)
	refused(f, nameTooLong, (*op).create, createRequest+`path: "/a/`+strings.Repeat("x", 256)+`"`)
	refused(f, ioException, (*op).create, createRequest+`path: "`+strings.Repeat("/x", 1001)+`"`)
	call(f, (*op).create, createRequest+`path: "/first"`) // so none of those left a directory
	refused(f, tooManyChildren, (*op).create, createRequest+`path: "/second"`)
}

func TestStickyBitGuardsAgainstRecursiveDelete(t *testing.T) {
	f := newFixture(t, "")
	check(t, f.client.MkdirAll("/open/tmp", 0o777), f.client.Chmod("/open", 0o777), f.put("/open/tmp/theirs", 1))
	call(f, (*op).setPermission, `path: "/open/tmp" permission {mode: 01777}`)
	f.as = "guest"
	refused(f, accessDenied, (*op).delete, `path: "/open/tmp" recursive: true`)
	refused(f, accessDenied, (*op).rename2, `src: "/open/tmp" dst: "/open/trash" move_to_trash: true`)
	check(t, f.client.Chown("/open/tmp/theirs", "guest", ""))
	call(f, (*op).delete, `path: "/open/tmp" recursive: true`)
}

func TestSnapshotHasThePermissionsOfItsTime(t *testing.T) {
	f := newFixture(t, "")
	check(t, f.client.Mkdir("/d", 0o755), f.client.AllowSnapshots("/d"))
	call(f, (*op).createSnapshot, `root: "/d" name: "open"`)
	check(t, f.client.Chmod("/d", 0o700))
	call(f, (*op).createSnapshot, `root: "/d" name: "shut"`)
	f.as = "guest"
	call(f, (*op).getListing, `path: "/d/.snapshot/open" start_after: "" need_location: false`)
	refused(f, accessDenied, (*op).getListing, `path: "/d/.snapshot/shut" start_after: "" need_location: false`)
}

func TestSafeModeRefusesChanges(t *testing.T) {
	f := newFixture(t, "")
	check(t, f.put("/f", 1))
	refused(f, ioException, (*op).saveNamespace, ``)
	check(t, f.asSuperuser(func(o *op) error { o.safeMode = true; return nil }))
	refused(f, inSafeMode, (*op).delete, `path: "/f" recursive: true`)
	refused(f, inSafeMode, (*op).create, createRequest+`path: "/f"`)
	call(f, (*op).saveNamespace, ``)
	if data, err := f.client.ReadFile("/f"); err != nil || len(data) != 1 {
		t.Errorf("got %v, %v", data, err)
	}
}

func TestRetriedAddBlockLeavesOneBlock(t *testing.T) {
	f := newFixture(t, "")
	call(f, (*op).create, createRequest+`path: "/f"`)
	call(f, (*op).addBlock, `path: "/f" client_name: "c"`)
	call(f, (*op).addBlock, `path: "/f" client_name: "c"`)
	refused(f, leaseExpired, (*op).addBlock, `path: "/f" client_name: "other"`)
	if blocks := f.Overview().Blocks; blocks != 1 {
		t.Errorf("there are %d blocks", blocks)
	}
	call(f, (*op).recoverLease, `path: "/f" client_name: "other"`)
	if o := f.Overview(); o.Blocks != 0 || o.OpenFiles != 0 {
		t.Errorf("recovery left %d blocks and %d open files", o.Blocks, o.OpenFiles)
	}
}

func TestSnapshotDiffAndSummary(t *testing.T) {
	f := newFixture(t, "")
	c := f.client
	check(t, c.MkdirAll("/s/d", 0o755), c.Mkdir("/s/same", 0o755), f.put("/s/d/gone", 10), f.put("/s/d/moved", 20), f.put("/s/mode", 30), c.AllowSnapshots("/s"))
	call(f, (*op).createSnapshot, `root: "/s" name: "before"`)
	check(t, c.Remove("/s/d/gone"), c.Rename("/s/d/moved", "/s/here"), c.Chmod("/s/mode", 0o600), f.put("/s/new", 40))

	var got []string
	for _, e := range call(f, (*op).getSnapshotDiffReport, `root: "/s" name: "before"`).(*hdfspb.SnapshotDiffResponse).Diff.Entries {
		got = append(got, fmt.Sprintf("%s:%s:%s", e.GetLabel(), e.Path, e.Target))
	}
	if want := []string{"M::", "+:new:", "M:d:", "-:d/gone:", "R:d/moved:here", "M:mode:"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	summary := call(f, (*op).getContentSummary, `path: "/"`).(*hdfspb.ContentSummaryResponse).Summary
	if summary.GetLength() != 100 || summary.GetSnapshotLength() != 10 || summary.GetFileCount() != 4 {
		t.Errorf("got %v", summary)
	}
	refused(f, snapshotException, (*op).allowSnapshot, `path: "/s/d"`)
	refused(f, snapshotException, (*op).disallowSnapshot, `path: "/s"`)
	refused(f, snapshotException, (*op).concat, `target: "/s/new" sources: "/s/mode"`)
}

func TestTrashIsCheckpointedAndThenEmptied(t *testing.T) {
	f := newFixture(t, "", "fs.trash.interval=60")
	check(t, f.client.MkdirAll("/user/ann/.Trash/Current/old", 0o700), f.client.Mkdir("/user/ann/.Trash/other", 0o700))
	start := time.Now()
	checkpoint := start.Format(checkpointLayout)
	for _, step := range []struct {
		after time.Duration
		want  string
	}{{0, checkpoint + " other "}, {59 * time.Minute, checkpoint + " other "}, {3 * time.Hour, "other "}} {
		got := ""
		check(t, f.asSuperuser(func(o *op) error {
			o.now = start.Add(step.after).UnixMilli()
			err := o.emptyTrash()
			for n := range o.root.descend("user/ann/.Trash").children() {
				got += n.name + " "
			}
			return err
		}))
		if got != step.want {
			t.Errorf("after %v: got %q, want %q", step.after, got, step.want)
		}
	}
}

// The budget lets a million files of one block, with the collector's headroom, fit in 1 GB.
func TestMemoryForEachFile(t *testing.T) {
	const files, budget = 2000, 620
	f := newFixture(t, "", "dfs.replication=1")
	heap := func() int {
		check(t, f.asSuperuser(func(o *op) error { o.replies = retryCache{}; return nil })) // it has a fixed limit
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // which empties the pools
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	check(t, f.put("/first", 1))
	before := heap()
	for i := range files {
		check(t, f.put(fmt.Sprintf("/part-r-%05d", i), 1))
	}
	each := (heap() - before) / files
	if t.Log(each, "bytes for each file"); each > budget {
		t.Errorf("that is more than %d", budget)
	}
}

func TestPlacementFollowsRacks(t *testing.T) {
	var nodes []*datanode.Node
	for _, rack := range "aabbcc" {
		node, err := datanode.Open(datanode.Config{Rack: string(rack)})
		check(t, err)
		nodes = append(nodes, node)
	}
	racks := func(nodes []*datanode.Node) (s string) {
		for _, node := range nodes {
			s += node.Rack()
		}
		return s
	}
	for _, c := range [][2]string{
		{racks(place(nil, nodes, 3)), "abb"},
		{racks(place(nil, nodes, 9)), "abbcac"},
		{racks(place(nodes[:2:2], nodes, 3)), "aab"},
		{racks(surplus(nodes[1:5], 3)), "b"},
	} {
		if c[0] != c[1] {
			t.Errorf("got the racks %s, want %s", c[0], c[1])
		}
	}
}
