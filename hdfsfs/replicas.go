package hdfsfs

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/gohadoop/gohadoop/internal/datatransfer"
	"github.com/gohadoop/gohadoop/internal/proto/commonpb"
	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

// replicaSearch looks for a replica of one block that works. It tries each in turn,
// and then asks the NameNode again, for a few rounds.
type replicaSearch struct {
	blocks   *blockMap
	block    *hdfspb.LocatedBlock
	node     *hdfspb.DatanodeInfo // the one being tried
	round    int
	failures []replicaFailure
}

type replicaFailure struct {
	node     *hdfspb.DatanodeInfo
	err      error
	round    int
	reported bool
}

// hopeless failures are not worth another round.
func (f replicaFailure) hopeless() bool {
	return errors.Is(f.err, ErrChecksum) || errors.Is(f.err, os.ErrDeadlineExceeded)
}

// aim turns to the block that holds an offset, unless the search is there already.
func (s *replicaSearch) aim(ctx context.Context, blocks *blockMap, offset int64) error {
	if holds(s.block, offset) {
		return nil
	}
	block, err := blocks.at(ctx, offset)
	*s = replicaSearch{blocks: blocks, block: block}
	return err
}

// next returns the node to try. The caller then calls served or failed.
func (s *replicaSearch) next(ctx context.Context) (*hdfspb.DatanodeInfo, error) {
	client := s.blocks.client
	for {
		if err := client.ended(ctx); err != nil {
			return nil, err
		}
		hope := len(s.block.Locations) == 0 && len(s.failures) == 0
		for _, s.node = range client.suspects.last(s.block.Locations) {
			i := s.indexOf(s.node)
			if i < 0 || !s.failures[i].hopeless() && s.failures[i].round < s.round {
				return s.node, nil
			}
			hope = hope || !s.failures[i].hopeless()
		}
		if s.round++; s.round >= client.readRounds || s.round > 1 && !hope {
			return nil, s.giveUp(ctx)
		}
		if err := client.checkUnprotected(ctx, s.errors()); err != nil {
			return nil, err
		}
		// The first time, our locations or token may just be stale.
		pause(ctx, time.Duration(s.round-1)*client.readPause)
		block, err := s.blocks.refresh(ctx, s.block.GetOffset())
		if err != nil {
			return nil, err
		}
		s.block = block
	}
}

func (s *replicaSearch) indexOf(node *hdfspb.DatanodeInfo) int {
	return slices.IndexFunc(s.failures, func(f replicaFailure) bool { return sameNode(f.node, node) })
}

func (s *replicaSearch) failed(ctx context.Context, err error) {
	if ctx.Err() != nil {
		return
	}
	if _, refused := errors.AsType[*datatransfer.StatusError](err); !refused && !errors.Is(err, ErrChecksum) {
		s.blocks.client.suspects.add(s.node, s.blocks.client.suspicion)
	}
	if i := s.indexOf(s.node); i >= 0 {
		s.failures = slices.Delete(s.failures, i, i+1)
	}
	s.failures = append(s.failures, replicaFailure{node: s.node, err: err, round: s.round})
}

func (s *replicaSearch) served(ctx context.Context) {
	s.blocks.client.suspects.remove(s.node)
	s.reportDamage(ctx)
	// Trouble further on in the block gets all its rounds again.
	for i := range s.failures {
		s.failures[i].round -= s.round
	}
	s.round = 0
}

// reportDamage tells the NameNode of replicas that failed their checksums, so that it replaces them.
func (s *replicaSearch) reportDamage(ctx context.Context) {
	for i, f := range s.failures {
		if f.reported || !errors.Is(f.err, ErrChecksum) {
			continue
		}
		s.failures[i].reported = true
		bad := &hdfspb.LocatedBlock{
			Block: s.block.Block, Offset: s.block.Offset, Token: s.block.Token, Corrupt: new(false),
			Locations: []*hdfspb.DatanodeInfo{f.node},
		}
		// The read does not depend on it, and the next reader will report it again.
		_ = s.blocks.client.call(ctx, "reportBadBlocks", &hdfspb.ReportBadBlocksRequest{Blocks: []*hdfspb.LocatedBlock{bad}}, nil)
	}
}

func (s *replicaSearch) giveUp(ctx context.Context) error {
	// If several replicas fail and none works, the fault may lie on this side.
	if len(s.block.Locations) == 1 {
		s.reportDamage(ctx)
	}
	err := fmt.Errorf("cannot read %s at offset %d: %w", blockName(s.block.Block), s.block.GetOffset(), s.errors())
	*s = replicaSearch{} // a later read starts afresh
	return err
}

func (s *replicaSearch) errors() nodeErrors {
	return convert(s.failures, func(f replicaFailure) error { return f.err })
}

// nodeErrors says what went wrong on each DataNode.
type nodeErrors []error

func (e nodeErrors) Error() string {
	if len(e) == 0 {
		return "no live DataNode has a replica"
	}
	return strings.Join(convert(e, error.Error), "; ")
}

func (e nodeErrors) Unwrap() []error { return e }

// checkUnprotected explains DataNodes that fail because they expect a handshake.
func (c *Client) checkUnprotected(ctx context.Context, failures nodeErrors) error {
	if len(failures) == 0 {
		return nil
	}
	if defaults, _ := c.ServerDefaults(ctx); defaults.EncryptDataTransfer {
		return errEncryptedTransfer
	}
	return nil
}

var errEncryptedTransfer = unsupported("the cluster encrypts data transfer (dfs.encrypt.data.transfer), which is not supported")

func (c *Client) header(block *hdfspb.ExtendedBlock, token *commonpb.Token) *hdfspb.ClientHeader {
	return &hdfspb.ClientHeader{Base: &hdfspb.BaseHeader{Block: block, Token: token}, ClientName: &c.name}
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
