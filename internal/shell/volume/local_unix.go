//go:build linux || darwin

package volume

import (
	"context"
	"io/fs"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

func (l *Local) describeInode(status *Status, info fs.FileInfo) {
	inode := info.Sys().(*syscall.Stat_t)
	status.ID, status.Accessed = inode.Ino, time.Unix(accessTime(inode).Unix())
	status.Owner, status.Group = l.accounts.name(account{inode.Uid, false}), l.accounts.name(account{inode.Gid, true})
}

// Space implements [Volume].
func (*Local) Space(_ context.Context, name string) (Space, error) {
	var disk unix.Statfs_t
	if err := unix.Statfs(name, &disk); err != nil {
		return Space{}, &fs.PathError{Op: "statfs", Path: name, Err: err}
	}
	bytes := func(blocks uint64) int64 { return int64(blocks * uint64(disk.Bsize)) }
	return Space{Capacity: bytes(disk.Blocks), Used: bytes(disk.Blocks - disk.Bfree), Remaining: bytes(disk.Bfree)}, nil
}

// Access implements [Volume].
func (*Local) Access(_ context.Context, name string, rwx Perm) error {
	if err := unix.Access(name, uint32(rwx)); err != nil {
		return &fs.PathError{Op: "access", Path: name, Err: err}
	}
	return nil
}
