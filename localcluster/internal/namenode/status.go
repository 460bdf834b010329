package namenode

import (
	"math"
	"sort"

	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
	"github.com/gohadoop/gohadoop/localcluster/internal/acl"
)

// aclBit in a mode is how Hadoop 2 marks an ACL. Hadoop 3 has a flag as well.
const aclBit = 1 << 12

// statusFields holds a FileStatus with all that it points to, so that each entry
// of a listing is one allocation instead of thirteen.
type statusFields struct {
	status                   hdfspb.FileStatus
	permission               hdfspb.Permission
	kind                     hdfspb.FileType
	owner, group             string
	length, blockSize        int64
	mtime, atime             int64
	id                       uint64
	mode, replication, flags uint32
	children                 int32
}

func status(n *inode, name string) *hdfspb.FileStatus {
	f := &statusFields{
		kind: hdfspb.FileType_IS_FILE, owner: n.owner.Value(), group: n.group.Value(),
		length: n.length, blockSize: n.blockSize, mtime: n.mtime, atime: n.atime,
		id: n.id, mode: uint32(n.mode), replication: uint32(n.replication),
	}
	if len(n.acl()) > 0 {
		f.mode |= aclBit
		f.flags |= uint32(hdfspb.FileFlag_HAS_ACL)
	}
	if n.dir != nil {
		f.kind, f.children = hdfspb.FileType_IS_DIR, int32(n.dir.children.Len())
		if n.dir.snapshots != nil {
			f.flags |= uint32(hdfspb.FileFlag_SNAPSHOT_ENABLED)
		}
	}
	f.permission.Mode = &f.mode
	f.status = hdfspb.FileStatus{
		Type: &f.kind, Name: []byte(name), Length: &f.length, Permission: &f.permission, Owner: &f.owner, Group: &f.group,
		ModificationTime: &f.mtime, AccessTime: &f.atime, Replication: &f.replication, BlockSize: &f.blockSize,
		FileId: &f.id, Children: &f.children, Flags: &f.flags,
	}
	return &f.status
}

func (o *op) locatedStatus(n *inode, name string, located bool) *hdfspb.FileStatus {
	s := status(n, name)
	if located && n.dir == nil {
		s.Locations = o.locateBlocks(n, 0, math.MaxInt64)
	}
	return s
}

func (o *op) getFileInfo(request *hdfspb.PathRequest) (proto.Message, error) {
	t, err := o.resolveForStatus(request.GetPath())
	if err != nil || t.node == nil {
		return done(err)
	}
	return &hdfspb.FileStatusResponse{Status: status(t.node, "")}, nil
}

func (o *op) getLocatedFileInfo(request *hdfspb.PathRequest) (proto.Message, error) {
	t, err := o.permitted(acl.Read)(o.resolveForStatus(request.GetPath()))
	if err != nil || t.node == nil {
		return done(err)
	}
	return &hdfspb.FileStatusResponse{Status: o.locatedStatus(t.node, "", true)}, nil
}

func (o *op) getListing(request *hdfspb.ListingRequest) (proto.Message, error) {
	listing, err := o.list(request.GetPath(), string(request.StartAfter), request.GetNeedLocation())
	return &hdfspb.ListingResponse{Listing: listing}, err
}

// list returns one page of a directory, a file's own status, or nil.
func (o *op) list(path, after string, located bool) (*hdfspb.DirectoryListing, error) {
	t, err := o.resolve(path)
	switch {
	case err != nil:
		return nil, err
	case t.node == nil && t.path == "/"+snapshotDirName: // which Hadoop's root always has
		return &hdfspb.DirectoryListing{Remaining: new(uint32)}, nil
	case t.node == nil && t.rest == snapshotDirName:
		return nil, notSnapshottable(t.parentPath())
	case t.node == nil:
		return nil, nil
	case t.node.dir == nil:
		return &hdfspb.DirectoryListing{Entries: []*hdfspb.FileStatus{o.locatedStatus(t.node, "", located)}, Remaining: new(uint32)}, nil
	}
	if err := o.check(t.node, t.path, acl.Read|acl.Execute); err != nil {
		return nil, err
	}

	children := &t.node.dir.children
	remaining := children.Len()
	if after != "" {
		remaining -= sort.Search(children.Len(), func(i int) bool {
			name, _, _ := children.GetAt(i)
			return name > after
		})
	}
	entries := make([]*hdfspb.FileStatus, 0, min(remaining, o.listLimit))
	locations := 0 // which count towards the limit too, as in Hadoop
	children.Ascend(after, func(name string, child *inode) bool {
		if name != after {
			entries = append(entries, o.locatedStatus(child, name, located))
			if located {
				locations += len(child.blocks) * int(child.replication)
			}
		}
		return len(entries) < o.listLimit && locations < o.listLimit
	})
	return &hdfspb.DirectoryListing{Entries: entries, Remaining: new(uint32(remaining - len(entries)))}, nil
}

func (o *op) getPreferredBlockSize(request *hdfspb.PathRequest) (proto.Message, error) {
	t, err := existingFile(o.resolve(request.GetPath()))
	if err != nil {
		return nil, err
	}
	return &hdfspb.Int64Response{Value: new(t.node.blockSize)}, nil
}

func (o *op) isFileClosed(request *hdfspb.PathRequest) (proto.Message, error) {
	t, err := existingFile(o.resolve(request.GetPath()))
	if err != nil {
		return nil, err
	}
	return answer(o.writers[t.node] == nil)
}
