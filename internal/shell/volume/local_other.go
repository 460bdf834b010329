//go:build !linux && !darwin

package volume

import (
	"context"
	"errors"
	"io/fs"
)

func (*Local) describeInode(status *Status, info fs.FileInfo) { status.Accessed = info.ModTime() }

// Space implements [Volume].
func (*Local) Space(_ context.Context, name string) (Space, error) {
	return Space{}, &fs.PathError{Op: "statfs", Path: name, Err: errors.ErrUnsupported}
}

// Access implements [Volume].
func (l *Local) Access(ctx context.Context, name string, rwx Perm) error {
	status, err := l.Stat(ctx, name)
	if err == nil && status.Perm>>6&rwx != rwx {
		return fs.ErrPermission
	}
	return err
}
