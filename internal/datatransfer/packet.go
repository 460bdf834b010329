package datatransfer

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

// A packet on the wire, with big-endian lengths:
//
//	payload length (4) | header length (2) | PacketHeader | sums | data
//
// The payload length counts its own four bytes, the sums and the data, but not
// the header.
const (
	payloadLengthSize = 4
	lengthsSize       = payloadLengthSize + 2

	// MaxPacketSize is Hadoop's limit on a packet.
	MaxPacketSize = 16 << 20
	// HeartbeatSeqno marks an empty packet that keeps an idle pipeline open.
	HeartbeatSeqno = -1
)

// ErrBadPacket is wrapped by the error for bytes that are no packet.
var ErrBadPacket = errors.New("malformed packet")

// Header describes a packet.
type Header struct {
	Offset int64 // of the data, in the block
	Seqno  int64
	Last   bool // the packet ends the transfer
	Sync   bool // the DataNode must put the block on disk before it acknowledges
}

// Append appends all of a packet that comes before its sums.
func (h Header) Append(dst []byte, sumsLength, dataLength int) []byte {
	dst = binary.BigEndian.AppendUint32(dst, uint32(payloadLengthSize+sumsLength+dataLength))
	dst = append(dst, 0, 0)
	start := len(dst)
	// This is hdfspb.PacketHeader, without the allocations of building one.
	dst = protowire.AppendFixed64(protowire.AppendTag(dst, 1, protowire.Fixed64Type), uint64(h.Offset))
	dst = protowire.AppendFixed64(protowire.AppendTag(dst, 2, protowire.Fixed64Type), uint64(h.Seqno))
	dst = protowire.AppendVarint(protowire.AppendTag(dst, 3, protowire.VarintType), protowire.EncodeBool(h.Last))
	dst = protowire.AppendFixed32(protowire.AppendTag(dst, 4, protowire.Fixed32Type), uint32(dataLength))
	if h.Sync {
		dst = protowire.AppendVarint(protowire.AppendTag(dst, 5, protowire.VarintType), 1)
	}
	binary.BigEndian.PutUint16(dst[start-2:], uint16(len(dst)-start))
	return dst
}

// Packet is a run of a block's bytes, with their sums.
type Packet struct {
	Header
	Sums, Data []byte
}

// PacketReader reads packets into a buffer that it reuses, and which grows with
// the bytes that arrive, never with the length that a peer claims. The zero
// value is ready for use.
type PacketReader struct {
	lengths [lengthsSize]byte
	body    io.LimitedReader
	buf     bytes.Buffer
	header  hdfspb.PacketHeader
}

// Read returns a packet whose bytes are valid until the next call, and have not
// been verified. It returns io.EOF only between packets, and
// io.ErrUnexpectedEOF within one.
func (p *PacketReader) Read(r io.Reader) (Packet, error) {
	if _, err := io.ReadFull(r, p.lengths[:]); err != nil {
		return Packet{}, err
	}
	payload := int64(binary.BigEndian.Uint32(p.lengths[:])) - payloadLengthSize
	headerLength := int64(binary.BigEndian.Uint16(p.lengths[payloadLengthSize:]))
	if payload < 0 || headerLength+payload > MaxPacketSize {
		return Packet{}, fmt.Errorf("%w: its payload is %d bytes, and the limit is %d", ErrBadPacket, payload, MaxPacketSize)
	}

	p.buf.Reset()
	p.body = io.LimitedReader{R: r, N: headerLength + payload}
	_, err := p.buf.ReadFrom(&p.body)
	p.body.R = nil
	if err != nil {
		return Packet{}, err
	}
	if p.body.N > 0 {
		return Packet{}, io.ErrUnexpectedEOF
	}

	if err := proto.Unmarshal(p.buf.Next(int(headerLength)), &p.header); err != nil {
		return Packet{}, fmt.Errorf("%w: %w", ErrBadPacket, err)
	}
	dataLength := int64(p.header.GetDataLength())
	if dataLength < 0 || dataLength > payload || p.header.GetOffset() < 0 {
		return Packet{}, fmt.Errorf("%w: %d bytes at offset %d, in a payload of %d", ErrBadPacket, dataLength, p.header.GetOffset(), payload)
	}
	return Packet{
		Header: Header{Offset: p.header.GetOffset(), Seqno: p.header.GetSeqno(), Last: p.header.GetLast(), Sync: p.header.GetSync()},
		Sums:   p.buf.Next(int(payload - dataLength)),
		Data:   p.buf.Bytes(),
	}, nil
}
