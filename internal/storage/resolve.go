package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/hdfsfs"
)

// A Resolver finds the file system that a location is on. A location is a URI
// or a path on fs.defaultFS. As in Hadoop's Path, %, # and ? are not URI syntax.
// It is safe for concurrent use.
type Resolver struct {
	defaultFS string
	local     local
	settings  *conf.Configuration

	mu      sync.Mutex
	clients map[string]*hdfsfs.Client // by authority
}

// NewResolver returns a resolver for the given settings. The caller must Close it.
func NewResolver(settings *conf.Configuration) (*Resolver, error) {
	r := settings.Reader()
	return &Resolver{
		defaultFS: r.Trimmed("fs.defaultFS", "file:///"),
		local:     local{blockSize: max(r.Bytes("fs.local.block.size", 32<<20), 1)},
		settings:  settings.Clone(),
		clients:   map[string]*hdfsfs.Client{},
	}, r.Err()
}

// Resolve returns the absolute path that a location names.
func (r *Resolver) Resolve(location string) (Path, error) {
	base, rest, err := r.split(location)
	return base.Join(rest), err
}

// split returns the folder that a location starts from, and the rest of it.
func (r *Resolver) split(location string) (base Path, rest string, err error) {
	if location == "" {
		return Path{}, "", errors.New("a path is empty")
	}
	scheme, authority, name := splitURI(location)
	if scheme == "" {
		scheme, authority, _ = splitURI(r.defaultFS)
	}
	if scheme == "hdfs" {
		return r.splitHDFS(authority, name)
	}
	if scheme != "file" {
		return Path{}, "", fmt.Errorf("%s: the file system %s://%s is not supported; a local path starts with file:/", location, scheme, authority)
	}
	if authority != "" && authority != "localhost" {
		return Path{}, "", fmt.Errorf("%s: a local path has no host: write file:///%s%s", location, authority, name)
	}
	return r.splitLocal(name)
}

func (r *Resolver) splitLocal(name string) (base Path, rest string, err error) {
	if drive := strings.TrimPrefix(name, "/"); filepath.VolumeName(drive) != "" {
		name = drive
	}
	volume := filepath.VolumeName(name)
	rest = filepath.ToSlash(name[len(volume):])
	if strings.HasPrefix(rest, "/") {
		return Path{r.local, filepath.ToSlash(volume) + "/"}, rest, nil
	}
	// Without its links, the working folder has the same .. as the kernel's.
	dir, err := os.Getwd()
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	return Path{r.local, filepath.ToSlash(dir)}, rest, err
}

// splitURI takes "scheme:/" to begin a URI, so that "a:b" and "C:/x" are paths.
func splitURI(location string) (scheme, authority, name string) {
	scheme, name, ok := strings.Cut(location, ":/")
	if !ok || len(scheme) < 2 || strings.ContainsAny(scheme, `/\`) {
		return "", "", location
	}
	if rest, ok := strings.CutPrefix(name, "/"); ok {
		authority, name, _ = strings.Cut(rest, "/")
	}
	return strings.ToLower(scheme), authority, "/" + name
}

// IsMissing reports whether err says that a path leads nowhere.
func IsMissing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}
