package namenode

import (
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
	"github.com/gohadoop/gohadoop/localcluster/internal/datanode"
)

func (o *op) addBlock(request *hdfspb.AddBlockRequest) (proto.Message, error) {
	path, previous := request.GetPath(), request.Previous
	file, err := o.leased("add block to", path, request.GetFileId(), request.GetClientName())
	if err != nil {
		return nil, err
	}
	switch open, last := file.openBlock(), file.blockFromEnd(1); {
	case last.is(previous), previous == nil && open == nil:
	case open != nil && open.length == 0 && (previous == nil || file.blockFromEnd(2).is(previous)):
		// The client lost our answer, and has written nothing to that block.
		o.update(file, func() { o.popBlock(file) })
	default:
		return nil, ioException.Errorf("Cannot allocate block in %s: passed 'previous' block %s does not match actual last block in file", path, datanode.BlockName(previous))
	}
	if ready, err := o.canCommit(file, previous); err != nil {
		return nil, err
	} else if !ready {
		return nil, notReplicatedYet.Errorf("Not replicated yet: %s", path)
	}
	if len(file.blocks) >= o.maxBlocks {
		return nil, ioException.Errorf("File has reached the limit on maximum number of blocks (dfs.namenode.fs-limits.max-blocks-per-file): %d >= %d", len(file.blocks), o.maxBlocks)
	}
	if file.openBlock() != nil {
		o.update(file, func() { o.commitBlock(file, previous.GetNumBytes()) })
	}
	if err := checkQuota(file.parent, nil, usage{space: file.blockSize * int64(file.replication)}); err != nil {
		return nil, err
	}

	candidates := o.writableNodes(o.nodesOf(request.Exclude), o.lastBlockID)
	var nodes []*datanode.Node
	for _, node := range candidates {
		if len(request.FavoredNodes) > 0 && len(nodes) < int(file.replication) && slices.Contains(request.FavoredNodes, node.Addr()) {
			nodes = append(nodes, node)
		}
	}
	if nodes = place(nodes, candidates, int(file.replication)); len(nodes) < o.minReplication {
		return nil, ioException.Errorf("File %s could only be replicated to %d nodes instead of minReplication (=%d).  There are %d datanode(s) running and %d node(s) are excluded in this operation.",
			path, len(nodes), o.minReplication, len(o.DataNodes)-len(o.dead), len(request.Exclude))
	}
	b := o.newBlock()
	b.pipeline = &pipeline{file: file, nodes: nodes}
	o.update(file, func() { o.pushBlock(file, b) })
	return &hdfspb.LocatedBlockResponse{Block: o.locateAt(b.whole(), file.length, nodes)}, nil
}

// nodesOf leaves out nodes that it does not know.
func (ns *Namesystem) nodesOf(infos []*hdfspb.DatanodeInfo) []*datanode.Node {
	var nodes []*datanode.Node
	for _, info := range infos {
		if node := ns.DataNode(info.Id.GetUuid()); node != nil {
			nodes = append(nodes, node)
		}
	}
	return nodes
}

func (o *op) abandonBlock(request *hdfspb.AbandonBlockRequest) (proto.Message, error) {
	file, err := o.leased("abandon block of", request.GetPath(), request.GetFileId(), request.GetClientName())
	if err != nil {
		return nil, err
	}
	if open := file.openBlock(); open != nil && open.id == request.Block.GetBlockId() {
		// Bytes from before an append, or that were synced, are not the client's to drop.
		o.update(file, func() { o.commitBlock(file, open.length) })
	}
	return done(nil)
}

func (o *op) getAdditionalDatanode(request *hdfspb.AdditionalDatanodeRequest) (proto.Message, error) {
	if _, err := o.leased("add datanode to", request.GetPath(), request.GetFileId(), request.GetClientName()); err != nil {
		return nil, err
	}
	b, nodes := request.Block, o.nodesOf(request.Existing)
	nodes = place(nodes, o.writableNodes(o.nodesOf(request.Exclude), b.GetBlockId()), len(nodes)+int(request.GetCount()))
	same := datanode.Block{ID: b.GetBlockId(), Stamp: b.GetGenerationStamp(), Length: b.GetNumBytes()}
	return &hdfspb.LocatedBlockResponse{Block: o.locateAt(same, -1, nodes)}, nil
}

// openBlockOf returns a block that holder is writing.
func (o *op) openBlockOf(claimed *hdfspb.ExtendedBlock, holder string) (*block, error) {
	b := o.blocks[claimed.GetBlockId()]
	switch {
	case b == nil || b.pipeline == nil:
		return nil, ioException.Errorf("%s does not exist or is not under Construction", datanode.BlockName(claimed))
	case o.writers[b.pipeline.file].holder != holder:
		return nil, leaseExpired.Errorf("Lease mismatch: %s is accessed by a non lease holder %s", datanode.BlockName(claimed), holder)
	}
	return b, o.checkWritable("update the pipeline of", b.pipeline.file.name)
}

func (o *op) updateBlockForPipeline(request *hdfspb.UpdateBlockRequest) (proto.Message, error) {
	b, err := o.openBlockOf(request.Block, request.GetClientName())
	if err != nil {
		return nil, err
	}
	next := datanode.Block{ID: b.id, Stamp: o.newStamp(), Length: request.Block.GetNumBytes()}
	o.update(b.pipeline.file, func() {}) // so that the journal has the new stamp, and it is never given out again
	return &hdfspb.LocatedBlockResponse{Block: o.locateAt(next, -1, nil)}, nil
}

func (o *op) updatePipeline(request *hdfspb.UpdatePipelineRequest) (proto.Message, error) {
	b, err := o.openBlockOf(request.OldBlock, request.GetClientName())
	if err != nil {
		return nil, err
	}
	next := request.NewBlock
	if next.GetGenerationStamp() <= b.stamp || next.GetNumBytes() < b.length {
		return nil, ioException.Errorf("Update %s (len = %d) to an older state: %s (len = %d)",
			datanode.BlockName(request.OldBlock), b.length, datanode.BlockName(next), next.GetNumBytes())
	}
	if next.GetGenerationStamp() > o.lastStamp || next.GetNumBytes() > o.longestReplica(b) {
		return nil, ioException.Errorf("No DataNode has %s with %d bytes", datanode.BlockName(next), next.GetNumBytes())
	}
	b.pipeline.nodes = nil
	for _, id := range request.Nodes {
		if node := o.DataNode(id.GetUuid()); node != nil {
			b.pipeline.nodes = append(b.pipeline.nodes, node)
		}
	}
	o.update(b.pipeline.file, func() {
		b.stamp = next.GetGenerationStamp()
		b.pipeline.file.resizeLast(next.GetNumBytes())
	})
	return done(nil)
}

func (o *op) fsync(request *hdfspb.FsyncRequest) (proto.Message, error) {
	file, err := o.leased("fsync file", request.GetPath(), request.GetFileId(), request.GetClientName())
	if err != nil {
		return nil, err
	}
	if open, length := file.openBlock(), request.GetLastBlockLength(); open != nil {
		// A client that has moved on to a new block may still give the old one's length.
		if length = min(length, o.longestReplica(open)); length > open.length {
			o.update(file, func() { file.resizeLast(length) })
		}
	}
	return done(nil)
}

// longestReplica returns the most that any DataNode, even a dead one, has of b.
func (ns *Namesystem) longestReplica(b *block) (length int64) {
	for _, node := range ns.DataNodes {
		if r, ok := node.Replica(b.id); ok && r.Stamp >= b.stamp {
			length = max(length, r.Length)
		}
	}
	return length
}
