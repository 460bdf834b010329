//go:build unix

package disk

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// SyncDir puts the names in a folder on disk.
func SyncDir(dir string) error {
	file, err := os.Open(dir)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

// Space returns the size of the file system that holds dir, and its free bytes.
func Space(dir string) (size, free int64, err error) {
	var stat unix.Statfs_t
	err = unix.Statfs(dir, &stat)
	unit := uint64(stat.Bsize)
	return int64(stat.Blocks * unit), int64(stat.Bavail * unit), err
}
