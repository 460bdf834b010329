package namenode

import (
	"slices"
	"unique"

	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
	"github.com/gohadoop/gohadoop/localcluster/internal/acl"
)

func (o *op) setPermission(request *hdfspb.SetPermissionRequest) (proto.Message, error) {
	n, err := o.owned("set permission for", request.GetPath())
	if err == nil {
		o.update(n, func() { n.mode = uint16(request.Permission.GetMode() & modeBits) })
	}
	return done(err)
}

func (o *op) setOwner(request *hdfspb.SetOwnerRequest) (proto.Message, error) {
	n, err := o.owned("set owner for", request.GetPath())
	owner, group := request.GetOwner(), request.GetGroup()
	switch {
	case err != nil:
		return nil, err
	case o.user.super:
	case owner != "" && owner != o.user.Name:
		return nil, accessDenied.Errorf("Non-super user cannot change owner")
	case group != "" && !slices.Contains(o.user.Groups, group):
		return nil, accessDenied.Errorf("User does not belong to %s", group)
	}
	o.update(n, func() {
		if owner != "" {
			n.owner = unique.Make(owner)
		}
		if group != "" {
			n.group = unique.Make(group)
		}
	})
	return done(nil)
}

func (o *op) setTimes(request *hdfspb.SetTimesRequest) (proto.Message, error) {
	t, err := o.permitted(acl.Write)(o.resolveForWrite("set times", request.GetPath()))
	if err != nil {
		return nil, err
	}
	if t.node == nil {
		return nil, fileNotFound.Errorf("File/Directory %s does not exist.", t.path)
	}
	o.update(t.node, func() {
		if mtime := request.GetModificationTime(); mtime >= 0 {
			t.node.mtime = mtime
		}
		if atime := request.GetAccessTime(); atime >= 0 {
			t.node.atime = atime
		}
	})
	return done(nil)
}

func (o *op) checkReplication(path string, replication uint32) error {
	switch n := int64(replication); {
	case n > int64(o.maxReplication):
		return ioException.Errorf("file %s.\nRequested replication %d exceeds maximum %d", path, n, o.maxReplication)
	case n < int64(o.minReplication):
		return ioException.Errorf("file %s.\nRequested replication %d is less than the required minimum %d", path, n, o.minReplication)
	}
	return nil
}

func (o *op) setReplication(request *hdfspb.SetReplicationRequest) (proto.Message, error) {
	if err := o.checkReplication(request.GetPath(), request.GetReplication()); err != nil {
		return nil, err
	}
	t, err := o.permitted(acl.Write)(o.resolveForWrite("set replication for", request.GetPath()))
	if err != nil {
		return nil, err
	}
	file, replication := t.node, int64(request.GetReplication())
	if file == nil || file.dir != nil {
		return answer(false)
	}
	space := file.usage().space
	if err := checkQuota(file.parent, nil, usage{space: space/int64(file.replication)*replication - space}); err != nil {
		return nil, err
	}
	o.update(file, func() { file.replication = uint16(replication) })
	o.review(file.blocks...)
	return answer(true)
}
