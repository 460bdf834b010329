package hdfsfs

import (
	"context"
	"fmt"
	"io/fs"
	"math"
	"syscall"
	"time"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

// Chmod sets the permissions and fs.ModeSticky.
func (c *Client) Chmod(ctx context.Context, name string, mode fs.FileMode) error {
	return c.do("chmod", name, func(abs string) error {
		return c.call(ctx, "setPermission", &hdfspb.SetPermissionRequest{Path: &abs, Permission: permissionOf(mode)}, nil)
	})
}

// Chown sets the owner and the group. One that is "" stays as it is.
func (c *Client) Chown(ctx context.Context, name, owner, group string) error {
	return c.do("chown", name, func(abs string) error {
		return c.call(ctx, "setOwner", &hdfspb.SetOwnerRequest{Path: &abs, Owner: optional(owner), Group: optional(group)}, nil)
	})
}

// optional leaves an empty string out of a message.
func optional(s string) *string {
	if s == "" {
		return nil
	}
	return &s
}

// Chtimes sets the times of access and modification. One that is the zero
// time.Time stays as it is.
func (c *Client) Chtimes(ctx context.Context, name string, accessed, modified time.Time) error {
	millis := func(t time.Time) *int64 {
		if t.IsZero() {
			return new(int64(-1))
		}
		return new(t.UnixMilli())
	}
	return c.do("chtimes", name, func(abs string) error {
		return c.call(ctx, "setTimes", &hdfspb.SetTimesRequest{Path: &abs, AccessTime: millis(accessed), ModificationTime: millis(modified)}, nil)
	})
}

// SetReplication sets how many copies a file should have. They are made or
// deleted in the background.
func (c *Client) SetReplication(ctx context.Context, name string, replication int) error {
	return c.do("setrep", name, func(abs string) error {
		if err := checkReplication(replication); err != nil {
			return err
		}
		set, err := c.ask(ctx, "setReplication", &hdfspb.SetReplicationRequest{Path: &abs, Replication: new(uint32(replication))})
		if err != nil || set {
			return err
		}
		switch info, err := c.stat(ctx, abs); {
		case err != nil:
			return err
		case info.IsDir():
			return syscall.EISDIR
		}
		return unsupported("an erasure-coded file has no replication")
	})
}

// checkReplication refuses what the NameNode would cut to 16 bits.
func checkReplication(replication int) error {
	if replication < 0 || replication > math.MaxInt16 {
		return fmt.Errorf("%w: a replication of %d", fs.ErrInvalid, replication)
	}
	return nil
}

// Access returns nil if the user may do all that rwx asks: 4 is read, 2 write
// and 1 execute.
func (c *Client) Access(ctx context.Context, name string, rwx fs.FileMode) error {
	return c.do("access", name, func(abs string) error {
		return c.call(ctx, "checkAccess", &hdfspb.CheckAccessRequest{Path: &abs, Permissions: new(uint32(rwx & 0o7))}, nil)
	})
}

// EncryptionZone returns the root of the zone that a path is in, or "".
func (c *Client) EncryptionZone(ctx context.Context, name string) (string, error) {
	var response hdfspb.EncryptionZoneResponse
	err := c.callOn(ctx, "stat", name, "getEZForPath", &response)
	return response.Zone.GetPath(), err
}
