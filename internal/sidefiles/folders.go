package sidefiles

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

const folderPrefix = ".gohadoop-task-"

// untouched is the time that a folder has until a program makes or removes a file in it.
var untouched = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// Folders gives each running program a working folder of its own, as a cluster
// does, so that tasks do not overwrite one another's scratch files.
type Folders struct {
	// Shared is the result of Dir. The folders are made in it, with links to its entries.
	Shared string

	mu   sync.Mutex
	free []string
}

// Take returns a folder to use until release is called. It is Shared itself if
// that is empty, or where links cannot be made.
func (f *Folders) Take() (dir string, release func()) {
	if f.Shared == "" {
		return "", func() {}
	}
	if dir = f.reuse(); dir == "" {
		var err error
		if dir, err = f.create(); err != nil {
			_ = os.RemoveAll(dir)
			return f.Shared, func() {}
		}
	}
	return dir, func() { f.release(dir) }
}

func (f *Folders) reuse() (dir string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if last := len(f.free) - 1; last >= 0 {
		dir, f.free = f.free[last], f.free[:last]
	}
	return dir
}

func (f *Folders) create() (string, error) {
	entries, err := os.ReadDir(f.Shared)
	if err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp(f.Shared, folderPrefix)
	if err != nil {
		return "", err
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), folderPrefix) {
			continue
		}
		if err := os.Symlink(filepath.Join(f.Shared, entry.Name()), filepath.Join(dir, entry.Name())); err != nil {
			return dir, err
		}
	}
	return dir, os.Chtimes(dir, untouched, untouched)
}

// release keeps a folder that is as good as new, since it may have many links.
func (f *Folders) release(dir string) {
	if info, err := os.Stat(dir); err != nil || !info.ModTime().Equal(untouched) {
		_ = os.RemoveAll(dir)
		return
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.free = append(f.free, dir)
}
