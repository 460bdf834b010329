package namenode

import (
	"iter"
	"slices"
	"strings"
	"unique"

	"github.com/tidwall/btree"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
	"github.com/gohadoop/gohadoop/localcluster/internal/acl"
	"github.com/gohadoop/gohadoop/localcluster/internal/datanode"
)

const (
	stickyBit = 0o1000
	modeBits  = 0o1777

	snapshotDirName = ".snapshot"
)

// inode is a file or a directory. There may be millions, and it fills 128 bytes.
type inode struct {
	id     uint64
	parent *inode
	name   string
	attributes

	dir *directory // nil for a file

	blocks    []*block
	length    int64
	blockSize int64
}

type attributes struct {
	mtime, atime int64 // milliseconds
	owner, group unique.Handle[string]
	extra        *extra
	mode         uint16
	replication  uint16
}

// extra holds what few inodes have. It is shared with snapshots, so it is
// replaced and never changed.
type extra struct {
	acl    acl.List
	xattrs []*hdfspb.XAttr
}

func (a *attributes) acl() acl.List {
	if a.extra == nil {
		return nil
	}
	return a.extra.acl
}

func (a *attributes) xattrs() []*hdfspb.XAttr {
	if a.extra == nil {
		return nil
	}
	return a.extra.xattrs
}

func (a *attributes) setExtra(entries acl.List, xattrs []*hdfspb.XAttr) {
	a.extra = nil
	if len(entries)+len(xattrs) > 0 {
		a.extra = &extra{entries, xattrs}
	}
}

type directory struct {
	children              btree.Map[string, *inode]
	below                 usage
	nameQuota, spaceQuota int64
	// snapshots is the .snapshot directory, if snapshots are allowed. Its
	// children are frozen copies of this directory.
	snapshots  *inode
	snapshotID uint32 // in such a copy
}

func newDirectory() *directory { return &directory{nameQuota: noQuota, spaceQuota: noQuota} }

// block is shared by a file and its snapshots.
type block struct {
	id, stamp uint64
	// length is a lower bound while the block is being written.
	length      int64
	pipeline    *pipeline // set while the block is being written
	refs        int32
	replication uint16
}

type pipeline struct {
	file  *inode
	nodes []*datanode.Node // nil after a restart, when only the DataNodes know
}

func (b *block) whole() datanode.Block {
	return datanode.Block{ID: b.id, Stamp: b.stamp, Length: b.length}
}

// is reports whether a client's block is b, where either may be nil.
func (b *block) is(other *hdfspb.ExtendedBlock) bool {
	if b == nil || other == nil {
		return b == nil && other == nil
	}
	return b.id == other.GetBlockId() && b.stamp == other.GetGenerationStamp()
}

// usage is what quotas count.
type usage struct{ files, dirs, length, space int64 }

func (u usage) names() int64 { return u.files + u.dirs }

func (u usage) plus(v usage) usage {
	return usage{u.files + v.files, u.dirs + v.dirs, u.length + v.length, u.space + v.space}
}

func (u usage) minus(v usage) usage { return u.plus(usage{-v.files, -v.dirs, -v.length, -v.space}) }

// usage includes all below a directory. A block that is being written counts as full.
func (n *inode) usage() usage {
	if n.dir != nil {
		return n.dir.below.plus(usage{dirs: 1})
	}
	size := n.length
	if open := n.openBlock(); open != nil {
		size += max(0, n.blockSize-open.length)
	}
	return usage{files: 1, length: n.length, space: size * int64(n.replication)}
}

// blockFromEnd returns the last block for 1, the one before for 2, or nil.
func (n *inode) blockFromEnd(i int) *block {
	if len(n.blocks) < i {
		return nil
	}
	return n.blocks[len(n.blocks)-i]
}

// openBlock returns the block that is being written, or nil.
func (n *inode) openBlock() *block {
	if last := n.blockFromEnd(1); last != nil && last.pipeline != nil && last.pipeline.file == n {
		return last
	}
	return nil
}

func (n *inode) child(name string) *inode {
	if n.dir == nil {
		return nil
	}
	if name == snapshotDirName {
		return n.dir.snapshots
	}
	child, _ := n.dir.children.Get(name)
	return child
}

// children yields a directory's entries in byte order, and nothing for a file or nil.
func (n *inode) children() iter.Seq[*inode] {
	return func(yield func(*inode) bool) {
		if n != nil && n.dir != nil {
			n.dir.children.Scan(func(_ string, child *inode) bool { return yield(child) })
		}
	}
}

// tree yields n and all below it, parents first, and leaves out snapshots.
func (n *inode) tree() iter.Seq[*inode] {
	return func(yield func(*inode) bool) { n.walk(yield) }
}

func (n *inode) walk(yield func(*inode) bool) bool {
	more := yield(n)
	if more && n.dir != nil {
		n.dir.children.Scan(func(_ string, child *inode) bool {
			more = child.walk(yield)
			return more
		})
	}
	return more
}

// within reports whether n is top or lies below it.
func (n *inode) within(top *inode) bool {
	for n != nil && n != top {
		n = n.parent
	}
	return n != nil
}

func (n *inode) path() string { return "/" + n.pathBelow(nil) }

// pathBelow returns the path from an ancestor, or from the root for nil.
func (n *inode) pathBelow(top *inode) string {
	var names []string
	for ; n != top && n.parent != nil; n = n.parent {
		names = append(names, n.name)
	}
	slices.Reverse(names)
	return strings.Join(names, "/")
}
