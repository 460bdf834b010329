package namenode

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
	"github.com/gohadoop/gohadoop/localcluster/internal/acl"
)

func (o *op) getSnapshotDiffReport(request *hdfspb.SnapshotRequest) (proto.Message, error) {
	t, err := o.snapshottableDir(request.GetRoot())
	if err != nil {
		return nil, err
	}
	var sides [2]*inode
	for i, name := range []string{request.GetName(), request.GetSecondName()} {
		if sides[i] = t.node; name != "" { // no name means the present
			sides[i] = t.node.dir.snapshots.child(name)
		}
		if sides[i] == nil {
			return nil, snapshotException.Errorf("Cannot find the snapshot of directory %s with name %s", t.path, name)
		}
		if err := o.checkTree(target{path: t.path, node: sides[i]}, acl.Read); err != nil {
			return nil, err
		}
	}
	d := differ{from: sides[0], to: sides[1], before: byID(sides[0]), after: byID(sides[1])}
	d.compare(d.from, d.to)
	return &hdfspb.SnapshotDiffResponse{Diff: &hdfspb.SnapshotDiff{
		Root: &t.path, From: new(request.GetName()), To: new(request.GetSecondName()), Entries: d.entries,
	}}, nil
}

func byID(top *inode) map[uint64]*inode {
	index := map[uint64]*inode{}
	for n := range top.tree() {
		index[n.id] = n
	}
	return index
}

// differ compares two states of a directory. Inodes are matched by id, which is
// how it tells a rename from a deletion and a creation.
type differ struct {
	from, to      *inode
	before, after map[uint64]*inode
	entries       []*hdfspb.SnapshotDiffEntry
}

func diffEntry(label, path string) *hdfspb.SnapshotDiffEntry {
	return &hdfspb.SnapshotDiffEntry{Label: &label, Path: []byte(path)}
}

// compare reports on one inode and all below it, under the paths that they had.
func (d *differ) compare(old, now *inode) {
	oldPath := old.pathBelow(d.from)
	stayed := func(child, other *inode) bool {
		same := other.child(child.name)
		return same != nil && same.id == child.id
	}
	var changes []*hdfspb.SnapshotDiffEntry
	modified := now != d.to && old.mtime != now.mtime || old.length != now.length || !sameAccess(old, now)
	for child := range now.children() {
		if !stayed(child, old) {
			modified = true
			if d.before[child.id] == nil {
				changes = append(changes, diffEntry("+", strings.TrimPrefix(oldPath+"/"+child.name, "/")))
			}
		}
	}
	for child := range old.children() {
		if !stayed(child, now) {
			entry := diffEntry("-", child.pathBelow(d.from))
			if moved := d.after[child.id]; moved != nil {
				entry.Label, entry.Target = new("R"), []byte(moved.pathBelow(d.to))
			}
			modified, changes = true, append(changes, entry)
		}
	}
	if modified {
		d.entries = append(append(d.entries, diffEntry("M", oldPath)), changes...)
	}
	for child := range old.children() {
		if later := d.after[child.id]; later != nil {
			d.compare(child, later)
		}
	}
}

func sameAccess(a, b *inode) bool {
	return a.owner == b.owner && a.group == b.group && a.mode == b.mode && a.replication == b.replication &&
		slices.Equal(a.acl(), b.acl()) && slices.EqualFunc(a.xattrs(), b.xattrs(), func(x, y *hdfspb.XAttr) bool { return proto.Equal(x, y) })
}
