package hdfsfs

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/gohadoop/gohadoop/internal/backoff"
	"github.com/gohadoop/gohadoop/internal/datatransfer"
	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

// replacementTries is how many spare DataNodes are tried for one that failed.
const replacementTries = 3

// mend recovers from a pipeline's error, if there is one. It rebuilds the pipeline
// without the node at fault, and sends again what was not acknowledged.
func (s *stream) mend(failure error) error {
	for failure != nil {
		s.closePipe()
		if s.recoveries++; s.recoveries > s.client.writing.recoveries {
			return fmt.Errorf("cannot write %s after %d recoveries: %w", blockName(s.block), s.recoveries-1, failure)
		}
		if len(s.unacked) > 0 && s.unacked[0].Last {
			// In this stage the DataNodes close the block by themselves.
			err := s.rebuild(hdfspb.WriteStage_CLOSE_RECOVERY, failure)
			s.closePipe()
			s.unacked = nil
			return err
		}
		if err := s.rebuild(hdfspb.WriteStage_SETUP_STREAMING_RECOVERY, failure); err != nil {
			return err
		}
		failure = nil
		for i := 0; i < len(s.unacked) && failure == nil; i++ {
			failure = s.pipe.Send(s.unacked[i])
		}
	}
	return nil
}

// rebuild opens a pipeline for a block that has replicas already. The new generation
// stamp makes stale the replica of any node that is left out.
func (s *stream) rebuild(stage hdfspb.WriteStage, failure error) error {
	c := s.client
	var r rebuilding
	for {
		if failure != nil {
			if err := s.leaveOut(&r, failure); err != nil {
				return err
			}
		}
		if len(s.targets) == 0 {
			return fmt.Errorf("cannot write %s: %w", blockName(s.block), r.failures)
		}
		// A block that is being closed is whole, and the NameNode will copy it.
		if stage != hdfspb.WriteStage_CLOSE_RECOVERY && c.writing.replacement.wants(s.replication, len(s.targets), s.precious) {
			if err := s.addNode(r.failed); err != nil && !c.writing.replacement.bestEffort {
				return fmt.Errorf("cannot replace a DataNode in the pipeline of %s: %w", blockName(s.block), append(r.failures, err))
			}
		}
		var renewed hdfspb.LocatedBlockResponse
		if err := c.callPatiently(s.ctx, "updateBlockForPipeline", &hdfspb.UpdateBlockRequest{Block: s.blockWith(s.acked), ClientName: &c.name}, &renewed); err != nil {
			return err
		}
		stamp := renewed.Block.Block.GetGenerationStamp()
		s.token = renewed.Block.Token
		if failure = s.openPipe(stage, stamp); failure == nil {
			return s.updatePipeline(stamp)
		}
		if stage == hdfspb.WriteStage_SETUP_APPEND {
			stage = hdfspb.WriteStage_SETUP_APPEND_RECOVERY
		}
	}
}

// rebuilding is what has gone wrong in one rebuild.
type rebuilding struct {
	failures nodeErrors
	failed   []*hdfspb.DatanodeInfo
	// restart paces the wait for the last node, once it has failed.
	restart *backoff.Retries
}

// leaveOut drops the node that a failure blames. The last node has the only copy, so
// it gets another try, or time to come back if it said that it was restarting.
func (s *stream) leaveOut(r *rebuilding, failure error) error {
	bad, err := s.culprit(failure)
	if err != nil {
		return err
	}
	if len(s.targets) == 1 && !errors.Is(bad, os.ErrDeadlineExceeded) {
		if r.restart == nil {
			r.restart = new(backoff.Retries)
			if refusal, ok := errors.AsType[*datatransfer.StatusError](bad); ok && refusal.Status == hdfspb.Status_OOB_RESTART {
				*r.restart = backoff.Within(s.client.writing.restartWait)
			}
			return nil
		}
		if r.restart.Wait(s.ctx) {
			return nil
		}
	}
	r.failures, r.failed = append(r.failures, bad), append(r.failed, bad.Node)
	s.targets = slices.DeleteFunc(s.targets, func(t datatransfer.Target) bool { return sameNode(t.Node, bad.Node) })
	return nil
}

// addNode has the bytes so far copied to a spare DataNode, and adds it to the targets.
func (s *stream) addNode(failed []*hdfspb.DatanodeInfo) (err error) {
	c := s.client
	request := &hdfspb.AdditionalDatanodeRequest{
		Path: &s.path, FileId: &s.fileID, ClientName: &c.name, Block: s.blockWith(s.acked),
		Count: new(uint32(1)), Exclude: slices.Concat(failed, c.suspects.all()),
	}
	request.Existing, _, request.ExistingStorageIds = datatransfer.Columns(s.targets)
	for try := range replacementTries {
		var response hdfspb.LocatedBlockResponse
		if err := c.callPatiently(s.ctx, "getAdditionalDatanode", request, &response); err != nil {
			return err
		}
		offered := datatransfer.Targets(response.Block)
		i := slices.IndexFunc(offered, func(t datatransfer.Target) bool {
			return !slices.ContainsFunc(request.Existing, func(node *hdfspb.DatanodeInfo) bool { return sameNode(node, t.Node) })
		})
		if i < 0 {
			return errors.New("there is no spare DataNode")
		}
		source := s.targets[try%len(s.targets)]
		if err = c.dataNodes.TransferBlock(s.ctx, c.header(request.Block, response.Block.Token), source, offered[i]); err == nil {
			s.targets = append(s.targets, offered[i])
			return nil
		}
		request.Exclude = append(request.Exclude, offered[i].Node)
	}
	return err
}

// updatePipeline tells the NameNode which nodes have the new generation stamp.
func (s *stream) updatePipeline(stamp uint64) error {
	request := &hdfspb.UpdatePipelineRequest{ClientName: &s.client.name, OldBlock: s.blockWith(s.acked), NewBlock: s.blockWith(s.acked)}
	request.NewBlock.GenerationStamp = &stamp
	for _, target := range s.targets {
		request.Nodes, request.StorageIds = append(request.Nodes, target.Node.Id), append(request.StorageIds, target.StorageID)
	}
	s.block = request.NewBlock
	return s.client.callPatiently(s.ctx, "updatePipeline", request, nil)
}
