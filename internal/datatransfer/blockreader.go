package datatransfer

import (
	"context"
	"errors"
	"fmt"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

// Encoded ReadStatus messages, each after its length.
var (
	readVerified   = []byte{2, 1 << 3, byte(hdfspb.Status_CHECKSUM_OK)}
	readUnverified = []byte{2, 1 << 3, byte(hdfspb.Status_SUCCESS)}
)

// ReadRequest asks one DataNode for a range of a block, which is not empty.
type ReadRequest struct {
	Node           *hdfspb.DatanodeInfo
	Header         *hdfspb.ClientHeader
	Offset, Length int64
	SkipChecksums  bool
}

// BlockReader reads a range of one replica. It is not safe for concurrent use.
type BlockReader struct {
	dialer   *Dialer
	conn     *conn
	checksum Checksum
	verify   bool
	// The DataNode sends whole chunks, so arrived starts at or before start.
	start, end, arrived int64
}

// ReadBlock starts a read. Its errors, and the reader's, are *NodeError.
func (d *Dialer) ReadBlock(ctx context.Context, r ReadRequest) (*BlockReader, error) {
	op := &hdfspb.ReadBlockOp{Header: r.Header, Offset: &r.Offset, Length: &r.Length, SendChecksums: new(!r.SkipChecksums)}
	c, response, err := d.start(ctx, request{r.Node, OpReadBlock, op, d.config.Timeout, r.Length})
	if err != nil {
		return nil, err
	}
	info := response.ReadInfo
	checksum, err := NewChecksum(info.GetChecksum().GetType(), info.GetChecksum().GetBytesPerChecksum())
	if first := info.GetChunkOffset(); err == nil && (first < 0 || first > r.Offset) {
		err = fmt.Errorf("it offers offset %d for %d", first, r.Offset)
	}
	if err != nil {
		c.close()
		return nil, c.blame(err)
	}
	return &BlockReader{d, c, checksum, !r.SkipChecksums, r.Offset, r.Offset + r.Length, info.GetChunkOffset()}, nil
}

// Remaining returns how many bytes Next has yet to return.
func (r *BlockReader) Remaining() int64 { return max(0, r.end-max(r.start, r.arrived)) }

// Next returns the next bytes, once they have matched their checksums. They are
// valid until Next or Close is called. It must not be called when none remain.
func (r *BlockReader) Next() ([]byte, error) {
	for {
		packet, err := r.conn.packets.Read(r.conn.in)
		switch {
		case err != nil:
		case len(packet.Data) == 0:
			err = errors.New("the replica ends early")
		case packet.Offset != r.arrived:
			err = fmt.Errorf("%w: it is for offset %d, not %d", ErrBadPacket, packet.Offset, r.arrived)
		case r.verify:
			err = r.checksum.Verify(packet.Data, packet.Sums, packet.Offset)
		}
		if err != nil {
			return nil, r.conn.blame(err)
		}
		if r.arrived += int64(len(packet.Data)); r.arrived > r.start {
			return packet.Data[max(0, r.start-packet.Offset) : min(r.end, r.arrived)-packet.Offset], nil
		}
	}
}

// Close ends the read. If all of it has arrived, the connection serves another.
func (r *BlockReader) Close() {
	if r.Remaining() > 0 {
		r.conn.close()
		return
	}
	r.conn.owed = readUnverified
	if r.verify {
		r.conn.owed = readVerified
	}
	r.dialer.keep(r.conn)
}

// BlockChecksum has a DataNode digest the checksums of its replica.
func (d *Dialer) BlockChecksum(ctx context.Context, node *hdfspb.DatanodeInfo, op *hdfspb.BlockChecksumOp) (*hdfspb.BlockChecksum, error) {
	c, response, err := d.start(ctx, request{node, OpBlockChecksum, op, d.config.Timeout, 0})
	if err != nil {
		return nil, err
	}
	c.close()
	if response.BlockChecksum == nil {
		return nil, c.blame(errors.New("it sent no checksum"))
	}
	return response.BlockChecksum, nil
}
