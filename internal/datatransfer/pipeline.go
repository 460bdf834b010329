package datatransfer

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

var heartbeatPacket = Header{Seqno: HeartbeatSeqno}.Append(nil, 0, 0)

// Pipeline is a chain of DataNodes that is receiving a block. One goroutine at a
// time may use it. Its errors are *NodeError, and name the node to leave out.
type Pipeline struct {
	conn    *conn
	targets []Target

	writeMu   sync.Mutex
	heartbeat *time.Timer
	closing   bool // the last packet is out, and the DataNodes read no more

	acked    atomic.Int64
	progress chan struct{}
	ended    chan struct{}
	err      error // why it ended
}

// OpenPipeline sends op, to which it adds the targets. The first packet will be number seqno.
func (d *Dialer) OpenPipeline(ctx context.Context, targets []Target, op *hdfspb.WriteBlockOp, seqno int64) (*Pipeline, error) {
	first := targets[0]
	op.PipelineSize, op.StorageType, op.StorageId = new(uint32(len(targets))), &first.StorageType, &first.StorageID
	op.Targets, op.TargetStorageTypes, op.TargetStorageIds = Columns(targets[1:])
	timeout := d.config.Timeout + time.Duration(len(targets))*d.config.TimeoutStep
	c, response, err := d.start(ctx, request{first.Node, OpWriteBlock, op, timeout, 0})
	if err != nil {
		if i := slices.IndexFunc(targets, func(t Target) bool { return Addr(t.Node) == response.GetFirstBadLink() }); i > 0 {
			err = &NodeError{targets[i].Node, errors.New("the DataNode before it could not start the write there")}
		}
		return nil, err
	}
	p := &Pipeline{conn: c, targets: slices.Clone(targets), progress: make(chan struct{}, 1), ended: make(chan struct{})}
	p.acked.Store(seqno - 1)
	// The DataNodes' own timeout is a minute by default, whatever ours is.
	p.keepAlive(min(d.config.Timeout, time.Minute) / 3)
	go func() {
		p.err = p.readAcks()
		c.close() // ends a Send that is blocked
		p.heartbeat.Stop()
		close(p.ended)
	}()
	return p, nil
}

// keepAlive sends heartbeats. They matter also while the client waits for a silent
// node, since the healthy ones would otherwise hang up first, and get the blame.
func (p *Pipeline) keepAlive(interval time.Duration) {
	p.writeMu.Lock()
	defer p.writeMu.Unlock()
	p.heartbeat = time.AfterFunc(interval, func() {
		p.writeMu.Lock()
		defer p.writeMu.Unlock()
		if p.closing {
			return
		}
		if _, err := p.conn.socket.Write(heartbeatPacket); err == nil {
			p.heartbeat.Reset(interval)
		}
	})
}

func (p *Pipeline) readAcks() *NodeError {
	for ack := new(hdfspb.PipelineAck); ; {
		if err := ReadMessage(p.conn.in, ack); err != nil {
			return p.conn.blame(err)
		}
		for i, status := range slices.Backward(ack.Replies) {
			if status != hdfspb.Status_SUCCESS {
				return &NodeError{p.targets[min(i, len(p.targets)-1)].Node, &StatusError{Status: status}}
			}
		}
		if ack.GetSeqno() == HeartbeatSeqno {
			continue
		}
		if want := p.acked.Load() + 1; ack.GetSeqno() != want || len(ack.Replies) != len(p.targets) {
			return p.conn.blame(fmt.Errorf("it acknowledged packet %d for %d DataNodes, not %d for %d", ack.GetSeqno(), len(ack.Replies), want, len(p.targets)))
		}
		p.acked.Add(1)
		select {
		case p.progress <- struct{}{}:
		default:
		}
	}
}

// Send sends a sealed packet.
func (p *Pipeline) Send(packet *OutPacket) error {
	p.writeMu.Lock()
	defer p.writeMu.Unlock()
	p.closing = packet.Last
	if _, err := p.conn.socket.Write(packet.wire); err != nil {
		<-p.ended // an acknowledgement may yet tell which node is at fault
		return p.err
	}
	return nil
}

// Acked returns the number of the last packet that every node has received.
func (p *Pipeline) Acked() int64 { return p.acked.Load() }

// WaitFor waits until a packet is acknowledged.
func (p *Pipeline) WaitFor(seqno int64) error {
	for p.Acked() < seqno {
		select {
		case <-p.progress:
		case <-p.ended:
			if p.Acked() < seqno {
				return p.err
			}
		}
	}
	return nil
}

// Close drops the connection. Acked does not change afterwards.
func (p *Pipeline) Close() {
	p.conn.interrupt()
	<-p.ended
}

// TransferBlock has source copy its replica of a block that is being written.
func (d *Dialer) TransferBlock(ctx context.Context, header *hdfspb.ClientHeader, source, target Target) error {
	op := &hdfspb.TransferBlockOp{Header: header}
	op.Targets, op.TargetStorageTypes, op.TargetStorageIds = Columns([]Target{target})
	// The source says nothing until it is done, so allow for a slow disk.
	const slowestBytesPerSecond = 2 << 20
	timeout := d.config.Timeout + 2*d.config.TimeoutStep + time.Duration(header.Base.Block.GetNumBytes()/slowestBytesPerSecond)*time.Second
	c, _, err := d.start(ctx, request{source.Node, OpTransferBlock, op, timeout, 0})
	if err == nil {
		c.close()
	}
	return err
}
