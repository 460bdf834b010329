package namenode

import (
	"github.com/gohadoop/gohadoop/internal/proto/storepb"
)

// add puts a new inode into a directory, or makes it the root.
func (ns *Namesystem) add(parent, n *inode) {
	ns.inodes[n.id] = n
	if parent == nil {
		ns.root = n
	} else {
		link(parent, n)
	}
	ns.logPut(n, 0)
}

// move gives an inode a new place, which must be free.
func (ns *Namesystem) move(n, parent *inode, name string) {
	unlink(n)
	n.name = name
	link(parent, n)
	ns.logPut(n, len(n.blocks))
}

// update lets change alter anything about an inode but its place. Of its blocks,
// change may alter the last, and add or drop some at the end.
func (ns *Namesystem) update(n *inode, change func()) {
	before, blocks, replication := n.usage(), len(n.blocks), n.replication
	change()
	charge(n.parent, n.usage().minus(before))
	if n.replication != replication {
		for _, b := range n.blocks {
			b.replication = n.replication
		}
	}
	ns.logPut(n, max(0, min(blocks, len(n.blocks))-1))
}

// touch sets a modification time.
func (ns *Namesystem) touch(n *inode, now int64) {
	if n.mtime != now {
		ns.update(n, func() { n.mtime = now })
	}
}

// remove deletes an inode and all below it, none of which may have snapshots.
func (ns *Namesystem) remove(top *inode) {
	unlink(top)
	for n := range top.tree() {
		delete(ns.inodes, n.id)
		delete(ns.snapshottable, n)
		ns.dropWriter(n)
		if open := n.openBlock(); open != nil {
			open.pipeline = nil
		}
		ns.release(n.blocks...)
	}
	ns.log(&storepb.Change{Remove: top.id})
}

func link(parent, n *inode) {
	n.parent = parent
	parent.dir.children.Set(n.name, n)
	charge(parent, n.usage())
}

func unlink(n *inode) {
	n.parent.dir.children.Delete(n.name)
	charge(n.parent, usage{}.minus(n.usage()))
}

// charge adds to the totals of dir and its ancestors. Snapshots count for nothing.
func charge(dir *inode, delta usage) {
	for ; delta != (usage{}) && dir != nil && dir.name != snapshotDirName; dir = dir.parent {
		dir.dir.below = dir.dir.below.plus(delta)
	}
}

// pushBlock adds a block to a file's end, within an update.
func (ns *Namesystem) pushBlock(file *inode, b *block) {
	ns.blocks[b.id] = b
	b.refs++
	b.replication = file.replication
	file.blocks = append(file.blocks, b)
	file.length += b.length
}

// popBlock drops a file's last block, within an update.
func (ns *Namesystem) popBlock(file *inode) {
	last := file.blockFromEnd(1)
	file.blocks = file.blocks[:len(file.blocks)-1]
	file.length -= last.length
	last.pipeline = nil
	ns.release(last)
}

// resizeLast sets the length of a file's last block, within an update.
func (n *inode) resizeLast(length int64) {
	last := n.blockFromEnd(1)
	n.length += length - last.length
	last.length = length
}

func (ns *Namesystem) release(blocks ...*block) {
	for _, b := range blocks {
		if b.refs--; b.refs == 0 {
			delete(ns.blocks, b.id)
			delete(ns.unhealthy, b)
			ns.doom(b.id)
		}
	}
}

func (ns *Namesystem) doom(id uint64) {
	ns.doomed = append(ns.doomed, id)
	ns.wakeMaintenance()
}

func (ns *Namesystem) newBlock() *block {
	ns.lastBlockID++
	return &block{id: ns.lastBlockID, stamp: ns.newStamp()}
}

func (ns *Namesystem) newStamp() uint64 {
	ns.lastStamp++
	return ns.lastStamp
}
