package hdfsfs

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"syscall"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

// Mkdir makes a folder whose parent exists. As in Hadoop, it is no error if the
// folder exists too. The umask applies to perm.
func (c *Client) Mkdir(ctx context.Context, name string, perm fs.FileMode) error {
	return c.mkdir(ctx, name, perm, false)
}

// MkdirAll is like Mkdir, and also makes missing parents.
func (c *Client) MkdirAll(ctx context.Context, name string, perm fs.FileMode) error {
	return c.mkdir(ctx, name, perm, true)
}

func (c *Client) mkdir(ctx context.Context, name string, perm fs.FileMode, parents bool) error {
	return c.do("mkdir", name, func(abs string) error {
		request := &hdfspb.MkdirsRequest{Path: &abs, Masked: permissionOf(perm &^ c.umask), Unmasked: permissionOf(perm), CreateParent: &parents}
		return c.call(ctx, "mkdirs", request, nil)
	})
}

// Remove deletes a file or an empty folder, without using the trash.
func (c *Client) Remove(ctx context.Context, name string) error { return c.remove(ctx, name, false) }

// RemoveAll deletes a file, or a folder with all that it holds, without using
// the trash. Unlike os.RemoveAll, it gives fs.ErrNotExist if there is nothing to delete.
func (c *Client) RemoveAll(ctx context.Context, name string) error { return c.remove(ctx, name, true) }

func (c *Client) remove(ctx context.Context, name string, recursive bool) error {
	return c.do("remove", name, func(abs string) error {
		var deleted hdfspb.BoolResponse
		switch err := c.call(ctx, "delete", &hdfspb.DeleteRequest{Path: &abs, Recursive: &recursive}, &deleted); {
		case err != nil || deleted.GetResult():
			return err
		case abs == "/":
			return describedError{"the root cannot be deleted", fs.ErrInvalid}
		}
		return fs.ErrNotExist
	})
}

// Rename gives a file or folder a new path, at which nothing may exist yet.
func (c *Client) Rename(ctx context.Context, from, to string) error {
	return c.rename(ctx, from, to, &hdfspb.RenameRequest{Overwrite: new(false)})
}

// Replace is like Rename, but in the same step deletes a file, or an empty
// folder, that is in the way.
func (c *Client) Replace(ctx context.Context, from, to string) error {
	return c.rename(ctx, from, to, &hdfspb.RenameRequest{Overwrite: new(true)})
}

// RenameToTrash is like Rename, but the NameNode checks that the user could
// delete all of from.
func (c *Client) RenameToTrash(ctx context.Context, from, to string) error {
	return c.rename(ctx, from, to, &hdfspb.RenameRequest{Overwrite: new(false), MoveToTrash: new(true)})
}

func (c *Client) rename(ctx context.Context, from, to string, request *hdfspb.RenameRequest) error {
	return c.doPair(from, to, func(src, dst string) error {
		request.Src, request.Dst = &src, &dst
		return c.call(ctx, "rename2", request, nil)
	})
}

// Move renames as Java's FileSystem.rename does: if to is a folder, from moves
// into it. It never overwrites.
func (c *Client) Move(ctx context.Context, from, to string) error {
	return c.doPair(from, to, func(src, dst string) error {
		var moved hdfspb.BoolResponse
		if err := c.call(ctx, "rename", &hdfspb.RenameRequest{Src: &src, Dst: &dst}, &moved); err != nil || moved.GetResult() {
			return err
		}
		return c.whyNotMoved(ctx, src, dst)
	})
}

// whyNotMoved finds the reason that the old rename call does not give.
func (c *Client) whyNotMoved(ctx context.Context, src, dst string) error {
	if _, err := c.stat(ctx, src); err != nil {
		return err
	}
	if src == "/" || strings.HasPrefix(dst+"/", src+"/") {
		return describedError{"a folder cannot move into itself", fs.ErrInvalid}
	}
	switch _, err := c.stat(ctx, dst); {
	case err == nil:
		return describedError{"the name is taken at " + dst, fs.ErrExist}
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return describedError{"there is no folder to hold " + dst, fs.ErrNotExist}
	default:
		return err
	}
}

func (c *Client) doPair(from, to string, run func(src, dst string) error) error {
	return c.do("rename", from, func(src string) error {
		dst, err := c.abs(to)
		if err != nil {
			return fmt.Errorf("to %q: %w", to, err)
		}
		return run(src, dst)
	})
}

// Truncate cuts a file down to size. If done is false, the cut falls inside a
// block, and the file stays open until the DataNodes have made it: see
// [Client.IsClosed]. It needs Hadoop 2.7.
func (c *Client) Truncate(ctx context.Context, name string, size int64) (done bool, err error) {
	return query(c, "truncate", name, func(abs string) (bool, error) {
		if size < 0 {
			return false, fmt.Errorf("%w: the size %d is negative", fs.ErrInvalid, size)
		}
		return c.ask(ctx, "truncate", &hdfspb.TruncateRequest{Path: &abs, Length: &size, ClientName: &c.name})
	})
}

// Concat moves the blocks of the sources to the end of target, and deletes the
// sources. All must be in one folder.
func (c *Client) Concat(ctx context.Context, target string, sources ...string) error {
	return c.do("concat", target, func(abs string) error {
		request := &hdfspb.ConcatRequest{Target: &abs}
		for _, source := range sources {
			abs, err := c.abs(source)
			if err != nil {
				return fmt.Errorf("source %q: %w", source, err)
			}
			request.Sources = append(request.Sources, abs)
		}
		return c.call(ctx, "concat", request, nil)
	})
}
