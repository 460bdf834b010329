package volume

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
)

// ChecksumName returns the file in which Hadoop keeps the checksums of a local file.
func ChecksumName(name string) string {
	return path.Join(path.Dir(name), "."+path.Base(name)+".crc")
}

// dropChecksums keeps Hadoop from checking a file against the sums of its former bytes.
func dropChecksums(name string) { _ = os.Remove(ChecksumName(name)) }

// Open implements [Volume].
func (*Local) Open(_ context.Context, file *Status, _ bool) (io.ReadSeekCloser, error) {
	opened, err := os.Open(file.Name)
	if err != nil {
		return nil, err
	}
	return opened, nil
}

// ErrDisplaced means that a new file has lost its name, which another may have now.
var ErrDisplaced = errors.New("was deleted or replaced while it was being written")

type localWriter struct {
	*os.File
	durable bool
	isNew   bool
}

func (w localWriter) Abort() { w.File.Close() }

func (w localWriter) Close() error {
	var err error
	if w.durable {
		err = w.Sync()
	}
	if w.isNew {
		err = cmp.Or(err, w.checkName())
	}
	return cmp.Or(err, w.File.Close())
}

// checkName fails as HDFS does when a file is closed that is no longer there.
func (w localWriter) checkName() error {
	written, err := w.Stat()
	if err != nil {
		return err
	}
	named, err := os.Lstat(w.Name())
	if errors.Is(err, fs.ErrNotExist) || err == nil && !os.SameFile(written, named) {
		return &fs.PathError{Op: "close", Path: w.Name(), Err: ErrDisplaced}
	}
	return err
}

// SyncFolder puts a folder's names on disk, where the system has a call for that.
func (*Local) SyncFolder(name string) {
	if folder, err := os.Open(name); err == nil {
		_ = folder.Sync()
		folder.Close()
	}
}

// Create implements [Volume].
func (l *Local) Create(ctx context.Context, name string, options CreateOptions) (Writer, error) {
	flags, mode := os.O_WRONLY|os.O_CREATE|os.O_EXCL, (options.Perm &^ l.umask).mode()
	file, err := os.OpenFile(name, flags, mode)
	switch {
	case errors.Is(err, fs.ErrExist) && options.Overwrite:
		return openToChange(name, os.O_CREATE|os.O_TRUNC, mode)
	case errors.Is(err, fs.ErrNotExist):
		if err = l.MkdirAll(ctx, path.Dir(name), 0o777); err == nil {
			file, err = os.OpenFile(name, flags, mode)
		}
	}
	if err != nil {
		return nil, err
	}
	_ = file.Chmod(mode) // Hadoop's umask stands in for the process's, where the disk has modes.
	return localWriter{File: file, durable: options.Durable, isNew: true}, nil
}

// Append implements [Volume].
func (*Local) Append(_ context.Context, name string, _ bool) (Writer, error) {
	return openToChange(name, os.O_APPEND, 0)
}

func openToChange(name string, flags int, mode fs.FileMode) (Writer, error) {
	file, err := os.OpenFile(name, os.O_WRONLY|flags, mode)
	if err != nil {
		return nil, err
	}
	dropChecksums(name)
	return localWriter{File: file}, nil
}

// Truncate implements [Volume].
func (*Local) Truncate(_ context.Context, name string, size int64) (bool, error) {
	if err := os.Truncate(name, size); err != nil {
		return false, err
	}
	dropChecksums(name)
	return true, nil
}

// MkdirAll implements [Volume].
func (l *Local) MkdirAll(ctx context.Context, name string, perm Perm) error {
	mode := (perm &^ l.umask).mode()
	err := os.Mkdir(name, mode)
	if errors.Is(err, fs.ErrNotExist) && path.Dir(name) != name {
		if err = l.MkdirAll(ctx, path.Dir(name), perm|0o300); err == nil {
			err = os.Mkdir(name, mode)
		}
	}
	info, statErr := os.Stat(name)
	if statErr != nil || !info.IsDir() {
		return err
	}
	if err == nil && info.Mode().Perm() != mode {
		_ = os.Chmod(name, mode|info.Mode()&fs.ModeSetgid) // as in Create
	}
	return nil
}

// Rename implements [Volume].
func (l *Local) Rename(_ context.Context, from, to string, mode RenameMode) error {
	if path.Ext(to) == ".crc" {
		l.mu.Lock()
		l.placedChecksums[to] = true
		l.mu.Unlock()
	}
	if _, err := os.Lstat(to); err == nil && mode != Replace {
		return &fs.PathError{Op: "rename", Path: to, Err: fs.ErrExist}
	}
	if err := os.Rename(from, to); err != nil {
		return &fs.PathError{Op: "rename", Path: from, Err: errors.Unwrap(err)}
	}
	if os.Rename(ChecksumName(from), ChecksumName(to)) != nil {
		l.mu.Lock()
		defer l.mu.Unlock()
		if !l.placedChecksums[ChecksumName(to)] {
			dropChecksums(to)
		}
	}
	return nil
}

// Remove implements [Volume].
func (*Local) Remove(_ context.Context, name string, recursive bool) error {
	if path.Dir(name) == name {
		return &fs.PathError{Op: "remove", Path: name, Err: errors.New("the root is never removed")}
	}
	err := os.Remove(name)
	if recursive && err != nil && !errors.Is(err, fs.ErrNotExist) {
		err = os.RemoveAll(name)
	}
	if err == nil {
		dropChecksums(name)
	}
	return err
}
