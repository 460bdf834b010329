package volume

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gohadoop/gohadoop/internal/storage"
)

// Local is the machine's own file system.
type Local struct {
	umask     Perm
	blockSize int64
	accounts  accounts

	mu sync.Mutex
	// placedChecksums are the .crc files that this command has itself put in place.
	placedChecksums map[string]bool
}

// Address implements [Volume].
func (*Local) Address() (scheme, authority string) { return "file", "" }

// Stat implements [Volume].
func (l *Local) Stat(_ context.Context, name string) (*Status, error) {
	status, err := l.describe(name)
	if err == nil && status.Kind == Symlink {
		_, err = os.Stat(name)
	}
	if storage.IsMissing(err) {
		err = &fs.PathError{Op: "stat", Path: name, Err: fs.ErrNotExist}
	}
	if err != nil {
		return nil, err
	}
	return &status, nil
}

// describe follows a link, unless it is broken.
func (l *Local) describe(name string) (Status, error) {
	info, err := os.Lstat(name)
	if err != nil {
		return Status{}, err
	}
	status := Status{Name: name, IsLocalLink: info.Mode()&fs.ModeSymlink != 0, Replication: 1, BlockSize: l.blockSize}
	if status.IsLocalLink {
		if target, err := os.Stat(name); err == nil {
			info = target
		}
	}
	switch info.Mode().Type() {
	case 0:
	case fs.ModeDir:
		status.Kind = Folder
	case fs.ModeSymlink:
		status.Kind = Symlink
	default:
		status.Kind = Special
	}
	status.Perm, status.Size, status.Modified = permOf(info.Mode()), info.Size(), info.ModTime()
	l.describeInode(&status, info)
	return status, nil
}

// List implements [Volume].
func (l *Local) List(_ context.Context, folder *Status, _ bool) iter.Seq2[[]Status, error] {
	return func(yield func([]Status, error) bool) { yield(l.list(folder)) }
}

func (l *Local) list(folder *Status) ([]Status, error) {
	if folder.IsLocalLink && leadsBack(folder.Name) {
		return nil, &fs.PathError{Op: "list", Path: folder.Name, Err: errors.New("is a link to a directory that holds it")}
	}
	entries, err := os.ReadDir(folder.Name)
	if err != nil {
		return nil, err
	}
	statuses := make([]Status, 0, len(entries))
	for _, entry := range entries {
		if isChecksumFile(entry.Name(), entries) {
			continue
		}
		status, err := l.describe(path.Join(folder.Name, entry.Name()))
		if storage.IsMissing(err) {
			continue // removed since it was listed
		} else if err != nil {
			return nil, err
		}
		statuses = append(statuses, status)
	}
	return statuses, nil
}

// leadsBack reports whether a link points to a folder on the way to it.
func leadsBack(link string) bool {
	target, err := os.Stat(link)
	for name := link; err == nil && path.Dir(name) != name; {
		name = path.Dir(name)
		if above, err := os.Stat(name); err == nil && os.SameFile(above, target) {
			return true
		}
	}
	return false
}

// isChecksumFile reports whether name is the .NAME.crc that Hadoop keeps beside a file, and hides.
func isChecksumFile(name string, siblings []fs.DirEntry) bool {
	stem, isCRC := strings.CutSuffix(name, ".crc")
	if !isCRC || !strings.HasPrefix(stem, ".") {
		return false
	}
	_, found := slices.BinarySearchFunc(siblings, stem[1:], func(e fs.DirEntry, name string) int { return strings.Compare(e.Name(), name) })
	return found
}

// Summary implements [Volume].
func (l *Local) Summary(ctx context.Context, of *Status) (Summary, error) {
	summary := Summary{Names: Quota{Limit: -1}, Space: Quota{Limit: -1}}
	err := l.count(ctx, of, &summary.Counts)
	return summary, err
}

func (l *Local) count(ctx context.Context, of *Status, counts *Counts) error {
	if of.Kind != Folder {
		counts.Files++
		counts.Size += of.Size
		counts.Consumed += of.Size
		return ctx.Err()
	}
	counts.Folders++
	entries, err := l.list(of)
	for i := 0; i < len(entries) && err == nil; i++ {
		err = l.count(ctx, &entries[i], counts)
	}
	return err
}

// Chmod implements [Volume].
func (*Local) Chmod(_ context.Context, name string, perm Perm) error {
	return os.Chmod(name, perm.mode())
}

// Chown implements [Volume].
func (*Local) Chown(_ context.Context, name, owner, group string) error {
	uid, gid, err := lookUpIDs(owner, group)
	if err != nil {
		return err
	}
	return os.Chown(name, uid, gid)
}

// SetTimes implements [Volume].
func (*Local) SetTimes(_ context.Context, name string, modified, accessed time.Time) error {
	return os.Chtimes(name, accessed, modified)
}

// SetReplication does nothing, as in Hadoop: a local file has one copy.
func (*Local) SetReplication(context.Context, string, int) error { return nil }

// Trash implements [Volume].
func (*Local) Trash(context.Context, *Status) (string, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("no trash: %w", err)
	}
	return path.Join(filepath.ToSlash(home), ".Trash"), nil
}

// TrashInterval implements [Volume].
func (*Local) TrashInterval(context.Context) (time.Duration, error) { return 0, nil }
