package namenode

import (
	"cmp"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
	"github.com/gohadoop/gohadoop/localcluster/internal/acl"
)

func (o *op) checkXAttrsEnabled() error {
	if o.xattrs {
		return nil
	}
	return ioException.Errorf("The XAttr operation has been rejected.  Support for XAttrs has been disabled by setting dfs.namenode.xattrs.enabled to false.")
}

// checkNamespace checks that the user may see an attribute through t.
func (o *op) checkNamespace(t target, x *hdfspb.XAttr) error {
	switch space := x.GetNamespace(); {
	case space == hdfspb.XAttrNamespace_USER,
		space == hdfspb.XAttrNamespace_TRUSTED && o.user.super,
		space == hdfspb.XAttrNamespace_RAW && t.raw:
		return nil
	default:
		return accessDenied.Errorf("User doesn't have permission for xattr: %s.%s", strings.ToLower(space.String()), x.GetName())
	}
}

func (o *op) visibleXAttrs(t target) []*hdfspb.XAttr {
	return slices.DeleteFunc(slices.Clone(t.node.xattrs()), func(x *hdfspb.XAttr) bool { return o.checkNamespace(t, x) != nil })
}

func sameXAttr(a *hdfspb.XAttr) func(*hdfspb.XAttr) bool {
	return func(b *hdfspb.XAttr) bool { return a.GetNamespace() == b.GetNamespace() && a.GetName() == b.GetName() }
}

func (o *op) getXAttrs(request *hdfspb.GetXAttrsRequest) (proto.Message, error) {
	t, err := o.permitted(acl.Read)(existing(o.resolve(request.GetPath())))
	if err = cmp.Or(o.checkXAttrsEnabled(), err); err != nil {
		return nil, err
	}
	visible := o.visibleXAttrs(t)
	if len(request.Xattrs) == 0 || len(visible) == 0 {
		return &hdfspb.XAttrsResponse{Xattrs: visible}, nil
	}
	response := new(hdfspb.XAttrsResponse)
	for _, wanted := range request.Xattrs {
		if err := o.checkNamespace(t, wanted); err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(visible, sameXAttr(wanted)); i < 0 {
			return nil, ioException.Errorf("At least one of the attributes provided was not found.")
		} else if !slices.Contains(response.Xattrs, visible[i]) {
			response.Xattrs = append(response.Xattrs, visible[i])
		}
	}
	return response, nil
}

func (o *op) listXAttrs(request *hdfspb.PathRequest) (proto.Message, error) {
	t, err := o.permitted(acl.Read)(existing(o.resolve(request.GetPath())))
	if err = cmp.Or(o.checkXAttrsEnabled(), err); err != nil {
		return nil, err
	}
	return &hdfspb.XAttrsResponse{Xattrs: o.visibleXAttrs(t)}, nil
}

// xattrsWithout checks that the user may change an attribute, and returns the
// inode with its other attributes.
func (o *op) xattrsWithout(action string, request *hdfspb.XAttrRequest) (*inode, []*hdfspb.XAttr, error) {
	t, err := existing(o.resolveForWrite(action, request.GetPath()))
	if err = cmp.Or(o.checkXAttrsEnabled(), o.checkNamespace(t, request.Xattr), err); err != nil {
		return nil, nil, err
	}
	n := t.node
	switch {
	case request.Xattr.GetName() == "":
		err = illegalArgument.Errorf("XAttr name cannot be empty.")
	case n.dir != nil && n.mode&stickyBit != 0 && o.permissions:
		err = o.checkOwner(n)
	default:
		err = o.check(n, t.path, acl.Write)
	}
	return n, slices.DeleteFunc(slices.Clone(n.xattrs()), sameXAttr(request.Xattr)), err
}

func (o *op) setXAttr(request *hdfspb.XAttrRequest) (proto.Message, error) {
	n, others, err := o.xattrsWithout("set XAttr on", request)
	if err != nil {
		return nil, err
	}
	x, flags := request.Xattr, hdfspb.XAttrFlag(request.GetFlags())
	switch size, exists := len(x.GetName())+len(x.Value), len(others) < len(n.xattrs()); {
	case size > o.maxXAttrSize:
		return nil, illegalArgument.Errorf("The XAttr is too big. The maximum combined size of the name and value is %d, but the total size is %d", o.maxXAttrSize, size)
	case exists && flags&hdfspb.XAttrFlag_XATTR_REPLACE == 0:
		return nil, ioException.Errorf("XAttr: %s already exists. The REPLACE flag must be specified.", x.GetName())
	case !exists && flags&hdfspb.XAttrFlag_XATTR_CREATE == 0:
		return nil, ioException.Errorf("XAttr: %s does not exist. The CREATE flag must be specified.", x.GetName())
	case len(others) >= o.maxXAttrs:
		return nil, ioException.Errorf("Cannot add additional XAttr to inode, would exceed limit of %d", o.maxXAttrs)
	}
	stored := &hdfspb.XAttr{Namespace: x.Namespace, Name: x.Name, Value: x.Value}
	o.update(n, func() { n.setExtra(n.acl(), slices.Insert(others, 0, stored)) })
	return done(nil)
}

func (o *op) removeXAttr(request *hdfspb.XAttrRequest) (proto.Message, error) {
	n, others, err := o.xattrsWithout("remove XAttr entry on", request)
	if err != nil {
		return nil, err
	}
	if len(others) == len(n.xattrs()) {
		return nil, ioException.Errorf("No matching attributes found for remove operation")
	}
	o.update(n, func() { n.setExtra(n.acl(), others) })
	return done(nil)
}
