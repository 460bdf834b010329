package namenode

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/ipc"
	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
	"github.com/gohadoop/gohadoop/localcluster/internal/journal"
)

// TestReloadGivesTheSameNamespace makes random changes. Every so often it loads a
// copy of the folder, as after a crash, and now and then it writes an image.
func TestReloadGivesTheSameNamespace(t *testing.T) {
	for seed := range uint64(4) {
		dir := t.TempDir()
		check(t, journal.Format(dir))
		f, random := newFixture(t, dir), rand.New(rand.NewPCG(seed, 0))
		check(t, f.client.MkdirAll("/a/a", 0o755), f.client.AllowSnapshots("/a"))
		for step := range 400 {
			randomChange(f, random)
			if step%130 == 60 {
				check(t, f.checkpoint())
			}
			if step%20 != 19 {
				continue
			}
			crashed := t.TempDir()
			check(t, f.sync(), os.CopyFS(crashed, os.DirFS(dir)))
			loaded, err := Open(Config{Settings: f.Settings, Dir: crashed})
			check(t, err, loaded.journal.Close())
			if diff := cmp.Diff(dump(t, f.Namesystem), dump(t, loaded)); diff != "" {
				t.Fatalf("seed %d, step %d: before (-) and after (+):\n%s", seed, step, diff)
			}
		}
	}
}

func TestLongHistoryIsReplacedByAnImage(t *testing.T) {
	dir := t.TempDir()
	check(t, journal.Format(dir))
	f := newFixture(t, dir)
	for range 300 {
		check(t, f.client.SetXAttr("/", "user.big", strings.Repeat("x", 16000)))
	}
	// The first journal goes in the background; if it never does, the test times out.
	for _, err := os.Stat(dir + "/journal-1"); err == nil; _, err = os.Stat(dir + "/journal-1") {
		time.Sleep(time.Millisecond)
	}
	if image, err := os.Stat(dir + "/image"); err != nil || image.Size() > 20000 {
		t.Errorf("got %+v, %v", image, err)
	}
}

func TestRetriedCallRunsOnceEvenAfterACrash(t *testing.T) {
	dir, crashed := t.TempDir(), t.TempDir()
	check(t, journal.Format(dir))
	f := newFixture(t, dir)
	check(t, f.put("/f", 1))
	deleted := func(ns *Namesystem, id int32) bool {
		var answer hdfspb.BoolResponse
		check(t, ns.asSuperuser(func(o *op) error {
			response, reply, err := ns.replies.once(&ipc.Call{ClientID: []byte("0123456789abcdef"), ID: id}, func() (proto.Message, error) {
				return o.delete(&hdfspb.DeleteRequest{Path: new("/f")})
			})
			ns.commit(reply)
			return errors.Join(err, proto.Unmarshal(response.(*ipc.Encoded).Bytes, &answer))
		}))
		return answer.GetResult()
	}
	got := []bool{deleted(f.Namesystem, 1), deleted(f.Namesystem, 1)}
	check(t, os.CopyFS(crashed, os.DirFS(dir)))
	restarted := newFixture(t, crashed).Namesystem
	if got = append(got, deleted(restarted, 1), deleted(restarted, 2)); !slices.Equal(got, []bool{true, true, true, false}) {
		t.Errorf("got %v", got)
	}
}

// randomChange makes a change that may well be refused.
func randomChange(f *fixture, random *rand.Rand) {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	dir := pick("/a/", "/a/", "/a/a/", "/b/")
	path, other, size := dir+pick("x", "y", "z"), pick(dir, dir, "/a/")+pick("x", "y", "z"), 1+random.IntN(3000)
	name := pick("s", "t", "u")
	changes := []func(){
		func() { _ = f.put(path, size) },
		func() { _ = f.put(other, size) },
		func() { _ = f.client.MkdirAll(dir, 0o755) },
		func() { _ = f.client.RemoveAll(pick(path, path, path, path, dir)) },
		func() { _ = f.client.Rename(path, other) },
		func() { _ = f.client.Rename(pick("/a/a", "/b"), pick("/a/a", "/b")) },
		func() { _, _ = f.client.Truncate(path, int64(size/2)) },
		func() { _ = f.client.SetXAttr(path, "user."+name, "v") },
		func() { _ = f.client.Chown(path, name, name) },
		func() { _, _ = f.client.CreateSnapshot("/a", name) },
		func() { _ = f.client.DeleteSnapshot("/a", name) },
		func() {
			if w, err := f.client.Append(path); err == nil {
				_, _ = w.Write(make([]byte, size))
				_ = w.Hsync()
				f.t.Cleanup(func() { w.Close() }) // it stays open meanwhile
			}
		},
		func() { _, _ = try(f, (*op).recoverLease, `path: %q client_name: "c"`, path) },
		func() {
			_, _ = try(f, (*op).renameSnapshot, `root: "/a" name: %q second_name: %q`, name, pick("s", "t"))
		},
		func() { _, _ = try(f, (*op).concat, `target: %q sources: %q`, path, other) },
		func() { _, _ = try(f, (*op).setReplication, `path: %q replication: %d`, path, 1+size%3) },
		func() { _, _ = try(f, (*op).setQuota, `path: %q name_quota: %d space_quota: -1`, dir, size) },
		func() {
			_, _ = try(f, (*op).modifyACLEntries, `path: %q entries { type: ACL_USER scope: %s name: %q permissions: 5 }`, pick(dir, path), pick("ACL_ACCESS", "ACL_DEFAULT"), name)
		},
	}
	changes[random.IntN(len(changes))]()
}

// dump describes all of a namespace, and checks the totals that it keeps.
func dump(t *testing.T, ns *Namesystem) []string {
	ns.mu.RLock()
	defer ns.mu.RUnlock()
	lines := []string{fmt.Sprint(len(ns.inodes), len(ns.leases), ns.nextSnapshotID, ns.lastInodeID, ns.lastBlockID)}
	refs := map[*block]int32{}
	var visit func(*inode)
	visit = func(n *inode) {
		var below usage
		var blocks strings.Builder
		var length int64
		for child := range n.children() {
			visit(child)
			below = below.plus(child.usage())
		}
		for _, b := range n.blocks {
			refs[b]++
			length += b.length
			fmt.Fprint(&blocks, b.whole(), b == n.openBlock())
		}
		live := ns.inodes[n.id] == n
		if n.dir != nil && n.name != snapshotDirName && n.dir.below != below || live && n.length != length {
			t.Fatalf("the totals of %s are wrong", n.path())
		}
		lines = append(lines, fmt.Sprint(n.path(), live, status(n, "", nil), n.acl(), n.xattrs(), blocks.String(), ns.writers[n]))
		if n.dir != nil {
			lines = append(lines, fmt.Sprint(n.dir.nameQuota, n.dir.spaceQuota, n.dir.snapshotID))
			if n.dir.snapshots != nil {
				visit(n.dir.snapshots)
			}
		}
	}
	visit(ns.root)
	if len(refs) != len(ns.blocks) || slices.ContainsFunc(slices.Collect(maps.Values(ns.blocks)), func(b *block) bool { return b.refs != refs[b] }) {
		t.Fatal("the counts of references to blocks are wrong")
	}
	return lines
}
