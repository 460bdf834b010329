package volume

import (
	"context"
	"io"
	"io/fs"
	"iter"
	"path"
	"strings"
	"time"

	"github.com/gohadoop/gohadoop/hdfsfs"
)

// HDFS is one HDFS namespace.
type HDFS struct{ Client *hdfsfs.Client }

// Address implements [Volume].
func (h *HDFS) Address() (scheme, authority string) {
	scheme, authority, _ = strings.Cut(h.Client.URL(), "://")
	return scheme, authority
}

// Stat implements [Volume].
func (h *HDFS) Stat(ctx context.Context, name string) (*Status, error) {
	info, err := h.Client.Stat(ctx, name)
	if err != nil {
		return nil, err
	}
	return new(statusOf(info)), nil
}

func statusOf(info *hdfsfs.FileInfo) Status {
	status := Status{
		Name: info.Path(), HasACL: info.HasACL(), Perm: permOf(info.Mode()), Owner: info.Owner(), Group: info.Group(),
		Size: info.Size(), BlockSize: info.BlockSize(), Replication: info.Replication(),
		Modified: info.ModTime(), Accessed: info.AccessTime(), ErasureCoding: info.ErasureCodingPolicy(), ID: info.ID(), Remote: info,
	}
	if info.IsDir() {
		status.Kind = Folder
	} else if info.Type() == fs.ModeSymlink {
		status.Kind = Symlink
	}
	return status
}

// pageSize is the NameNode's, by default.
const pageSize = 1000

// List implements [Volume].
func (h *HDFS) List(ctx context.Context, folder *Status, toRead bool) iter.Seq2[[]Status, error] {
	list := h.Client.List
	if toRead {
		list = h.Client.ListWithBlocks
	}
	return func(yield func([]Status, error) bool) {
		page := make([]Status, 0, min(max(folder.Remote.Children(), 0), pageSize))
		for info, err := range list(ctx, folder.Name) {
			if err != nil {
				yield(page, err)
				return
			}
			if len(page) == pageSize {
				page = make([]Status, 0, pageSize)
			}
			if page = append(page, statusOf(info)); len(page) == pageSize && !yield(page, nil) {
				return
			}
		}
		if len(page)%pageSize > 0 {
			yield(page, nil)
		}
	}
}

// Summary implements [Volume].
func (h *HDFS) Summary(ctx context.Context, of *Status) (Summary, error) {
	s, err := h.Client.ContentSummary(ctx, of.Name)
	summary := quotasOf(s.QuotaUsage)
	summary.Counts = Counts{s.Folders, s.Files, s.Length, s.Space.Used}
	summary.InSnapshots = Counts{s.SnapshotFolders, s.SnapshotFiles, s.SnapshotLength, s.SnapshotSpace}
	summary.ErasureCoding = s.ErasureCodingPolicy
	return summary, err
}

// Quotas is a Summary without counts, for which the NameNode need not walk the tree.
func (h *HDFS) Quotas(ctx context.Context, name string) (Summary, error) {
	usage, err := h.Client.QuotaUsage(ctx, name)
	return quotasOf(usage), err
}

func quotasOf(usage hdfsfs.QuotaUsage) Summary {
	return Summary{Names: usage.Names, Space: usage.Space, byStorageType: usage.ByStorageType}
}

// Space implements [Volume].
func (h *HDFS) Space(ctx context.Context, _ string) (Space, error) {
	status, err := h.Client.Status(ctx)
	return Space{status.Capacity, status.Used, status.Remaining}, err
}

// Access implements [Volume].
func (h *HDFS) Access(ctx context.Context, name string, rwx Perm) error {
	return h.Client.Access(ctx, name, rwx.mode())
}

// Open implements [Volume].
func (h *HDFS) Open(ctx context.Context, file *Status, verify bool) (io.ReadSeekCloser, error) {
	opened, err := h.Client.OpenInfo(ctx, file.Remote)
	if err != nil {
		return nil, err
	}
	if !verify {
		opened.SkipChecksums()
	}
	return opened, nil
}

// Create implements [Volume].
func (h *HDFS) Create(ctx context.Context, name string, options CreateOptions) (Writer, error) {
	create := hdfsfs.CreateOptions{
		Overwrite: options.Overwrite, Parents: true, Perm: options.Perm.mode(), SyncBlocks: options.Durable, LazyPersist: options.LazyPersist,
	}
	if options.LazyPersist {
		create.Replication = 1
	}
	return writerOf(h.Client.Create(ctx, name, create))
}

// Append implements [Volume].
func (h *HDFS) Append(ctx context.Context, name string, newBlock bool) (Writer, error) {
	return writerOf(h.Client.Append(ctx, name, hdfsfs.AppendOptions{NewBlock: newBlock}))
}

func writerOf(w *hdfsfs.Writer, err error) (Writer, error) {
	if err != nil {
		return nil, err
	}
	return w, nil
}

// Truncate implements [Volume].
func (h *HDFS) Truncate(ctx context.Context, name string, size int64) (bool, error) {
	return h.Client.Truncate(ctx, name, size)
}

// MkdirAll implements [Volume].
func (h *HDFS) MkdirAll(ctx context.Context, name string, perm Perm) error {
	return h.Client.MkdirAll(ctx, name, perm.mode())
}

// Rename implements [Volume].
func (h *HDFS) Rename(ctx context.Context, from, to string, mode RenameMode) error {
	switch mode {
	case Replace:
		return h.Client.Replace(ctx, from, to)
	case ToTrash:
		return h.Client.RenameToTrash(ctx, from, to)
	default:
		return h.Client.Rename(ctx, from, to)
	}
}

// Remove implements [Volume].
func (h *HDFS) Remove(ctx context.Context, name string, recursive bool) error {
	if recursive {
		return h.Client.RemoveAll(ctx, name)
	}
	return h.Client.Remove(ctx, name)
}

// Chmod implements [Volume].
func (h *HDFS) Chmod(ctx context.Context, name string, perm Perm) error {
	return h.Client.Chmod(ctx, name, perm.mode())
}

// Chown implements [Volume].
func (h *HDFS) Chown(ctx context.Context, name, owner, group string) error {
	return h.Client.Chown(ctx, name, owner, group)
}

// SetTimes implements [Volume].
func (h *HDFS) SetTimes(ctx context.Context, name string, modified, accessed time.Time) error {
	return h.Client.Chtimes(ctx, name, accessed, modified)
}

// SetReplication implements [Volume].
func (h *HDFS) SetReplication(ctx context.Context, name string, replication int) error {
	return h.Client.SetReplication(ctx, name, replication)
}

// Trash is inside an encryption zone for what is in one, since nothing can be renamed out of it.
func (h *HDFS) Trash(ctx context.Context, of *Status) (string, error) {
	if of != nil && of.Remote.Encrypted() {
		zone, err := h.Client.EncryptionZone(ctx, path.Dir(of.Name))
		if err != nil || zone != "" {
			return path.Join(zone, ".Trash", h.Client.User()), err
		}
	}
	return path.Join(h.Client.Home(), ".Trash"), nil
}

// TrashInterval implements [Volume].
func (h *HDFS) TrashInterval(ctx context.Context) (time.Duration, error) {
	defaults, err := h.Client.ServerDefaults(ctx)
	return defaults.TrashInterval, err
}
