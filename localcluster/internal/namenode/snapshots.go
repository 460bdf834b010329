package namenode

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/proto/commonpb"
	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
	"github.com/gohadoop/gohadoop/internal/proto/storepb"
	"github.com/gohadoop/gohadoop/localcluster/internal/acl"
)

func notSnapshottable(path string) error {
	return snapshotException.Errorf("Directory is not a snapshottable directory: %s", path)
}

// checkNoSnapshots refuses to delete or move a directory that has snapshots.
func (ns *Namesystem) checkNoSnapshots(top *inode) error {
	for dir := range ns.snapshottable {
		if dir.dir.snapshots.dir.children.Len() > 0 && dir.within(top) {
			return snapshotException.Errorf("The directory %[1]s cannot be deleted since %[1]s is snapshottable and already has snapshots", dir.path())
		}
	}
	return nil
}

func (o *op) allowSnapshot(request *hdfspb.PathRequest) (proto.Message, error) {
	t, err := existingDir(o.resolveForWrite("allow snapshot for", request.GetPath()))
	if err = cmp.Or(o.checkSuperuser(), err); err != nil {
		return nil, err
	}
	for other := range o.snapshottable {
		if other != t.node && (other.within(t.node) || t.node.within(other)) {
			return nil, snapshotException.Errorf("Nested snapshottable directories not allowed: path=%s, %s is already a snapshottable directory.", t.path, other.path())
		}
	}
	o.update(t.node, func() { o.setSnapshottable(t.node, true) })
	return done(nil)
}

func (o *op) disallowSnapshot(request *hdfspb.PathRequest) (proto.Message, error) {
	t, err := existingDir(o.resolveForWrite("disallow snapshot for", request.GetPath()))
	if err = cmp.Or(o.checkSuperuser(), err); err != nil {
		return nil, err
	}
	if snapshots := t.node.dir.snapshots; snapshots != nil && snapshots.dir.children.Len() > 0 {
		return nil, snapshotException.Errorf("The directory %s has snapshot(s). Please redo the operation after removing all the snapshots.", t.path)
	}
	o.update(t.node, func() { o.setSnapshottable(t.node, false) })
	return done(nil)
}

// snapshotsOf returns the .snapshot directory, for a change by the owner of path.
func (o *op) snapshotsOf(action, path string) (*inode, error) {
	t, err := existingDir(o.resolveForWrite(action, path))
	if err == nil && o.permissions {
		err = o.checkOwner(t.node)
	}
	switch {
	case err != nil:
		return nil, err
	case t.node.dir.snapshots == nil:
		return nil, notSnapshottable(t.path)
	}
	return t.node.dir.snapshots, nil
}

func (o *op) checkSnapshotName(snapshots *inode, name string) error {
	if name == "" || strings.Contains(name, "/") || !validPath("/"+name) {
		return illegalArgument.Errorf("Invalid snapshot name: %q", name)
	}
	return o.checkName(snapshots, name)
}

func (o *op) createSnapshot(request *hdfspb.SnapshotRequest) (proto.Message, error) {
	snapshots, err := o.snapshotsOf("create snapshot for", request.GetRoot())
	if err != nil {
		return nil, err
	}
	name := cmp.Or(request.GetName(), time.UnixMilli(o.now).Format("s20060102-150405.000"))
	switch count := snapshots.dir.children.Len(); {
	case snapshots.child(name) != nil:
		err = snapshotException.Errorf(`Failed to add snapshot: there is already a snapshot with the same name "%s".`, name)
	case count >= o.maxSnapshots:
		err = snapshotException.Errorf("Failed to add snapshot: there are already %d snapshot(s) and the max snapshot limit is %d", count, o.maxSnapshots)
	default:
		err = o.checkSnapshotName(snapshots, name)
	}
	if err != nil {
		return nil, err
	}
	dir := snapshots.parent
	o.nextSnapshotID++
	o.takeSnapshot(dir, &storepb.Snapshot{Directory: dir.id, Name: name, Id: o.nextSnapshotID - 1, Time: o.now})
	return &hdfspb.PathResponse{Path: new(snapshots.child(name).path())}, nil
}

func (o *op) renameSnapshot(request *hdfspb.SnapshotRequest) (proto.Message, error) {
	snapshots, err := o.snapshotsOf("rename snapshot for", request.GetRoot())
	switch from, to := request.GetName(), request.GetSecondName(); {
	case err != nil:
	case snapshots.child(from) == nil:
		err = snapshotException.Errorf("The snapshot %s does not exist for directory %s", from, request.GetRoot())
	case from == to:
	case snapshots.child(to) != nil:
		err = snapshotException.Errorf("The snapshot %s already exists for directory %s", to, request.GetRoot())
	default:
		if err = o.checkSnapshotName(snapshots, to); err == nil {
			o.retitleSnapshot(snapshots.child(from), to)
		}
	}
	return done(err)
}

func (o *op) deleteSnapshot(request *hdfspb.SnapshotRequest) (proto.Message, error) {
	snapshots, err := o.snapshotsOf("delete snapshot for", request.GetRoot())
	if err != nil {
		return nil, err
	}
	snapshot := snapshots.child(request.GetName())
	if snapshot == nil {
		return nil, snapshotException.Errorf("Cannot delete snapshot %s from path %s: the snapshot does not exist.", request.GetName(), request.GetRoot())
	}
	o.dropSnapshot(snapshot)
	return done(nil)
}

func (o *op) getSnapshottableDirListing(*commonpb.Empty) (proto.Message, error) {
	var dirs []*hdfspb.SnapshottableDir
	for _, dir := range slices.SortedFunc(maps.Keys(o.snapshottable), func(a, b *inode) int { return cmp.Compare(a.path(), b.path()) }) {
		if !o.user.super && dir.owner != o.user.handle {
			continue
		}
		parentPath := []byte{}
		if dir.parent != nil {
			parentPath = []byte(dir.parent.path())
		}
		dirs = append(dirs, &hdfspb.SnapshottableDir{
			Status: status(dir, dir.name, nil), ParentPath: parentPath,
			SnapshotQuota: new(uint32(o.maxSnapshots)), SnapshotCount: new(uint32(dir.dir.snapshots.dir.children.Len())),
		})
	}
	if dirs == nil {
		return done(nil)
	}
	return &hdfspb.SnapshottableDirsResponse{Listing: &hdfspb.SnapshottableDirs{Dirs: dirs}}, nil
}

// snapshottableDir resolves the root of a call that reads snapshots.
func (o *op) snapshottableDir(path string) (target, error) {
	t, err := o.permitted(acl.Read)(existingDir(o.resolve(path)))
	if err == nil && t.node.dir.snapshots == nil {
		err = notSnapshottable(t.path)
	}
	return t, err
}

func (o *op) getSnapshotListing(request *hdfspb.PathRequest) (proto.Message, error) {
	t, err := o.snapshottableDir(request.GetPath())
	if err != nil {
		return nil, err
	}
	listing := new(hdfspb.Snapshots)
	for s := range t.node.dir.snapshots.children() {
		listing.Snapshots = append(listing.Snapshots, &hdfspb.Snapshot{
			Status: status(s, s.name, nil), Id: new(s.dir.snapshotID), ParentPath: []byte(t.path), Deleted: new(false),
		})
	}
	return &hdfspb.SnapshotsResponse{Listing: listing}, nil
}
