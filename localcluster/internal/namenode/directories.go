package namenode

import (
	"cmp"
	"strings"

	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
	"github.com/gohadoop/gohadoop/localcluster/internal/acl"
)

// creationMode is the mode that a client asks for, with and without its umask.
type creationMode struct{ masked, unmasked uint16 }

func (o *op) creationMode(masked, unmasked *hdfspb.Permission) creationMode {
	if unmasked == nil || !o.posixInherit {
		unmasked = masked
	}
	return creationMode{uint16(masked.GetMode() & modeBits), uint16(unmasked.GetMode() & modeBits)}
}

// newChild returns an inode for a directory, without adding it.
func (o *op) newChild(parent *inode, name string, mode creationMode, isDir bool) *inode {
	o.lastInodeID++
	n := &inode{id: o.lastInodeID, name: strings.Clone(name)} // not to hold on to the whole path
	n.attributes = attributes{owner: o.user.handle, group: parent.group, mode: mode.masked, mtime: o.now}
	if isDir {
		n.dir = newDirectory()
	}
	if defaults := parent.acl().Defaults(); len(defaults) > 0 {
		var entries acl.List
		n.mode, entries = acl.Inherit(defaults, mode.unmasked, isDir)
		n.setExtra(entries, nil)
	}
	return n
}

// checkName checks a name that is about to be given to something in dir.
func (o *op) checkName(dir *inode, name string) error {
	switch {
	case name == snapshotDirName, name == reservedName && dir == o.root:
		return reserved(name)
	case o.maxNameLength > 0 && len(name) > o.maxNameLength:
		return nameTooLong.Errorf("The maximum path component name limit of %s in directory %s is exceeded: limit=%d length=%d",
			name, dir.path(), o.maxNameLength, len(name))
	}
	return nil
}

func (o *op) checkRoom(dir *inode) error {
	if count := dir.dir.children.Len(); count >= o.maxChildren {
		return tooManyChildren.Errorf("The directory item limit of %s is exceeded: limit=%d items=%d", dir.path(), o.maxChildren, count)
	}
	return nil
}

// makeParents prepares for a new inode at t, and returns its directory and name.
// It changes nothing unless all of that can be done.
func (o *op) makeParents(t target, createParent bool, mode creationMode) (*inode, string, error) {
	dir, names := t.ancestor, strings.Split(t.rest, "/")
	switch {
	case len(t.path) > maxPathLength || strings.Count(t.path, "/") > maxPathDepth:
		return nil, "", ioException.Errorf("Pathname too long.  Limit %d characters, %d levels.", maxPathLength, maxPathDepth)
	case len(names) > 1 && !createParent:
		return nil, "", fileNotFound.Errorf("Parent directory doesn't exist: %s", t.parentPath())
	}
	for _, name := range names {
		if err := o.checkName(dir, name); err != nil {
			return nil, "", err
		}
	}
	if err := cmp.Or(o.checkRoom(dir), checkQuota(dir, nil, usage{dirs: int64(len(names))})); err != nil {
		return nil, "", err
	}
	const ownerWriteExecute = 0o300 // or the owner could not go on downwards
	mode = creationMode{mode.masked | ownerWriteExecute, mode.unmasked | ownerWriteExecute}
	o.touch(dir, o.now)
	for _, name := range names[:len(names)-1] {
		child := o.newChild(dir, name, mode, true)
		o.add(dir, child)
		dir = child
	}
	return dir, names[len(names)-1], nil
}

func (o *op) mkdirs(request *hdfspb.MkdirsRequest) (proto.Message, error) {
	t, err := o.resolveForCreate("create directory", request.GetPath())
	switch {
	case err != nil:
		return nil, err
	case t.node != nil && t.node.dir == nil:
		return nil, alreadyExists.Errorf("Path is not a directory: %s", t.path)
	case t.node != nil:
		return answer(true)
	}
	if err := o.check(t.ancestor, t.path, acl.Write); err != nil {
		return nil, err
	}
	mode := o.creationMode(request.Masked, request.Unmasked)
	parent, name, err := o.makeParents(t, request.GetCreateParent(), mode)
	if err != nil {
		return nil, err
	}
	o.add(parent, o.newChild(parent, name, mode, true))
	return answer(true)
}

func (o *op) delete(request *hdfspb.DeleteRequest) (proto.Message, error) {
	t, err := o.resolveForWrite("delete", request.GetPath())
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(o.checkUnlink(t), o.checkEmptying(t)); err != nil {
		return nil, err
	}
	if t.node != nil && t.node.usage().names() > 1 && !request.GetRecursive() {
		return nil, notEmpty.Errorf("`%s is non empty': Directory is not empty", t.path)
	}
	if t.node == nil || t.node == o.root {
		return answer(false)
	}
	if err := o.checkNoSnapshots(t.node); err != nil {
		return nil, err
	}
	o.touch(t.node.parent, o.now)
	o.remove(t.node)
	return answer(true)
}
