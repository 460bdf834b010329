// Package storage is one interface over the file systems that Hadoop paths name.
package storage

import (
	"context"
	"io"
	"path"
	"slices"
	"strings"
)

// A FileSystem takes absolute, slash-separated names. Its errors are
// *fs.PathError, and match fs.ErrNotExist and fs.ErrExist where those apply.
// It is safe for concurrent use.
type FileSystem interface {
	Stat(ctx context.Context, name string) (Info, error)
	// List returns a folder's entries, sorted by the bytes of their names.
	List(ctx context.Context, name string) ([]Info, error)
	Open(ctx context.Context, name string) (File, error)
	// Create makes a new file, and fails if there is one already.
	Create(ctx context.Context, name string) (io.WriteCloser, error)
	MkdirAll(ctx context.Context, name string) error
	// Rename moves a file or folder in one step, and fails if the target exists.
	Rename(ctx context.Context, from, to string) error
	// Remove deletes a file or an empty folder.
	Remove(ctx context.Context, name string) error
	RemoveAll(ctx context.Context, name string) error
	// URI returns the name as Hadoop prints it, with its scheme.
	URI(name string) string
}

// A File is open for reading.
type File interface {
	io.ReadSeekCloser
	io.ReaderAt
}

// Kind tells files from folders.
type Kind int

// The kinds of entry. A link counts as what it points to.
const (
	Regular Kind = iota
	Folder
	// Special is a pipe, a device, a socket or a broken link.
	Special
)

// Info describes a file or folder.
type Info struct {
	Path      Path
	Kind      Kind
	Size      int64
	BlockSize int64
}

// SortByName sorts entries by the bytes of their whole names.
func SortByName(infos []Info) {
	slices.SortFunc(infos, func(a, b Info) int { return strings.Compare(a.Path.Name, b.Path.Name) })
}

// A Path is a name on a file system.
type Path struct {
	FS   FileSystem
	Name string
}

// Join returns the path of an entry below p.
func (p Path) Join(names ...string) Path {
	return Path{p.FS, path.Join(p.Name, path.Join(names...))}
}

// Parent returns the folder that holds p. The root is its own parent.
func (p Path) Parent() Path { return Path{p.FS, path.Dir(p.Name)} }

// Base returns the last element of p.
func (p Path) Base() string { return path.Base(p.Name) }

// URI returns p with its scheme, in a form that [Resolver.Resolve] takes back.
func (p Path) URI() string { return p.FS.URI(p.Name) }

// IsLocal reports whether p is on the machine's own file system.
func (p Path) IsLocal() bool {
	_, ok := p.FS.(local)
	return ok
}

// String returns p for a message: a local path as it is, and any other as a URI.
func (p Path) String() string {
	if p.IsLocal() {
		return p.Name
	}
	return p.URI()
}
