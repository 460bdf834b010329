package namenode

import (
	"cmp"
	"math"

	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/proto/commonpb"
	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
	"github.com/gohadoop/gohadoop/localcluster/internal/acl"
	"github.com/gohadoop/gohadoop/localcluster/internal/datanode"
)

var noToken = &commonpb.Token{Identifier: []byte{}, Password: []byte{}, Kind: new(""), Service: new("")}

// replicas sorts the live DataNodes that hold a block by what they hold.
type replicas struct {
	good, corrupt []*datanode.Node
	// stale ones missed a write.
	stale []*datanode.Node
}

func (ns *Namesystem) replicasOf(b *block) replicas {
	var found replicas
	for _, node := range ns.DataNodes {
		switch r, ok := node.Replica(b.id); {
		case !ok || !ns.alive(node):
		case r.Stamp < b.stamp || r.Length < b.length:
			found.stale = append(found.stale, node)
		case r.Corrupt:
			found.corrupt = append(found.corrupt, node)
		default:
			found.good = append(found.good, node)
		}
	}
	return found
}

func (ns *Namesystem) alive(node *datanode.Node) bool {
	_, dead := ns.dead[node]
	return !dead
}

// locateAt describes a block as being on nodes.
func (ns *Namesystem) locateAt(b datanode.Block, offset int64, nodes []*datanode.Node) *hdfspb.LocatedBlock {
	located := &hdfspb.LocatedBlock{
		Block:        &hdfspb.ExtendedBlock{PoolId: &ns.BlockPool, BlockId: &b.ID, GenerationStamp: &b.Stamp, NumBytes: &b.Length},
		Offset:       &offset,
		Corrupt:      new(false),
		Token:        noToken,
		Locations:    make([]*hdfspb.DatanodeInfo, len(nodes)),
		IsCached:     make([]bool, len(nodes)),
		StorageTypes: make([]hdfspb.StorageType, len(nodes)),
		StorageIds:   make([]string, len(nodes)),
	}
	for i, node := range nodes {
		located.Locations[i], located.StorageTypes[i], located.StorageIds[i] = node.Info(), hdfspb.StorageType_DISK, node.UUID()
	}
	return located
}

// locate describes the block at an offset of a file, for a reader.
func (ns *Namesystem) locate(file *inode, b *block, offset int64) *hdfspb.LocatedBlock {
	part := b.whole()
	part.Length = min(part.Length, file.length-offset) // the block may have grown since a snapshot
	if b.pipeline != nil && b.pipeline.nodes != nil {
		return ns.locateAt(part, offset, b.pipeline.nodes)
	}
	found := ns.replicasOf(b)
	if len(found.good) > 0 || len(found.corrupt) == 0 {
		return ns.locateAt(part, offset, found.good)
	}
	located := ns.locateAt(part, offset, found.corrupt)
	located.Corrupt = new(true)
	return located
}

// locateBlocks describes the blocks that hold a range of a file.
func (ns *Namesystem) locateBlocks(file *inode, start, length int64) *hdfspb.LocatedBlocks {
	open := file.openBlock()
	located := &hdfspb.LocatedBlocks{
		FileLength:        new(file.length),
		UnderConstruction: new(ns.writers[file] != nil),
		LastBlockComplete: new(len(file.blocks) > 0 && open == nil),
	}
	if open != nil {
		*located.FileLength -= open.length
	}
	end, offset := start+max(1, min(length, math.MaxInt64-start)), int64(0)
	for i, b := range file.blocks {
		// A reader finds out from the DataNodes how far an open block goes.
		wanted := offset < end && (offset+b.length > start || b == open)
		if last := i == len(file.blocks)-1; wanted || last {
			located.LastBlock = ns.locate(file, b, offset)
		}
		if wanted {
			located.Blocks = append(located.Blocks, located.LastBlock)
		}
		offset += b.length
	}
	return located
}

func (o *op) getBlockLocations(request *hdfspb.BlockLocationsRequest) (proto.Message, error) {
	if request.GetOffset() < 0 || request.GetLength() < 0 {
		return nil, illegalArgument.Errorf("Negative offset or length is not supported. File: %s", request.GetPath())
	}
	t, err := o.permitted(acl.Read)(existingFile(o.resolve(request.GetPath())))
	if err != nil {
		// Here Hadoop looks for the file before it checks the way there.
		_, missing := existingFile(o.newOp(o.Superuser, "").resolve(request.GetPath()))
		return nil, cmp.Or(missing, err)
	}
	if precision := o.accessTimePrecision.Milliseconds(); precision > 0 && o.now-precision > t.node.atime && !t.inSnapshot {
		o.accessed = t.node
	}
	return &hdfspb.BlockLocationsResponse{Locations: o.locateBlocks(t.node, request.GetOffset(), request.GetLength())}, nil
}

func (o *op) reportBadBlocks(request *hdfspb.ReportBadBlocksRequest) (proto.Message, error) {
	for _, bad := range request.Blocks {
		b := o.blocks[bad.Block.GetBlockId()]
		if b == nil {
			continue
		}
		for _, location := range bad.Locations {
			if node := o.DataNode(location.Id.GetUuid()); node != nil {
				node.MarkCorrupt(b.id, bad.Block.GetGenerationStamp())
			}
		}
		o.review(b)
	}
	return done(nil)
}
