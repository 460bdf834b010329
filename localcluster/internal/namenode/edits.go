package namenode

import (
	"github.com/gohadoop/gohadoop/internal/proto/storepb"
)

// imageBatch is how many changes go into one record of an image.
const imageBatch = 256

// The journal records results, not calls: an inode as it now is, or that it has
// gone. So loading needs none of the rules that the calls follow.

func (ns *Namesystem) log(change *storepb.Change) {
	if ns.logging {
		ns.changes = append(ns.changes, change)
	}
}

func (ns *Namesystem) logPut(n *inode, keptBlocks int) {
	if ns.logging {
		ns.log(&storepb.Change{Put: ns.encodeInode(n, keptBlocks)})
	}
}

// commit hands the changes of one call to the journal, as one record.
func (ns *Namesystem) commit(reply *storepb.Reply) {
	if len(ns.changes) == 0 {
		return
	}
	ns.scratch = ns.appendEdit(ns.scratch[:0], ns.changes, reply)
	ns.journal.Append(ns.scratch)
	clear(ns.changes)
	ns.changes = ns.changes[:0]
	if ns.journal.CheckpointDue() {
		ns.wakeMaintenance()
	}
}

func (ns *Namesystem) appendEdit(dst []byte, changes []*storepb.Change, reply *storepb.Reply) []byte {
	return mustMarshal(dst, &storepb.Edit{
		Changes:             changes,
		LastInodeId:         ns.lastInodeID,
		LastBlockId:         ns.lastBlockID,
		LastGenerationStamp: ns.lastStamp,
		NextSnapshotId:      ns.nextSnapshotID,
		Reply:               reply,
	})
}

func (ns *Namesystem) encodeInode(n *inode, keptBlocks int) *storepb.Inode {
	record := &storepb.Inode{
		Id:               n.id,
		Name:             n.name,
		Owner:            n.owner.Value(),
		Group:            n.group.Value(),
		Mode:             uint32(n.mode),
		ModificationTime: n.mtime,
		AccessTime:       n.atime,
		Acl:              encodeACL(n.acl()),
		Xattrs:           n.xattrs(),
		Replication:      uint32(n.replication),
		BlockSize:        n.blockSize,
		Length:           n.length,
		KeptBlocks:       uint32(keptBlocks),
	}
	if n.parent != nil {
		record.Parent = n.parent.id
	}
	if n.dir != nil {
		record.Directory = &storepb.Directory{NameQuota: n.dir.nameQuota, SpaceQuota: n.dir.spaceQuota, Snapshottable: n.dir.snapshots != nil}
	}
	for _, b := range n.blocks[keptBlocks:] {
		record.Blocks = append(record.Blocks, &storepb.Block{Id: b.id, GenerationStamp: b.stamp, Length: b.length})
	}
	if w := ns.writers[n]; w != nil {
		record.Lease = &storepb.Lease{Holder: w.holder, Machine: w.machine, LastBlockOpen: n.openBlock() != nil}
	}
	return record
}

// checkpoint replaces the journal with an image. Changes wait meanwhile.
func (ns *Namesystem) checkpoint() error {
	ns.mu.Lock()
	defer ns.mu.Unlock()
	return ns.saveImage()
}

func (ns *Namesystem) saveImage() error {
	if ns.journal == nil {
		return nil
	}
	return ns.journal.Checkpoint(func(yield func([]byte) bool) {
		var batch []*storepb.Change
		var record []byte
		flush := func() bool {
			record, batch = ns.appendEdit(record[:0], batch, nil), batch[:0]
			return yield(record)
		}
		for change := range ns.imageChanges {
			if batch = append(batch, change); len(batch) == imageBatch && !flush() {
				return
			}
		}
		flush()
	})
}

// imageChanges yields changes that build the namespace from nothing.
func (ns *Namesystem) imageChanges(yield func(*storepb.Change) bool) {
	for n := range ns.root.tree() {
		if !yield(&storepb.Change{Put: ns.encodeInode(n, 0)}) {
			return
		}
	}
	for dir := range ns.snapshottable {
		for snapshot := range dir.dir.snapshots.children() {
			if !yield(&storepb.Change{LoadSnapshot: &storepb.Snapshot{Directory: dir.id, Id: snapshot.dir.snapshotID}}) {
				return
			}
			for n := range snapshot.tree() {
				if !yield(&storepb.Change{Frozen: ns.encodeInode(n, 0)}) {
					return
				}
			}
		}
	}
}
