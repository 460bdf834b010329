package hdfsfs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/datatransfer"
	"github.com/gohadoop/gohadoop/internal/ipc"
	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

var errChanged = errors.New("the file was replaced or truncated while it was being read")

// blockMap knows where the blocks of an open file are. It is safe for concurrent use.
type blockMap struct {
	client *Client
	path   string
	size   int64
	// last tells this file from any other that takes its path.
	last *hdfspb.LocatedBlock
	// open says that a writer holds the file.
	open bool

	mu    sync.Mutex
	known []*hdfspb.LocatedBlock // by offset; never changed once they are here
}

func (c *Client) newBlockMap(ctx context.Context, abs string, listed *FileInfo) (_ *blockMap, err error) {
	var located *hdfspb.LocatedBlocks
	if listed != nil && listed.status.Locations != nil && !listed.status.Locations.GetUnderConstruction() {
		located = listed.status.Locations
	} else if located, err = c.locate(ctx, abs, 0, c.locateAhead); err != nil {
		return nil, err
	}
	if err := c.checkPlain(located.Encryption, located.ErasureCoding); err != nil {
		return nil, err
	}
	m := &blockMap{client: c, path: abs, size: located.GetFileLength(), last: located.LastBlock, open: located.GetUnderConstruction()}
	if m.last != nil && !located.GetLastBlockComplete() {
		visible, err := c.visibleLength(ctx, m.last)
		if err != nil {
			return nil, err
		}
		m.size = m.last.GetOffset() + visible
	}
	m.learn(located)
	return m, nil
}

// checkPlain refuses files whose bytes need a layer that this package lacks.
func (c *Client) checkPlain(encryption *hdfspb.FileEncryption, policy *hdfspb.ErasureCodingPolicy) error {
	switch {
	case encryption != nil:
		return unsupported("files in an encryption zone (key %s) are not supported", encryption.GetKeyName())
	case policyName(policy) != "":
		return unsupported("erasure-coded files (policy %s) are not supported", policyName(policy))
	case c.protection != "":
		return unsupported("protected data transfer (%s) is not supported: see dfs.data.transfer.protection and dfs.encrypt.data.transfer", c.protection)
	}
	return nil
}

func endOf(block *hdfspb.LocatedBlock) int64 { return block.GetOffset() + block.Block.GetNumBytes() }

func holds(block *hdfspb.LocatedBlock, offset int64) bool {
	return block != nil && block.GetOffset() <= offset && offset < endOf(block)
}

func compareOffset(block *hdfspb.LocatedBlock, offset int64) int {
	return cmp.Compare(block.GetOffset(), offset)
}

func (m *blockMap) learn(located *hdfspb.LocatedBlocks) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, block := range allBlocks(located) {
		if block.GetOffset() >= m.size {
			break
		}
		// The NameNode's length of the last block may lag behind ours, or be ahead.
		if block.GetOffset() == m.last.GetOffset() && endOf(block) != m.size {
			block = proto.CloneOf(block)
			block.Block.NumBytes = new(m.size - block.GetOffset())
		}
		if i, found := slices.BinarySearchFunc(m.known, block.GetOffset(), compareOffset); found {
			m.known[i] = block
		} else {
			m.known = slices.Insert(m.known, i, block)
		}
	}
}

// at returns the block that holds an offset below the size.
func (m *blockMap) at(ctx context.Context, offset int64) (*hdfspb.LocatedBlock, error) {
	if block := m.lookUp(offset); block != nil {
		return block, nil
	}
	return m.refresh(ctx, offset)
}

func (m *blockMap) lookUp(offset int64) *hdfspb.LocatedBlock {
	m.mu.Lock()
	defer m.mu.Unlock()
	if i, _ := slices.BinarySearchFunc(m.known, offset+1, compareOffset); i > 0 && holds(m.known[i-1], offset) {
		return m.known[i-1]
	}
	return nil
}

// refresh is like at, but always asks the NameNode.
func (m *blockMap) refresh(ctx context.Context, offset int64) (*hdfspb.LocatedBlock, error) {
	located, err := m.client.locate(ctx, m.path, offset, m.client.locateAhead)
	if err != nil {
		return nil, err
	}
	if !m.isSameFile(located) {
		// The file may only have grown, so that its old last block is out of sight.
		tail, err := m.client.locate(ctx, m.path, m.last.GetOffset(), 1)
		if err != nil {
			return nil, err
		} else if !m.isSameFile(tail) {
			return nil, errChanged
		}
	}
	m.learn(located)
	if block := m.lookUp(offset); block != nil {
		return block, nil
	}
	return nil, errChanged
}

func (m *blockMap) isSameFile(located *hdfspb.LocatedBlocks) bool {
	return slices.ContainsFunc(allBlocks(located), func(block *hdfspb.LocatedBlock) bool {
		return block.Block.GetBlockId() == m.last.GetBlock().GetBlockId() && block.GetOffset() == m.last.GetOffset()
	})
}

// visibleLength asks DataNodes how much of a block has been flushed, which the
// NameNode does not know.
func (c *Client) visibleLength(ctx context.Context, block *hdfspb.LocatedBlock) (int64, error) {
	var failures nodeErrors
	for _, node := range c.suspects.last(block.Locations) {
		length, err := c.askLength(ctx, node, block.Block)
		switch {
		case err == nil || ctx.Err() != nil:
			return length, err
		case !isException(err, "ReplicaNotFoundException"):
			failures = append(failures, err)
		}
	}
	if len(failures) == 0 && block.Block.GetNumBytes() == 0 {
		return 0, nil // the writer has not reached any of them yet
	}
	return 0, fmt.Errorf("cannot learn the length of %s, which is being written: %w", blockName(block.Block), failures)
}

func (c *Client) askLength(ctx context.Context, node *hdfspb.DatanodeInfo, block *hdfspb.ExtendedBlock) (int64, error) {
	const method = "getReplicaVisibleLength"
	dataNode := ipc.NewClient(ipc.ClientConfig{
		Service: "DataNode", Protocol: "org.apache.hadoop.hdfs.protocol.ClientDatanodeProtocol",
		Addresses: []string{c.dataNodes.RPCAddr(node)}, User: c.User(), Dial: c.transfer.Dial,
		Probe: "getDatanodeInfo", Silence: min(c.rpc.Silence, c.transfer.Timeout), CallTimeout: c.transfer.Timeout,
	})
	defer dataNode.Close()
	var length hdfspb.Int64Response
	err := remoteError(method, dataNode.Call(ctx, method, &hdfspb.ReplicaLengthRequest{Block: block}, &length))
	if _, thrown := errors.AsType[*RemoteError](err); thrown {
		err = &datatransfer.NodeError{Node: node, Err: err}
	} else if err != nil && ctx.Err() == nil {
		c.suspects.add(node, c.suspicion)
	}
	return length.GetValue(), err
}

func blockName(block *hdfspb.ExtendedBlock) string {
	return fmt.Sprintf("blk_%d_%d", int64(block.GetBlockId()), block.GetGenerationStamp())
}
