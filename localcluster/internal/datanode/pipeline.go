package datanode

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/gohadoop/gohadoop/internal/datatransfer"
	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

// member is one DataNode of a write pipeline.
type member struct {
	run *run
	*writer
}

// pipeline lists the nodes in the client's order, so that an ack can blame one.
type pipeline []member

func (s *session) writeBlock(op *hdfspb.WriteBlockOp) error {
	block := op.Header.Base.Block
	checksum, err := datatransfer.NewChecksum(op.Checksum.GetType(), op.Checksum.GetBytesPerChecksum())
	if err != nil {
		return s.refuse(block, err)
	}
	first, err := s.node.join(op, checksum)
	if err != nil {
		return s.refuse(block, err)
	}
	defer first.close()
	members := pipeline{{s.run, first}}
	for _, target := range op.Targets {
		peer, r, err := s.reach(target)
		var next *writer
		if err == nil && slices.ContainsFunc(members, func(m member) bool { return m.node == peer }) {
			err = errors.New("a DataNode is in the pipeline twice")
		}
		if err == nil {
			next, err = peer.join(op, checksum)
		}
		if err != nil {
			response := failure(block, err)
			response.FirstBadLink = new(transferAddr(target.Id))
			return errors.Join(err, s.respond(response))
		}
		defer next.close()
		members = append(members, member{r, next})
	}
	response := success()
	response.FirstBadLink = new("")
	if err := s.respond(response); err != nil {
		return err
	}
	return s.receive(members, checksum)
}

// reach finds another node of this cluster. No address from a client is dialled.
func (s *session) reach(target *hdfspb.DatanodeInfo) (*Node, *run, error) {
	peer := s.node.cluster.DataNode(target.Id.GetUuid())
	if peer == nil || peer == s.node {
		return nil, nil, fmt.Errorf("%s is not another DataNode of this cluster", transferAddr(target.Id))
	}
	r := peer.run.Load()
	if r == nil {
		return nil, nil, errStopped
	}
	return peer, r, s.awaitPeer(r)
}

func (s *session) awaitPeer(peer *run) error {
	if peer.resumed.Load() == nil {
		return peer.await(s.run.ctx)
	}
	// The client must hear of the packets before this one, or it blames us.
	if err := s.out.Flush(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(s.run.ctx, s.node.config.PeerTimeout)
	defer cancel()
	return peer.await(ctx)
}

// join opens the node's replica as the stage of the write asks.
func (n *Node) join(op *hdfspb.WriteBlockOp, checksum datatransfer.Checksum) (*writer, error) {
	block := op.Header.Base.Block
	id, stamp := block.GetBlockId(), block.GetGenerationStamp()
	switch op.GetStage() {
	case hdfspb.WriteStage_SETUP_CREATE:
		w, err := n.create(id, stamp, checksum, func(*replica) bool { return false })
		if err == nil && !n.cluster.HasBlock(id) {
			n.Delete(id) // its file was deleted first, so nothing else would
		}
		return w, err
	case hdfspb.WriteStage_SETUP_APPEND:
		// Bytes past the file's end would be taken for the new ones, sent twice.
		if r, _ := n.Replica(id); r.Length > op.GetMinBytesReceived() {
			return nil, fmt.Errorf("the replica has %d bytes, and the append starts at %d", r.Length, op.GetMinBytesReceived())
		}
		fallthrough
	case hdfspb.WriteStage_SETUP_APPEND_RECOVERY, hdfspb.WriteStage_SETUP_STREAMING_RECOVERY, hdfspb.WriteStage_CLOSE_RECOVERY:
		return n.reopen(id, stamp, op.GetLatestGenerationStamp(), op.GetMinBytesReceived())
	}
	return nil, fmt.Errorf("a client cannot start a write at stage %v", op.GetStage())
}

// receive acknowledges each packet once every member has it.
func (s *session) receive(members pipeline, checksum datatransfer.Checksum) error {
	ack := &hdfspb.PipelineAck{Seqno: new(int64), Replies: make([]hdfspb.Status, len(members))}
	for {
		packet, err := s.packets.Read(s.in)
		if err != nil {
			return err
		}
		if err := s.step(); err != nil {
			return err
		}
		*ack.Seqno = packet.Seqno
		if failed, err := s.deliver(members, packet, checksum); err != nil {
			ack.Replies = append(ack.Replies[:failed], hdfspb.Status_ERROR)
			if errors.Is(err, datatransfer.ErrChecksum) {
				ack.Replies[failed] = hdfspb.Status_ERROR_CHECKSUM
			}
			// Closing on unread packets would reset the connection and lose the ack.
			if s.respond(ack) == nil {
				_, _ = io.Copy(io.Discard, s.in)
			}
			return err
		}
		if err := datatransfer.WriteMessage(s.out, ack); err != nil {
			return err
		}
		if packet.Last {
			return errors.Join(errDone, s.out.Flush())
		}
		if s.in.Buffered() == 0 || len(packet.Data) > s.in.Size() {
			if err := s.out.Flush(); err != nil {
				return err
			}
		}
	}
}

// deliver returns, with any error, the index of the member that failed.
func (s *session) deliver(members pipeline, packet datatransfer.Packet, checksum datatransfer.Checksum) (int, error) {
	if err := checksum.Verify(packet.Data, packet.Sums, packet.Offset); err != nil {
		return 0, err
	}
	for i, m := range members {
		err := s.awaitPeer(m.run)
		if err == nil && packet.Seqno != datatransfer.HeartbeatSeqno {
			err = m.write(packet, checksum)
		}
		if err == nil && packet.Sync {
			err = m.content.sync()
		}
		if err != nil {
			return i, err
		}
	}
	return 0, nil
}

// transferBlock copies a block that is being written to the nodes that a client
// is adding to its pipeline.
func (s *session) transferBlock(op *hdfspb.TransferBlockOp) error {
	block := op.Header.Base.Block
	held, ok := s.node.Replica(block.GetBlockId())
	if !ok || held.Stamp < block.GetGenerationStamp() {
		return s.refuse(block, errNoReplica)
	}
	whole := Block{ID: block.GetBlockId(), Stamp: held.Stamp, Length: held.Length}
	for _, target := range op.Targets {
		peer, _, err := s.reach(target)
		if err == nil {
			err = s.node.Copy(whole, peer, whole)
		}
		if err != nil {
			return s.refuse(block, err)
		}
	}
	return s.respond(success())
}
