package storage

import (
	"context"
	"io"
	"io/fs"
	"os"
	"path"
)

// local is the machine's own file system. It writes no .crc files.
type local struct{ blockSize int64 }

func (l local) Stat(_ context.Context, name string) (Info, error) {
	info := Info{Path: Path{l, name}, Kind: Special, BlockSize: l.blockSize}
	stat, err := os.Stat(name)
	switch {
	case err != nil:
		if link, _ := os.Lstat(name); link == nil {
			return Info{}, err
		}
	case stat.IsDir():
		info.Kind = Folder
	case stat.Mode().IsRegular():
		info.Kind, info.Size = Regular, stat.Size()
	}
	return info, nil
}

func (l local) List(ctx context.Context, name string) ([]Info, error) {
	entries, err := os.ReadDir(name)
	if err != nil {
		return nil, err
	}
	infos := make([]Info, 0, len(entries))
	for _, entry := range entries {
		info, err := l.Stat(ctx, path.Join(name, entry.Name()))
		if IsMissing(err) {
			continue // removed since it was listed
		} else if err != nil {
			return nil, err
		}
		infos = append(infos, info)
	}
	return infos, nil
}

func (local) Open(_ context.Context, name string) (File, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	return file, nil
}

func (local) Create(_ context.Context, name string) (io.WriteCloser, error) {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, err
	}
	return file, nil
}

func (local) MkdirAll(_ context.Context, name string) error { return os.MkdirAll(name, 0o777) }

func (local) Rename(_ context.Context, from, to string) error {
	if _, err := os.Lstat(to); err == nil {
		return &fs.PathError{Op: "rename to", Path: to, Err: fs.ErrExist}
	}
	return os.Rename(from, to)
}

func (local) Remove(_ context.Context, name string) error { return os.Remove(name) }

func (local) RemoveAll(_ context.Context, name string) error { return os.RemoveAll(name) }

func (local) URI(name string) string { return "file:" + path.Join("/", name) }
