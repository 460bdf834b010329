package hdfsfs

import (
	"cmp"
	"context"
	"slices"

	"github.com/gohadoop/gohadoop/internal/backoff"
	"github.com/gohadoop/gohadoop/internal/datatransfer"
	"github.com/gohadoop/gohadoop/internal/proto/commonpb"
	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

// stream carries a writer's packets to one block after another. It has no goroutine
// of its own: the caller writes to the socket, and mends the pipeline if that fails.
// After an error the caller must end ctx, which closes the pipeline.
type stream struct {
	client      *Client
	ctx         context.Context
	path        string
	fileID      uint64
	blockSize   int64
	replication int
	lazyPersist bool

	// block is being written if targets is not nil, and is otherwise the one before.
	block   *hdfspb.ExtendedBlock
	token   *commonpb.Token
	targets []datatransfer.Target
	// pipe is nil between blocks, and until an append has something to send.
	pipe *datatransfer.Pipeline

	// acked and sent are offsets in the block.
	acked, sent int64
	unacked     []*datatransfer.OutPacket
	seqno       int64 // of the next packet
	recoveries  int   // since the last acknowledgement

	// precious says that readers may depend on the block's bytes, after an append or a flush.
	precious   bool
	syncBlocks bool
	// persisted says that the NameNode's journal has the block.
	persisted bool
}

func (c *Client) newStream(abs string, status *hdfspb.FileStatus) *stream {
	return &stream{client: c, path: abs, fileID: status.GetFileId(), blockSize: status.GetBlockSize(), replication: int(status.GetReplication())}
}

// resume takes up a file's last block, which is nil if it is full.
func (s *stream) resume(last *hdfspb.LocatedBlock, newBlock bool) {
	s.precious, s.block = true, last.GetBlock()
	if last != nil && !newBlock {
		s.token, s.targets = last.Token, datatransfer.Targets(last)
		s.acked, s.sent = s.block.GetNumBytes(), s.block.GetNumBytes()
	}
}

// send takes over a packet with data, and starts a block for it if need be.
func (s *stream) send(p *datatransfer.OutPacket) (err error) {
	if s.sent >= s.blockSize {
		err = s.endBlock()
	}
	if err == nil && s.targets == nil {
		err = s.startBlock()
	}
	if err != nil {
		return err
	}
	return s.transmit(p)
}

func (s *stream) transmit(p *datatransfer.OutPacket) error {
	config := &s.client.writing
	if s.pipe == nil {
		if err := s.rebuild(hdfspb.WriteStage_SETUP_APPEND, nil); err != nil {
			return err
		}
	}
	if err := s.drainTo(config.window - 1); err != nil {
		return err
	}
	p.Seqno = s.seqno
	config.packets.Seal(p)
	s.seqno, s.sent, s.unacked = s.seqno+1, max(s.sent, p.End()), append(s.unacked, p)
	return s.mend(s.pipe.Send(p))
}

// drainTo waits until at most n packets are unacknowledged.
func (s *stream) drainTo(n int) error {
	for s.collectAcks(); len(s.unacked) > n; s.collectAcks() {
		if err := s.mend(s.pipe.WaitFor(s.unacked[len(s.unacked)-n-1].Seqno)); err != nil {
			return err
		}
	}
	return nil
}

func (s *stream) collectAcks() {
	n := 0
	for ; s.pipe != nil && n < len(s.unacked) && s.unacked[n].Seqno <= s.pipe.Acked(); n++ {
		s.acked, s.recoveries = max(s.acked, s.unacked[n].End()), 0
		s.unacked[n].Release()
	}
	s.unacked = slices.Delete(s.unacked, 0, n)
}

// signal sends a packet without data, and waits until all are acknowledged.
func (s *stream) signal(last, sync bool) error {
	p := s.client.writing.packets.Get(s.sent, 0, false)
	p.Last, p.Sync = last, sync
	if err := s.transmit(p); err != nil {
		return err
	}
	return s.drainTo(0)
}

// flush waits for the DataNodes. If synced, the last packet has asked them to sync.
func (s *stream) flush(sync, synced bool) (err error) {
	s.precious, s.syncBlocks = true, s.syncBlocks || sync
	if sync && !synced && s.targets != nil {
		err = s.signal(false, true)
	} else {
		err = s.drainTo(0)
	}
	if err != nil || s.persisted && !sync {
		return err
	}
	request := &hdfspb.FsyncRequest{Path: &s.path, ClientName: &s.client.name, FileId: &s.fileID}
	if sync && s.targets != nil {
		request.LastBlockLength = new(s.acked)
	}
	s.persisted = true
	return s.client.callPatiently(s.ctx, "fsync", request, nil)
}

func (s *stream) endBlock() error {
	if s.targets == nil {
		return nil
	}
	// The last packet goes alone, so that a failure then leaves only the closing to redo.
	if err := s.drainTo(0); err != nil {
		return err
	}
	if err := s.signal(true, s.syncBlocks); err != nil {
		return err
	}
	s.closePipe()
	s.block, s.targets = s.blockWith(s.acked), nil
	s.acked, s.sent = 0, 0
	return nil
}

func (s *stream) finish() error {
	if err := s.endBlock(); err != nil {
		return err
	}
	request := &hdfspb.CompleteRequest{Path: &s.path, ClientName: &s.client.name, Last: s.block, FileId: &s.fileID}
	for retries := backoff.Within(s.client.patience); ; {
		var closed hdfspb.BoolResponse
		if err := s.client.callPatiently(s.ctx, "complete", request, &closed); err != nil || closed.GetResult() {
			return err
		}
		if !retries.Wait(s.ctx) {
			return cmp.Or(context.Cause(s.ctx), errNotYet)
		}
	}
}

// blockWith names the current block, with a length.
func (s *stream) blockWith(length int64) *hdfspb.ExtendedBlock {
	return &hdfspb.ExtendedBlock{PoolId: s.block.PoolId, BlockId: s.block.BlockId, GenerationStamp: s.block.GenerationStamp, NumBytes: &length}
}

func (s *stream) openPipe(stage hdfspb.WriteStage, stamp uint64) (err error) {
	op := &hdfspb.WriteBlockOp{
		// DataNodes reserve space by this length.
		Header: s.client.header(s.blockWith(s.blockSize), s.token),
		Stage:  &stage, MinBytesReceived: new(s.acked), MaxBytesReceived: new(s.sent), LatestGenerationStamp: &stamp,
		Checksum: s.client.writing.checksum.Proto(), AllowLazyPersist: &s.lazyPersist,
	}
	pipe, err := s.client.dataNodes.OpenPipeline(s.ctx, s.targets, op, s.seqno-int64(len(s.unacked)))
	if err != nil {
		return err
	}
	s.pipe, s.persisted = pipe, false
	return nil
}

func (s *stream) closePipe() {
	if s.pipe != nil {
		s.pipe.Close()
		s.collectAcks()
		s.pipe = nil
	}
}
