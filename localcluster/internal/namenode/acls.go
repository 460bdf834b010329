package namenode

import (
	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
	"github.com/gohadoop/gohadoop/localcluster/internal/acl"
)

func decodeACL(entries []*hdfspb.AclEntry) acl.List {
	var list acl.List
	for _, e := range entries {
		list = append(list, acl.Entry{
			Default: e.GetScope() == hdfspb.AclScope_ACL_DEFAULT,
			Kind:    min(acl.Kind(e.GetType()), acl.Other),
			Name:    e.GetName(),
			Perm:    acl.Perm(e.GetPermissions()) & acl.All,
		})
	}
	return list
}

func encodeACL(list acl.List) []*hdfspb.AclEntry {
	var entries []*hdfspb.AclEntry
	for _, e := range list {
		entry := &hdfspb.AclEntry{Type: hdfspb.AclType(e.Kind).Enum(), Scope: hdfspb.AclScope_ACL_ACCESS.Enum(), Permissions: new(uint32(e.Perm))}
		if e.Default {
			*entry.Scope = hdfspb.AclScope_ACL_DEFAULT
		}
		if e.Name != "" {
			entry.Name = new(e.Name)
		}
		entries = append(entries, entry)
	}
	return entries
}

func (o *op) checkACLsEnabled() error {
	if o.acls {
		return nil
	}
	return invalidACL.Errorf("The ACL operation has been rejected.  Support for ACLs has been disabled by setting dfs.namenode.acls.enabled to false.")
}

func (o *op) getACLStatus(request *hdfspb.PathRequest) (proto.Message, error) {
	if err := o.checkACLsEnabled(); err != nil {
		return nil, err
	}
	t, err := existing(o.resolve(request.GetPath()))
	if err != nil {
		return nil, err
	}
	n := t.node
	return &hdfspb.AclStatusResponse{Status: &hdfspb.AclStatus{
		Owner:      new(n.owner.Value()),
		Group:      new(n.group.Value()),
		Sticky:     new(n.mode&stickyBit != 0),
		Entries:    encodeACL(n.acl()),
		Permission: &hdfspb.Permission{Mode: new(uint32(n.mode))},
	}}, nil
}

// editACL gives edit the inode's whole ACL and the client's entries.
func (o *op) editACL(path string, entries []*hdfspb.AclEntry, edit func(whole, spec acl.List) (acl.List, error)) (proto.Message, error) {
	if err := o.checkACLsEnabled(); err != nil {
		return nil, err
	}
	n, err := o.owned("change the ACL of", path)
	if err != nil {
		return nil, err
	}
	if len(entries) > 2*acl.MaxEntries {
		return nil, invalidACL.Errorf("Invalid ACL: ACL spec has %d entries, which exceeds maximum of %d.", len(entries), acl.MaxEntries)
	}
	whole, err := edit(acl.Join(n.mode, n.acl()), decodeACL(entries))
	if err != nil {
		return nil, invalidACL.Errorf("Invalid ACL: %v.", err)
	}
	if n.dir == nil && len(whole.Defaults()) > 0 {
		return nil, invalidACL.Errorf("Invalid ACL: only directories may have a default ACL.")
	}
	mode, extended := whole.Split()
	o.update(n, func() {
		n.mode = n.mode&stickyBit | mode
		n.setExtra(extended, n.xattrs())
	})
	return done(nil)
}

func (o *op) setACL(request *hdfspb.AclRequest) (proto.Message, error) {
	if len(request.Entries) == 0 {
		return o.removeACL(&hdfspb.PathRequest{Path: request.Path})
	}
	return o.editACL(request.GetPath(), request.Entries, acl.List.Replace)
}

func (o *op) modifyACLEntries(request *hdfspb.AclRequest) (proto.Message, error) {
	return o.editACL(request.GetPath(), request.Entries, acl.List.Modify)
}

func (o *op) removeACLEntries(request *hdfspb.AclRequest) (proto.Message, error) {
	return o.editACL(request.GetPath(), request.Entries, acl.List.Remove)
}

func (o *op) removeDefaultACL(request *hdfspb.PathRequest) (proto.Message, error) {
	return o.editACL(request.GetPath(), nil, func(whole, _ acl.List) (acl.List, error) { return whole.Access(), nil })
}

func (o *op) removeACL(request *hdfspb.PathRequest) (proto.Message, error) {
	return o.editACL(request.GetPath(), nil, func(whole, _ acl.List) (acl.List, error) { return whole.Minimal(), nil })
}
