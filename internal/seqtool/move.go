package seqtool

import (
	"context"
	"errors"
	"os"

	"github.com/gohadoop/gohadoop/internal/storage"
)

// A move gives finished output its real name.
type move struct {
	from, to     storage.Path
	replace      bool
	hasChecksums bool // another move brings its .crc file
}

// do keeps what it replaces until the new one is in place.
func (m move) do(ctx context.Context) error {
	fs := m.to.FS
	if !m.replace {
		return fs.Rename(ctx, m.from.Name, m.to.Name)
	}
	if err := m.keepPermissions(); err != nil {
		return err
	}
	old := temporaryIn(m.to.Parent())
	if err := fs.Rename(ctx, m.to.Name, old.Name); err != nil {
		return err
	}
	if err := fs.Rename(ctx, m.from.Name, m.to.Name); err != nil {
		return errors.Join(err, fs.Rename(ctx, old.Name, m.to.Name))
	}
	// Hadoop would check the new local file against the old one's checksums.
	if stale := checksumsOf(m.to); !m.hasChecksums && stale.IsLocal() && isFile(ctx, stale) {
		return errors.Join(discard(ctx, old), discard(ctx, stale))
	}
	return discard(ctx, old)
}

// keepPermissions stops a private local file from becoming readable by all when it is replaced.
func (m move) keepPermissions() error {
	if !m.to.IsLocal() || storage.IsLink(m.to) {
		return nil
	}
	old, err := os.Stat(m.to.Name)
	if err != nil {
		return err
	}
	return os.Chmod(m.from.Name, old.Mode().Perm())
}

func checksumsOf(file storage.Path) storage.Path {
	return file.Parent().Join("." + file.Base() + ".crc")
}
