package hdfsfs

import (
	"context"
	"io/fs"
	"math"

	"github.com/gohadoop/gohadoop/internal/datatransfer"
	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

// Block is one block of a file.
type Block struct {
	Pool string
	// ID is negative for a group of erasure-coded blocks.
	ID              int64
	GenerationStamp uint64
	Offset, Length  int64
	// Corrupt means that all replicas are. Otherwise Replicas has only the good ones.
	Corrupt bool
	// UnderConstruction marks a last block that is being written, whose Length may lag.
	UnderConstruction bool
	// Replicas come nearest first.
	Replicas []Replica
}

// Replica is where one copy of a block lies.
type Replica struct {
	DataNode
	StorageID, StorageType string
}

// Blocks returns all the blocks of a file.
func (c *Client) Blocks(ctx context.Context, name string) ([]Block, error) {
	return query(c, "locate", name, func(abs string) ([]Block, error) {
		located, err := c.locate(ctx, abs, 0, math.MaxInt64)
		return blocksOf(located), err
	})
}

// locate returns the blocks that overlap a range of a file.
func (c *Client) locate(ctx context.Context, abs string, offset, length int64) (*hdfspb.LocatedBlocks, error) {
	var response hdfspb.BlockLocationsResponse
	err := c.callPatiently(ctx, "getBlockLocations", &hdfspb.BlockLocationsRequest{Path: &abs, Offset: &offset, Length: &length}, &response)
	if err == nil && response.Locations == nil {
		err = fs.ErrNotExist
	}
	return response.Locations, err
}

// allBlocks adds the block that is being written, which may lie past the known length.
func allBlocks(located *hdfspb.LocatedBlocks) []*hdfspb.LocatedBlock {
	blocks, last := located.GetBlocks(), located.GetLastBlock()
	if n := len(blocks); last != nil && (n == 0 || blocks[n-1].GetOffset() < last.GetOffset()) {
		return append(blocks[:n:n], last)
	}
	return blocks
}

func blocksOf(located *hdfspb.LocatedBlocks) []Block {
	blocks := convert(allBlocks(located), blockOf)
	if len(blocks) > 0 {
		blocks[len(blocks)-1].UnderConstruction = !located.GetLastBlockComplete()
	}
	return blocks
}

func blockOf(b *hdfspb.LocatedBlock) Block {
	block := Block{
		Pool: b.Block.GetPoolId(), ID: int64(b.Block.GetBlockId()), GenerationStamp: b.Block.GetGenerationStamp(),
		Offset: b.GetOffset(), Length: b.Block.GetNumBytes(), Corrupt: b.GetCorrupt(),
	}
	for _, target := range datatransfer.Targets(b) {
		block.Replicas = append(block.Replicas, Replica{dataNodeOf(target.Node), target.StorageID, target.StorageType.String()})
	}
	return block
}
