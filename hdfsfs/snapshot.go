package hdfsfs

import (
	"context"

	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

// AllowSnapshots lets snapshots be taken of a folder. It is for the superuser.
func (c *Client) AllowSnapshots(ctx context.Context, dir string) error {
	return c.callOn(ctx, "allow snapshots", dir, "allowSnapshot", nil)
}

// DisallowSnapshots undoes AllowSnapshots, for a folder that has none left.
func (c *Client) DisallowSnapshots(ctx context.Context, dir string) error {
	return c.callOn(ctx, "disallow snapshots", dir, "disallowSnapshot", nil)
}

// CreateSnapshot takes a snapshot of a folder, and returns its path. If snapshot
// is "", the NameNode names it after the time.
func (c *Client) CreateSnapshot(ctx context.Context, dir, snapshot string) (string, error) {
	var response hdfspb.PathResponse
	err := c.editSnapshot(ctx, "createSnapshot", dir, &hdfspb.SnapshotRequest{Name: optional(snapshot)}, &response)
	return response.GetPath(), err
}

// RenameSnapshot renames one of a folder's snapshots.
func (c *Client) RenameSnapshot(ctx context.Context, dir, from, to string) error {
	return c.editSnapshot(ctx, "renameSnapshot", dir, &hdfspb.SnapshotRequest{Name: &from, SecondName: &to}, nil)
}

// DeleteSnapshot deletes one of a folder's snapshots.
func (c *Client) DeleteSnapshot(ctx context.Context, dir, snapshot string) error {
	return c.editSnapshot(ctx, "deleteSnapshot", dir, &hdfspb.SnapshotRequest{Name: &snapshot}, nil)
}

func (c *Client) editSnapshot(ctx context.Context, method, dir string, request *hdfspb.SnapshotRequest, response proto.Message) error {
	return c.do(method, dir, func(abs string) error {
		request.Root = &abs
		return c.call(ctx, method, request, response)
	})
}
