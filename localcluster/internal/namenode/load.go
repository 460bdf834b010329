package namenode

import (
	"cmp"
	"errors"
	"slices"
	"unique"

	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/proto/storepb"
)

var errBadEdit = errors.New("a record does not fit the namespace before it")

// loader rebuilds a Namesystem from the records of an image and a journal.
type loader struct {
	*Namesystem
	snapshot *storepb.Snapshot // the one whose inodes are being read
	frozen   map[uint64]*inode // its directories
}

func (l *loader) load(record []byte) error {
	var edit storepb.Edit
	if err := proto.Unmarshal(record, &edit); err != nil {
		return err
	}
	for _, change := range edit.Changes {
		if !l.apply(change) {
			return errBadEdit
		}
	}
	l.lastInodeID, l.lastBlockID, l.lastStamp = edit.LastInodeId, edit.LastBlockId, edit.LastGenerationStamp
	l.nextSnapshotID = edit.NextSnapshotId
	if edit.Reply != nil {
		l.replies.put(edit.Reply)
	}
	return nil
}

func (l *loader) apply(change *storepb.Change) (ok bool) {
	switch {
	case change.Put != nil:
		return l.put(change.Put)
	case change.Frozen != nil:
		return l.putFrozen(change.Frozen)
	case change.Remove != 0:
		n := l.inodes[change.Remove]
		if ok = n != nil && n != l.root; ok {
			l.remove(n)
		}
		return ok
	}
	s := cmp.Or(change.TakeSnapshot, change.RenameSnapshot, change.DropSnapshot, change.LoadSnapshot)
	dir := l.inodes[s.GetDirectory()]
	if !l.snapshottable[dir] {
		return false
	}
	switch snapshot := dir.dir.snapshots.child(s.Name); {
	case s == change.TakeSnapshot:
		l.takeSnapshot(dir, s)
	case s == change.LoadSnapshot:
		l.snapshot, l.frozen = s, map[uint64]*inode{}
	case snapshot == nil:
		return false
	case s == change.RenameSnapshot:
		l.retitleSnapshot(snapshot, s.NewName)
	default:
		l.dropSnapshot(snapshot)
	}
	return true
}

func (l *loader) put(record *storepb.Inode) bool {
	n, parent := l.inodes[record.Id], l.inodes[record.Parent]
	if record.Id != rootID && (parent == nil || parent.dir == nil) {
		return false
	}
	if n == nil {
		n = newInode(record)
		l.add(parent, n)
	} else if n.parent != parent || n.name != record.Name {
		l.move(n, parent, record.Name)
	}
	if int(record.KeptBlocks) > len(n.blocks) {
		return false
	}
	l.update(n, func() {
		decodeAttributes(n, record)
		if n.dir != nil {
			l.setSnapshottable(n, record.Directory.GetSnapshottable())
			return
		}
		if open := n.openBlock(); open != nil {
			open.pipeline = nil
		}
		replaced := slices.Clone(n.blocks[record.KeptBlocks:])
		n.blocks = n.blocks[:record.KeptBlocks]
		for _, b := range record.Blocks {
			l.pushBlock(n, l.decodeBlock(b))
		}
		l.release(replaced...) // only now, so that a block in both lists lives on
		n.length = record.Length

		l.dropWriter(n)
		if lease := record.Lease; lease != nil {
			l.addWriter(n, lease.Holder, lease.Machine)
			if last := n.blockFromEnd(1); last != nil && lease.LastBlockOpen {
				last.pipeline = &pipeline{file: n}
			}
		}
	})
	return true
}

func (l *loader) putFrozen(record *storepb.Inode) bool {
	n, parent := newInode(record), l.frozen[record.Parent]
	if n.id == l.snapshot.GetDirectory() && n.dir != nil {
		parent, n.dir.snapshotID = l.inodes[n.id].dir.snapshots, l.snapshot.Id
	}
	if parent == nil {
		return false
	}
	decodeAttributes(n, record)
	for _, stored := range record.Blocks {
		b := l.decodeBlock(stored)
		b.refs, b.replication = b.refs+1, cmp.Or(b.replication, n.replication)
		l.blocks[b.id], n.blocks = b, append(n.blocks, b)
	}
	n.length = record.Length
	if n.dir != nil {
		l.frozen[n.id] = n
	}
	link(parent, n)
	return true
}

func newInode(record *storepb.Inode) *inode {
	n := &inode{id: record.Id, name: record.Name}
	if record.Directory != nil {
		n.dir = newDirectory()
	}
	return n
}

func decodeAttributes(n *inode, record *storepb.Inode) {
	n.owner, n.group, n.mode = unique.Make(record.Owner), unique.Make(record.Group), uint16(record.Mode)
	n.mtime, n.atime = record.ModificationTime, record.AccessTime
	n.replication, n.blockSize = uint16(record.Replication), record.BlockSize
	n.setExtra(decodeACL(record.Acl), record.Xattrs)
	if n.dir != nil {
		n.dir.nameQuota, n.dir.spaceQuota = record.Directory.GetNameQuota(), record.Directory.GetSpaceQuota()
	}
}

func (l *loader) decodeBlock(record *storepb.Block) *block {
	b := l.blocks[record.Id]
	if b == nil {
		b = &block{id: record.Id}
	}
	b.stamp, b.length = record.GenerationStamp, record.Length
	return b
}
