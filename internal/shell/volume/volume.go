// Package volume gives the shell one view of HDFS and of the local disk, as Hadoop's FileSystem
// does: with owners, permissions, times and replication.
package volume

import (
	"context"
	"io"
	"iter"
	"time"

	"github.com/gohadoop/gohadoop/hdfsfs"
)

// A Volume is a file system. Names are absolute, clean and slash-separated. Errors match
// fs.ErrNotExist, fs.ErrExist and fs.ErrPermission where those apply. It is safe for concurrent use.
type Volume interface {
	// Address returns the parts of the volume's URI. A local one has no authority.
	Address() (scheme, authority string)

	Stat(ctx context.Context, name string) (*Status, error)
	// List yields a folder's entries a page at a time. With toRead, it also fetches what makes
	// them quick to open.
	List(ctx context.Context, folder *Status, toRead bool) iter.Seq2[[]Status, error]
	Summary(ctx context.Context, of *Status) (Summary, error)
	Space(ctx context.Context, name string) (Space, error)
	// Access fails with fs.ErrPermission unless the user may do all that the bits rwx ask.
	Access(ctx context.Context, name string, rwx Perm) error

	Open(ctx context.Context, file *Status, verify bool) (io.ReadSeekCloser, error)
	// Create makes a file, and its missing parents.
	Create(ctx context.Context, name string, options CreateOptions) (Writer, error)
	Append(ctx context.Context, name string, newBlock bool) (Writer, error)
	// Truncate reports whether the file has its new size at once.
	Truncate(ctx context.Context, name string, size int64) (done bool, err error)

	// MkdirAll applies the umask to perm.
	MkdirAll(ctx context.Context, name string, perm Perm) error
	Rename(ctx context.Context, from, to string, mode RenameMode) error
	Remove(ctx context.Context, name string, recursive bool) error

	Chmod(ctx context.Context, name string, perm Perm) error
	// Chown leaves alone what is given as "", and SetTimes what is given as the zero time.
	Chown(ctx context.Context, name, owner, group string) error
	SetTimes(ctx context.Context, name string, modified, accessed time.Time) error
	SetReplication(ctx context.Context, name string, replication int) error

	// Trash returns the user's trash folder for an entry, or for nil the usual one.
	Trash(ctx context.Context, of *Status) (string, error)
	// TrashInterval returns how long the server keeps trash, or 0 if it leaves that to clients.
	TrashInterval(ctx context.Context) (time.Duration, error)
}

// Kind is the type of an entry.
type Kind uint8

// The kinds of entry. A local link counts as what it points to, unless it is broken.
const (
	File Kind = iota
	Folder
	Symlink
	// Special is a local pipe, device or socket.
	Special
)

// A Status describes an entry.
type Status struct {
	Name               string
	Kind               Kind
	IsLocalLink        bool
	HasACL             bool
	Perm               Perm
	Owner, Group       string
	Size, BlockSize    int64
	Replication        int
	Modified, Accessed time.Time
	ErasureCoding      string // the policy's name, if it has one
	ID                 uint64 // the inode's number, if known

	// Remote is set for an entry of HDFS.
	Remote *hdfsfs.FileInfo
}

// A Writer is a file that is being written. Exactly one of Close and Abort ends it.
type Writer interface {
	io.WriteCloser
	Abort()
}

// CreateOptions are those of [Volume.Create].
type CreateOptions struct {
	Perm        Perm // before the umask
	Overwrite   bool
	LazyPersist bool
	// Durable makes Close wait until the bytes are on disk.
	Durable bool
}

// A RenameMode says what a rename does besides moving. Only Replace lets the target exist.
type RenameMode int

// The modes of a rename.
const (
	Move RenameMode = iota
	Replace
	ToTrash
)

// Space is the size of a volume, in bytes.
type Space struct{ Capacity, Used, Remaining int64 }

// A Summary counts what is under a name.
type Summary struct {
	Counts
	InSnapshots   Counts // the part of Counts that only snapshots hold
	Names, Space  Quota
	ErasureCoding string

	byStorageType map[string]Quota
}

// TypeQuota returns the quota of a storage type, such as SSD.
func (s Summary) TypeQuota(storageType string) Quota {
	if quota, ok := s.byStorageType[storageType]; ok {
		return quota
	}
	return Quota{Limit: hdfsfs.NoQuota}
}

// Counts are the totals of a tree. Consumed counts each replica.
type Counts struct{ Folders, Files, Size, Consumed int64 }

// A Quota is a limit, negative if there is none, and what counts against it.
type Quota = hdfsfs.Quota
