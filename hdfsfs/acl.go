package hdfsfs

import (
	"context"
	"io/fs"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

// ACLType says whom an ACL entry is for.
type ACLType int

// The types of ACL entry.
const (
	ACLUser ACLType = iota
	ACLGroup
	ACLMask
	ACLOther
)

// ACLEntry is one rule of an access control list.
type ACLEntry struct {
	// Default marks an entry that a folder's new children inherit.
	Default bool
	Type    ACLType
	// Name is a user or group, or "" for the owning one.
	Name string
	// Perm has the bits 4 for read, 2 for write and 1 for execute.
	Perm fs.FileMode
}

// ACL returns the entries that extend a path's permissions. The owner's, the
// mask and the others' are not among them: they are the bits of [FileInfo.Mode].
func (c *Client) ACL(ctx context.Context, name string) ([]ACLEntry, error) {
	var response hdfspb.AclStatusResponse
	if err := c.callOn(ctx, "getfacl", name, "getAclStatus", &response); err != nil {
		return nil, err
	}
	return convert(response.Status.Entries, func(e *hdfspb.AclEntry) ACLEntry {
		return ACLEntry{e.GetScope() == hdfspb.AclScope_ACL_DEFAULT, ACLType(e.GetType()), e.GetName(), fs.FileMode(e.GetPermissions())}
	}), nil
}

// SetACL replaces the list. The entries must cover the owner, the group and others.
func (c *Client) SetACL(ctx context.Context, name string, entries []ACLEntry) error {
	return c.editACL(ctx, "setAcl", name, entries)
}

// ModifyACL adds entries, or changes their permissions.
func (c *Client) ModifyACL(ctx context.Context, name string, entries []ACLEntry) error {
	return c.editACL(ctx, "modifyAclEntries", name, entries)
}

// RemoveACLEntries removes entries, whatever their permissions.
func (c *Client) RemoveACLEntries(ctx context.Context, name string, entries []ACLEntry) error {
	return c.editACL(ctx, "removeAclEntries", name, entries)
}

// RemoveDefaultACL removes a folder's default entries.
func (c *Client) RemoveDefaultACL(ctx context.Context, name string) error {
	return c.callOn(ctx, "setfacl", name, "removeDefaultAcl", nil)
}

// RemoveACL leaves only the plain permissions.
func (c *Client) RemoveACL(ctx context.Context, name string) error {
	return c.callOn(ctx, "setfacl", name, "removeAcl", nil)
}

func (c *Client) editACL(ctx context.Context, method, name string, entries []ACLEntry) error {
	return c.do("setfacl", name, func(abs string) error {
		return c.call(ctx, method, &hdfspb.AclRequest{Path: &abs, Entries: convert(entries, ACLEntry.proto)}, nil)
	})
}

func (e ACLEntry) proto() *hdfspb.AclEntry {
	scope := hdfspb.AclScope_ACL_ACCESS
	if e.Default {
		scope = hdfspb.AclScope_ACL_DEFAULT
	}
	return &hdfspb.AclEntry{Type: hdfspb.AclType(e.Type).Enum(), Scope: &scope, Permissions: new(uint32(e.Perm & 0o7)), Name: optional(e.Name)}
}

func convert[From, To any](items []From, each func(From) To) []To {
	if len(items) == 0 {
		return nil
	}
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = each(item)
	}
	return converted
}
