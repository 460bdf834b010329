package storage

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/gohadoop/gohadoop/hdfsfs"
)

// hdfs is one HDFS namespace.
type hdfs struct{ client *hdfsfs.Client }

// splitHDFS is split for a name on a NameNode or nameservice.
func (r *Resolver) splitHDFS(authority, name string) (base Path, rest string, err error) {
	if authority == "" {
		scheme, defaultAuthority, _ := splitURI(r.defaultFS)
		if scheme != "hdfs" || defaultAuthority == "" {
			return Path{}, "", fmt.Errorf("hdfs://%s names no NameNode, and fs.defaultFS is %s: write hdfs://HOST:PORT%[1]s", name, r.defaultFS)
		}
		authority = defaultAuthority
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	client := r.clients[authority]
	if client == nil {
		if client, err = hdfsfs.New(hdfsfs.Options{URL: "hdfs://" + authority, Settings: r.settings}); err != nil {
			return Path{}, "", err
		}
		r.clients[authority] = client
	}
	if strings.HasPrefix(name, "/") {
		return Path{hdfs{client}, "/"}, name, nil
	}
	return Path{hdfs{client}, client.Home()}, name, nil
}

// Close ends the connections behind all the paths that r has given out.
func (r *Resolver) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, client := range r.clients {
		client.Close()
	}
}

func (h hdfs) describe(file *hdfsfs.FileInfo) Info {
	info := Info{Path: Path{h, file.Path()}, Kind: Special, Size: file.Size(), BlockSize: file.BlockSize()}
	if file.IsDir() {
		info.Kind = Folder
	} else if file.Mode().IsRegular() {
		info.Kind = Regular
	}
	return info
}

func (h hdfs) Stat(ctx context.Context, name string) (Info, error) {
	file, err := h.client.Stat(ctx, name)
	if err != nil {
		return Info{}, err
	}
	return h.describe(file), nil
}

func (h hdfs) List(ctx context.Context, name string) ([]Info, error) {
	files, err := h.client.ReadDir(ctx, name)
	infos := make([]Info, len(files))
	for i, file := range files {
		infos[i] = h.describe(file)
	}
	SortByName(infos)
	return infos, err
}

func (h hdfs) Open(ctx context.Context, name string) (File, error) {
	file, err := h.client.Open(ctx, name)
	if err != nil {
		return nil, err
	}
	return file, nil
}

func (h hdfs) Create(ctx context.Context, name string) (io.WriteCloser, error) {
	file, err := h.client.Create(ctx, name, hdfsfs.CreateOptions{})
	if errors.Is(err, hdfsfs.ErrBusy) {
		return nil, &fs.PathError{Op: "create", Path: name, Err: fs.ErrExist}
	} else if err != nil {
		return nil, err
	}
	return file, nil
}

func (h hdfs) MkdirAll(ctx context.Context, name string) error {
	return h.client.MkdirAll(ctx, name, 0o777)
}

func (h hdfs) Rename(ctx context.Context, from, to string) error {
	return h.client.Rename(ctx, from, to)
}

func (h hdfs) Remove(ctx context.Context, name string) error { return h.client.Remove(ctx, name) }

func (h hdfs) RemoveAll(ctx context.Context, name string) error {
	if err := h.client.RemoveAll(ctx, name); !IsMissing(err) {
		return err
	}
	return nil
}

func (h hdfs) URI(name string) string { return h.client.URL() + name }
