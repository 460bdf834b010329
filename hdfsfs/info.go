package hdfsfs

import (
	"context"
	"io/fs"
	"path"
	"time"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

// FileInfo describes a file or folder. It is both an fs.FileInfo and an fs.DirEntry.
type FileInfo struct {
	// path is the entry's own, or its folder's if the status has a name.
	path   string
	status *hdfspb.FileStatus
}

// Stat describes a file or folder.
func (c *Client) Stat(ctx context.Context, name string) (*FileInfo, error) {
	return query(c, "stat", name, func(abs string) (*FileInfo, error) { return c.stat(ctx, abs) })
}

func (c *Client) stat(ctx context.Context, abs string) (*FileInfo, error) {
	var response hdfspb.FileStatusResponse
	if err := c.call(ctx, "getFileInfo", &hdfspb.PathRequest{Path: &abs}, &response); err != nil {
		return nil, err
	}
	if response.Status == nil {
		return nil, fs.ErrNotExist
	}
	response.Status.Name = nil
	return &FileInfo{abs, response.Status}, nil
}

// Path returns the absolute path.
func (i *FileInfo) Path() string {
	switch {
	case len(i.status.Name) == 0:
		return i.path
	case i.path == "/":
		return "/" + string(i.status.Name)
	}
	return i.path + "/" + string(i.status.Name)
}

// Name returns the last element of the path.
func (i *FileInfo) Name() string {
	if len(i.status.Name) == 0 {
		return path.Base(i.path)
	}
	return string(i.status.Name)
}

// Size returns the length that the NameNode knows. A file that is being written
// may be longer: see [File.Size].
func (i *FileInfo) Size() int64 { return i.status.GetLength() }

// Mode returns the type, the permissions and fs.ModeSticky.
func (i *FileInfo) Mode() fs.FileMode { return i.Type() | modeOf(i.status.Permission) }

// Type returns fs.ModeDir, fs.ModeSymlink, or zero for a file.
func (i *FileInfo) Type() fs.FileMode {
	switch i.status.GetType() {
	case hdfspb.FileType_IS_DIR:
		return fs.ModeDir
	case hdfspb.FileType_IS_SYMLINK:
		return fs.ModeSymlink
	}
	return 0
}

// IsDir reports whether this is a folder.
func (i *FileInfo) IsDir() bool { return i.Type().IsDir() }

// ModTime returns the time of the last change, to the millisecond.
func (i *FileInfo) ModTime() time.Time { return time.UnixMilli(i.status.GetModificationTime()) }

// AccessTime returns the time of the last read. A folder's is the start of 1970.
func (i *FileInfo) AccessTime() time.Time { return time.UnixMilli(i.status.GetAccessTime()) }

// Owner returns the owner's name.
func (i *FileInfo) Owner() string { return i.status.GetOwner() }

// Group returns the group's name.
func (i *FileInfo) Group() string { return i.status.GetGroup() }

// Replication returns how many copies a file should have.
func (i *FileInfo) Replication() int { return int(i.status.GetReplication()) }

// BlockSize returns the size of a file's full blocks.
func (i *FileInfo) BlockSize() int64 { return i.status.GetBlockSize() }

// ID returns the inode number, which stays the same when a file is renamed.
func (i *FileInfo) ID() uint64 { return i.status.GetFileId() }

// Children returns how many entries a folder has.
func (i *FileInfo) Children() int { return int(i.status.GetChildren()) }

// HasACL reports whether an ACL extends the permissions.
func (i *FileInfo) HasACL() bool { return i.has(hdfspb.FileFlag_HAS_ACL, aclBit) }

// Encrypted reports whether the entry is in an encryption zone.
func (i *FileInfo) Encrypted() bool {
	return i.status.Encryption != nil || i.has(hdfspb.FileFlag_HAS_CRYPT, encryptedBit)
}

// Snapshottable reports whether a folder allows snapshots. Hadoop 2 does not say.
func (i *FileInfo) Snapshottable() bool { return i.has(hdfspb.FileFlag_SNAPSHOT_ENABLED, 0) }

func (i *FileInfo) has(flag hdfspb.FileFlag, permissionBit uint32) bool {
	return i.status.GetFlags()&uint32(flag) != 0 || i.status.Permission.GetMode()&permissionBit != 0
}

// ErasureCodingPolicy returns the policy's name, or "" for plain replication.
func (i *FileInfo) ErasureCodingPolicy() string { return policyName(i.status.ErasureCoding) }

// Blocks returns a file's blocks if the entry came from [Client.ListWithBlocks],
// and otherwise nil.
func (i *FileInfo) Blocks() []Block { return blocksOf(i.status.Locations) }

// Info returns i, as fs.DirEntry asks.
func (i *FileInfo) Info() (fs.FileInfo, error) { return i, nil }

// Sys returns nil.
func (i *FileInfo) Sys() any { return nil }

func (i *FileInfo) String() string { return fs.FormatFileInfo(i) }

// policyName knows the built-in policies, which a NameNode sends only by number.
func policyName(policy *hdfspb.ErasureCodingPolicy) string {
	builtIn := [...]string{"", "RS-6-3-1024k", "RS-3-2-1024k", "RS-LEGACY-6-3-1024k", "XOR-2-1-1024k", "RS-10-4-1024k"}
	if id := policy.GetId(); id < uint32(len(builtIn)) {
		return builtIn[id]
	}
	return policy.GetName()
}
