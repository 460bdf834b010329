package hdfsfs

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"syscall"
)

// FS returns the tree at dir as an fs.FS, whose calls all run under ctx. It also
// has the methods of fs.StatFS, fs.ReadDirFS and fs.ReadFileFS, and its files have
// those of [File].
func (c *Client) FS(ctx context.Context, dir string) fs.FS { return view{c, ctx, dir} }

type view struct {
	client *Client
	ctx    context.Context
	dir    string
}

// inView runs an operation on a name of the view's, and reports errors under that name.
func inView[T any](v view, op, name string, run func(ctx context.Context, full string) (T, error)) (result T, err error) {
	if !fs.ValidPath(name) {
		return result, pathError(op, name, fs.ErrInvalid)
	}
	result, err = run(v.ctx, path.Join(v.dir, name))
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return result, pathError(op, name, err)
}

func (v view) Open(name string) (fs.File, error) {
	return inView(v, "open", name, func(ctx context.Context, full string) (fs.File, error) {
		info, err := v.client.Stat(ctx, full)
		if err != nil {
			return nil, err
		} else if info.IsDir() {
			return &viewDir{view: v, name: name, info: info}, nil
		}
		file, err := v.client.Open(ctx, full)
		if err != nil {
			return nil, err
		}
		file.name, info.status.Length = name, new(file.Size())
		return viewFile{file, info}, nil
	})
}

func (v view) Stat(name string) (fs.FileInfo, error) {
	info, err := inView(v, "stat", name, v.client.Stat)
	if err != nil {
		return nil, err
	}
	return info, nil
}

func (v view) ReadFile(name string) ([]byte, error) {
	return inView(v, "read", name, v.client.ReadFile)
}

func (v view) ReadDir(name string) ([]fs.DirEntry, error) {
	infos, err := inView(v, "readdir", name, v.client.ReadDir)
	entries := convert(infos, func(info *FileInfo) fs.DirEntry { return info })
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, err
}

type viewFile struct {
	*File
	info *FileInfo
}

func (f viewFile) Stat() (fs.FileInfo, error) { return f.info, nil }

type viewDir struct {
	view   view
	name   string
	info   *FileInfo
	listed bool
	unread []fs.DirEntry
}

func (d *viewDir) Stat() (fs.FileInfo, error) { return d.info, nil }
func (d *viewDir) Read([]byte) (int, error)   { return 0, pathError("read", d.name, syscall.EISDIR) }
func (d *viewDir) Close() error               { return nil }

func (d *viewDir) ReadDir(n int) (entries []fs.DirEntry, err error) {
	if !d.listed {
		if d.unread, err = d.view.ReadDir(d.name); err != nil {
			return nil, err
		}
		d.listed = true
	}
	if n > 0 && len(d.unread) == 0 {
		return nil, io.EOF
	}
	if n <= 0 || n > len(d.unread) {
		n = len(d.unread)
	}
	entries, d.unread = d.unread[:n:n], d.unread[n:]
	return entries, nil
}
