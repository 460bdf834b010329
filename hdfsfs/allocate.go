package hdfsfs

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gohadoop/gohadoop/internal/backoff"
	"github.com/gohadoop/gohadoop/internal/datatransfer"
	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

// reportWait is how long DataNodes may take to find a NameNode that has restarted.
const reportWait = 30 * time.Second

// startBlock adds a block to the file and opens its pipeline. If a DataNode fails,
// it gives the block back and asks for one elsewhere.
func (s *stream) startBlock() error {
	c, previous := s.client, s.block
	var failures nodeErrors
	var failed []*hdfspb.DatanodeInfo
	for len(failures) <= max(0, c.writing.blockRetries) {
		located, err := s.addBlock(previous, failed)
		if len(failed) > 0 && isOutOfNodes(err) {
			break
		} else if err != nil {
			return err
		}
		s.block, s.token, s.targets = located.Block, located.Token, datatransfer.Targets(located)
		if err = s.openPipe(hdfspb.WriteStage_SETUP_CREATE, 0); err == nil {
			for _, target := range s.targets {
				c.suspects.remove(target.Node)
			}
			return nil
		}
		bad, err := s.culprit(err)
		if err != nil {
			return err
		}
		failures, failed = append(failures, bad), append(failed, bad.Node)
		abandon := &hdfspb.AbandonBlockRequest{Block: s.block, Path: &s.path, ClientName: &c.name, FileId: &s.fileID}
		if err := c.callPatiently(s.ctx, "abandonBlock", abandon, nil); err != nil {
			return err
		}
	}
	return fmt.Errorf("no DataNode takes a new block: %w", failures)
}

// addBlock never chooses a failed node, and chooses suspects only if there are no others.
func (s *stream) addBlock(previous *hdfspb.ExtendedBlock, failed []*hdfspb.DatanodeInfo) (*hdfspb.LocatedBlock, error) {
	c := s.client
	request := &hdfspb.AddBlockRequest{
		Path: &s.path, ClientName: &c.name, Previous: previous, FileId: &s.fileID,
		Exclude: slices.Concat(failed, c.suspects.all()),
	}
	for retries := backoff.Within(min(c.patience, reportWait)); ; {
		var response hdfspb.LocatedBlockResponse
		switch err := c.callPatiently(s.ctx, "addBlock", request, &response); {
		case err == nil && len(response.Block.Locations) == 0:
			return nil, errors.New("the NameNode chose no DataNode for a new block")
		case !isOutOfNodes(err):
			return response.Block, err
		case len(request.Exclude) > len(failed):
			request.Exclude = failed
		case previous == nil || len(failed) > 0 || !retries.Wait(s.ctx):
			return nil, err
		}
	}
}

// isOutOfNodes recognises a failure that has no exception class of its own.
func isOutOfNodes(err error) bool {
	return isException(err, "IOException") && strings.Contains(err.Error(), " could only be ")
}

// culprit returns the DataNode that a pipeline's error blames, which becomes a
// suspect. It returns an error instead if the fault is no node's.
func (s *stream) culprit(err error) (*datatransfer.NodeError, error) {
	if ended := s.client.ended(s.ctx); ended != nil {
		return nil, ended
	}
	bad, ok := errors.AsType[*datatransfer.NodeError](err)
	if !ok {
		return nil, err
	}
	s.client.suspects.add(bad.Node, s.client.suspicion)
	return bad, nil
}
