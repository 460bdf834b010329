package hdfsfs

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"sync"
	"syscall"
)

// File is a file that is open for reading. It shows the bytes that had been
// flushed when it was opened.
//
// It is safe for concurrent use. Calls of ReadAt run in parallel; Read, Seek and
// WriteTo share one offset, and take turns.
type File struct {
	client *Client
	name   string // as the caller gave it
	ctx    context.Context
	cancel context.CancelCauseFunc
	blocks *blockMap

	skipChecksums bool

	mu     sync.Mutex
	cursor cursor
	// follower serves calls of ReadAt that continue one another, as an io.SectionReader's do.
	followerMu sync.Mutex
	follower   cursor
}

// Open opens a file for reading. When ctx ends, so do all reads of the file.
func (c *Client) Open(ctx context.Context, name string) (*File, error) {
	return query(c, "open", name, func(abs string) (*File, error) { return c.open(ctx, name, abs, nil) })
}

// OpenInfo is like Open. For an entry from [Client.ListWithBlocks] it usually needs
// no call to the NameNode, and so leaves the file's access time as it is.
func (c *Client) OpenInfo(ctx context.Context, info *FileInfo) (*File, error) {
	return query(c, "open", info.Path(), func(abs string) (*File, error) {
		if info.IsDir() {
			return nil, syscall.EISDIR
		}
		if info.Encrypted() || info.status.ErasureCoding != nil || !c.plainlyReadable(info) {
			return c.open(ctx, abs, abs, nil)
		}
		return c.open(ctx, abs, abs, info)
	})
}

// plainlyReadable reports whether the user may read a file whatever groups they are
// in. A listing gives away the blocks of any file, and DataNodes check nothing.
func (c *Client) plainlyReadable(info *FileInfo) bool {
	if info.Owner() == c.User() {
		return info.Mode()&0o400 != 0
	}
	return info.Mode()&0o044 == 0o044 && !info.HasACL()
}

func (c *Client) open(ctx context.Context, name, abs string, listed *FileInfo) (*File, error) {
	blocks, err := c.newBlockMap(ctx, abs, listed)
	if err != nil {
		return nil, err
	}
	f := &File{client: c, name: name, blocks: blocks}
	f.ctx, f.cancel = context.WithCancelCause(ctx)
	f.cursor, f.follower = cursor{file: f, runStart: wholeFile}, cursor{file: f}
	return f, nil
}

// ReadFile returns all of a file.
func (c *Client) ReadFile(ctx context.Context, name string) ([]byte, error) {
	f, err := c.Open(ctx, name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data := make([]byte, f.Size())
	n, err := f.ReadAt(data, 0)
	return data[:n], err
}

// Size returns the length, with what a writer had flushed when the file was opened.
func (f *File) Size() int64 { return f.blocks.size }

// SkipChecksums makes reads return damaged bytes rather than fail, to salvage a
// file. Call it before the first read.
func (f *File) SkipChecksums() { f.skipChecksums = true }

// Read implements io.Reader.
func (f *File) Read(p []byte) (int, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	n, err := f.cursor.read(p)
	return n, f.wrap("read", err)
}

// ReadAt implements io.ReaderAt. It fetches only the range that is asked for,
// unless the call continues the one before.
func (f *File) ReadAt(p []byte, offset int64) (n int, err error) {
	if offset < 0 {
		return 0, f.wrap("read", fmt.Errorf("%w: the offset %d is negative", fs.ErrInvalid, offset))
	}
	c := &f.follower
	if f.followerMu.TryLock() {
		defer f.followerMu.Unlock()
		c.seek(offset)
	} else {
		c = &cursor{file: f, offset: offset, runStart: offset}
		defer c.drop()
	}
	for n < len(p) && err == nil {
		var m int
		m, err = c.read(p[n:])
		n += m
	}
	return n, f.wrap("read", err)
}

// WriteTo implements io.WriterTo. It writes straight from the network's buffers.
func (f *File) WriteTo(w io.Writer) (written int64, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for {
		if err := f.cursor.fill(f.Size()); errors.Is(err, errEndOfFile) {
			return written, nil
		} else if err != nil {
			return written, f.wrap("read", err)
		}
		n, err := w.Write(f.cursor.data)
		if n < len(f.cursor.data) && err == nil {
			err = io.ErrShortWrite
		}
		f.cursor.advance(n)
		if written += int64(n); err != nil {
			return written, err
		}
	}
}

// Seek implements io.Seeker. It may go past the end, where reads give io.EOF.
func (f *File) Seek(offset int64, whence int) (int64, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch whence {
	case io.SeekStart:
	case io.SeekCurrent:
		offset += f.cursor.offset
	case io.SeekEnd:
		offset += f.Size()
	default:
		return 0, f.wrap("seek", fmt.Errorf("%w: whence is %d", fs.ErrInvalid, whence))
	}
	if offset < 0 {
		return 0, f.wrap("seek", fmt.Errorf("%w: the offset %d is negative", fs.ErrInvalid, offset))
	}
	f.cursor.seek(offset)
	return offset, nil
}

// Close ends all reads.
func (f *File) Close() error {
	closed := errors.Is(context.Cause(f.ctx), fs.ErrClosed)
	f.cancel(fs.ErrClosed)
	f.mu.Lock()
	defer f.mu.Unlock()
	f.followerMu.Lock()
	defer f.followerMu.Unlock()
	f.cursor.drop()
	f.follower.drop()
	if closed {
		return f.wrap("close", fs.ErrClosed)
	}
	return nil
}

func (f *File) wrap(op string, err error) error {
	if errors.Is(err, errEndOfFile) {
		return io.EOF
	} else if errors.Is(err, io.EOF) {
		err = notTheEnd{err}
	}
	return pathError(op, f.name, err)
}

// notTheEnd keeps a failure whose cause is io.EOF from passing for the end of the file.
type notTheEnd struct{ error }

func (e notTheEnd) Is(target error) bool {
	return !errors.Is(target, io.EOF) && errors.Is(e.error, target)
}
