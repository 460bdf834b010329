package namenode

import (
	"slices"
	"strings"
	"unique"

	"github.com/gohadoop/gohadoop/internal/proto/storepb"
)

// A snapshot is a copy of a directory's inodes, with the same ids, that shares
// the blocks. It hangs below the directory's .snapshot, so paths, listings and
// permissions need to know nothing about it.

// setSnapshottable is called within an update.
func (ns *Namesystem) setSnapshottable(dir *inode, allowed bool) {
	switch {
	case !allowed:
		dir.dir.snapshots = nil
		delete(ns.snapshottable, dir)
	case dir.dir.snapshots == nil:
		nobody := unique.Make("")
		dir.dir.snapshots = &inode{name: snapshotDirName, parent: dir, dir: newDirectory(), attributes: attributes{owner: nobody, group: nobody, mode: 0o777}}
		ns.snapshottable[dir] = true
	}
}

func (ns *Namesystem) takeSnapshot(dir *inode, s *storepb.Snapshot) {
	dir.mtime = s.Time
	snapshot := freeze(dir)
	snapshot.name, snapshot.dir.snapshotID = s.Name, s.Id
	link(dir.dir.snapshots, snapshot)
	ns.log(&storepb.Change{TakeSnapshot: s})
}

func freeze(n *inode) *inode {
	frozen := &inode{id: n.id, name: n.name, attributes: n.attributes, length: n.length, blockSize: n.blockSize}
	if n.dir != nil {
		frozen.dir = newDirectory()
		frozen.dir.nameQuota, frozen.dir.spaceQuota = n.dir.nameQuota, n.dir.spaceQuota
	}
	for child := range n.children() {
		link(frozen, freeze(child))
	}
	frozen.blocks = slices.DeleteFunc(slices.Clone(n.blocks), func(b *block) bool { return b.length == 0 })
	for _, b := range frozen.blocks {
		b.refs++
	}
	return frozen
}

func (ns *Namesystem) retitleSnapshot(snapshot *inode, name string) {
	ns.log(&storepb.Change{RenameSnapshot: &storepb.Snapshot{Directory: snapshot.id, Name: snapshot.name, NewName: name}})
	unlink(snapshot)
	snapshot.name = name
	link(snapshot.parent, snapshot)
}

func (ns *Namesystem) dropSnapshot(snapshot *inode) {
	ns.log(&storepb.Change{DropSnapshot: &storepb.Snapshot{Directory: snapshot.id, Name: snapshot.name}})
	unlink(snapshot)
	for n := range snapshot.tree() {
		ns.release(n.blocks...)
	}
}

// keptBySnapshots returns what has been deleted from top but is still held.
func (ns *Namesystem) keptBySnapshots(top *inode) (kept usage) {
	counted := map[uint64]bool{}
	for dir := range ns.snapshottable {
		inside := top.within(dir)
		if !inside && !dir.within(top) {
			continue
		}
		for then := range dir.dir.snapshots.children() {
			if inside && top != dir {
				then = then.descend(top.pathBelow(dir))
			}
			if then == nil {
				continue
			}
			for n := range then.tree() {
				if ns.inodes[n.id] != nil || counted[n.id] {
					continue
				}
				counted[n.id] = true
				if n.dir != nil {
					kept.dirs++
				} else {
					kept = kept.plus(n.usage())
				}
			}
		}
	}
	return kept
}

// descend follows a relative path, and returns nil where it ends early.
func (n *inode) descend(path string) *inode {
	for name := range strings.SplitSeq(path, "/") {
		if n != nil {
			n = n.child(name)
		}
	}
	return n
}
