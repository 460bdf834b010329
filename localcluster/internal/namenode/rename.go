package namenode

import (
	"cmp"
	"path"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
	"github.com/gohadoop/gohadoop/localcluster/internal/acl"
)

// rename is the older call. It moves into a directory that exists, and answers
// most failures with false.
func (o *op) rename(request *hdfspb.RenameRequest) (proto.Message, error) {
	src, err := o.resolveForWrite("rename", request.GetSrc())
	if err != nil {
		return nil, err
	}
	dst, err := o.resolveForCreate("rename", request.GetDst())
	if err == nil && dst.node != nil && dst.node.dir != nil {
		dst, err = o.resolve(path.Join(dst.path, path.Base(src.path)))
	}
	if err = cmp.Or(err, o.checkRename(src, dst)); err != nil {
		return nil, err
	}
	switch {
	case src.node == nil || src.node == o.root:
		return answer(false)
	case src.node == dst.node:
		return answer(true)
	case dst.node != nil || dst.parent() == nil || dst.ancestor.within(src.node):
		return answer(false)
	}
	if err := o.renameTo(src.node, dst); err != nil {
		return nil, err
	}
	return answer(true)
}

func (o *op) rename2(request *hdfspb.RenameRequest) (proto.Message, error) {
	src, err := o.resolveForWrite("rename", request.GetSrc())
	if err != nil {
		return nil, err
	}
	dst, err := o.resolveForCreate("rename", request.GetDst())
	if err = cmp.Or(err, o.checkRename(src, dst)); err == nil && request.GetMoveToTrash() {
		err = o.checkEmptying(src) // the trash deletes it later, as the superuser
	}
	switch old := dst.node; {
	case err != nil:
	case src.node == nil:
		err = fileNotFound.Errorf("rename source %s is not found.", src.path)
	case src.node == o.root:
		err = ioException.Errorf("rename source cannot be the root")
	case src.node == old:
		err = alreadyExists.Errorf("The source %s and destination %s are the same", src.path, dst.path)
	case old == o.root:
		err = ioException.Errorf("rename destination cannot be the root")
	case dst.ancestor.within(src.node):
		err = ioException.Errorf("Rename destination %s is a directory or file under source %s", dst.path, src.path)
	case dst.parent() == nil:
		err = fileNotFound.Errorf("rename destination parent %s not found.", dst.path)
	case old == nil:
	case (old.dir == nil) != (src.node.dir == nil):
		err = ioException.Errorf("Source %s and destination %s must both be directories", src.path, dst.path)
	case !request.GetOverwrite():
		err = alreadyExists.Errorf("rename destination %s already exists", dst.path)
	case old.usage().names() > 1:
		err = ioException.Errorf("rename destination directory is not empty: %s", dst.path)
	default:
		err = cmp.Or(o.checkUnlink(dst), o.checkNoSnapshots(old))
	}
	if err != nil {
		return nil, err
	}
	return done(o.renameTo(src.node, dst))
}

func (o *op) checkRename(src, dst target) error {
	return cmp.Or(o.checkUnlink(src), o.check(dst.ancestor, dst.path, acl.Write))
}

// renameTo moves n to dst, whose parent exists, and removes what was there.
func (o *op) renameTo(n *inode, dst target) error {
	parent, added := dst.parent(), n.usage()
	if dst.node != nil {
		added = added.minus(dst.node.usage())
	} else if parent != n.parent {
		if err := o.checkRoom(parent); err != nil {
			return err
		}
	}
	if err := cmp.Or(o.checkNoSnapshots(n), o.checkName(parent, dst.rest), checkQuota(parent, n, added)); err != nil {
		return err
	}
	if dst.node != nil {
		o.remove(dst.node)
	}
	o.touch(n.parent, o.now)
	o.touch(parent, o.now)
	o.move(n, parent, strings.Clone(dst.rest))
	return nil
}
