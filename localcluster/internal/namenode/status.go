package namenode

import (
	"math"
	"sort"

	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/ipc"
	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
	"github.com/gohadoop/gohadoop/localcluster/internal/acl"
)

// locationsOf returns all of a file's blocks if they are wanted, or else nil.
func (o *op) locationsOf(n *inode, wanted bool) *hdfspb.LocatedBlocks {
	if !wanted || n.dir != nil {
		return nil
	}
	return o.locateBlocks(n, 0, math.MaxInt64)
}

func (o *op) getFileInfo(request *hdfspb.PathRequest) (proto.Message, error) {
	t, err := o.resolveForStatus(request.GetPath())
	if err != nil || t.node == nil {
		return done(err)
	}
	return statusResponse(t.node, nil), nil
}

func (o *op) getLocatedFileInfo(request *hdfspb.PathRequest) (proto.Message, error) {
	t, err := o.permitted(acl.Read)(o.resolveForStatus(request.GetPath()))
	if err != nil || t.node == nil {
		return done(err)
	}
	return statusResponse(t.node, o.locationsOf(t.node, true)), nil
}

func (o *op) getListing(request *hdfspb.ListingRequest) (proto.Message, error) {
	encoded, err := o.list(request.GetPath(), string(request.StartAfter), request.GetNeedLocation())
	return &ipc.Encoded{Bytes: encoded}, err
}

// list returns an hdfspb.ListingResponse with one page of a directory, with a
// file's own status, or with no listing.
func (o *op) list(path, after string, located bool) (encoder, error) {
	t, err := o.resolve(path)
	switch {
	case err != nil:
		return nil, err
	case t.node == nil && t.path == "/"+snapshotDirName: // which Hadoop's root always has
		t.node = &inode{dir: newDirectory()}
	case t.node == nil && t.rest == snapshotDirName:
		return nil, notSnapshottable(t.parentPath())
	case t.node == nil:
		return nil, nil
	case t.node.dir != nil:
		if err := o.check(t.node, t.path, acl.Read|acl.Execute); err != nil {
			return nil, err
		}
	}

	remaining := countAfter(t.node, after)
	e, listing := make(encoder, 0, usualStatusSize*min(remaining, o.listLimit)).open(1)
	entries, locations := 0, 0 // locations count towards the limit too, as in Hadoop
	add := func(name string, n *inode) bool {
		if name != after || n == t.node {
			var entry int
			e, entry = e.open(1)
			e = e.status(n, name, o.locationsOf(n, located)).close(entry)
			if entries++; located {
				locations += len(n.blocks) * int(n.replication)
			}
		}
		return max(entries, locations) < o.listLimit
	}
	if t.node.dir == nil {
		add("", t.node)
	} else {
		t.node.dir.children.Ascend(after, add)
	}
	return e.number(2, int64(remaining-entries)).close(listing), nil
}

// countAfter returns how many entries a listing has after a name.
func countAfter(n *inode, after string) int {
	if n.dir == nil {
		return 1
	}
	children := &n.dir.children
	if after == "" {
		return children.Len()
	}
	return children.Len() - sort.Search(children.Len(), func(i int) bool {
		name, _, _ := children.GetAt(i)
		return name > after
	})
}

func (o *op) getPreferredBlockSize(request *hdfspb.PathRequest) (proto.Message, error) {
	t, err := existingFile(o.resolve(request.GetPath()))
	if err != nil {
		return nil, err
	}
	return &hdfspb.Int64Response{Value: new(t.node.blockSize)}, nil
}

func (o *op) isFileClosed(request *hdfspb.PathRequest) (proto.Message, error) {
	t, err := existingFile(o.resolve(request.GetPath()))
	if err != nil {
		return nil, err
	}
	return answer(o.writers[t.node] == nil)
}
