package datanode

import (
	"crypto/md5"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/gohadoop/gohadoop/internal/datatransfer"
	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

// readBlock sends whole chunks with their stored sums; the client verifies them.
func (s *session) readBlock(op *hdfspb.ReadBlockOp) error {
	block := op.Header.Base.Block
	in, err := s.node.openReader(block.GetBlockId(), block.GetGenerationStamp())
	if err != nil {
		return s.refuse(block, err)
	}
	defer in.close()
	offset, length := op.GetOffset(), op.GetLength()
	if length < 0 {
		length = in.length - offset
	}
	if offset < 0 || offset > in.length || length > in.length-offset {
		return s.refuse(block, fmt.Errorf("offset %d and length %d do not fit a replica of %d bytes", offset, length, in.length))
	}
	if err := in.limit(max(block.GetNumBytes(), offset+length)); err != nil {
		return s.refuse(block, err)
	}
	end := in.chunkEnd(offset + length)
	offset -= offset % int64(in.kind.ChunkSize)

	response := success()
	response.ReadInfo = &hdfspb.ReadChecksumInfo{Checksum: in.kind.Proto(), ChunkOffset: new(offset)}
	// The response rides with the first packet, which saves a small read a write.
	head, err := datatransfer.AppendMessage(s.head[:0], response)
	if err != nil {
		return err
	}
	header := datatransfer.Header{Offset: offset}
	for header.Offset < end {
		n := min(in.step(), end-header.Offset)
		head = header.Append(head, int(in.kind.SumsLength(n)), int(n))
		if head, err = in.appendSums(head, header.Offset, n); err != nil {
			return err
		}
		if err := in.send(s.conn, head, header.Offset, n); err != nil {
			return err
		}
		head, header.Offset, header.Seqno = head[:0], header.Offset+n, header.Seqno+1
		if err := s.step(); err != nil {
			return err
		}
	}
	header.Last = true
	s.head = header.Append(head, 0, 0)
	if _, err := s.conn.Write(s.head); err != nil {
		return err
	}
	return datatransfer.ReadMessage(s.in, new(hdfspb.ReadStatus))
}

func (s *session) blockChecksum(op *hdfspb.BlockChecksumOp) error {
	block := op.Header.Block
	in, err := s.node.openReader(block.GetBlockId(), block.GetGenerationStamp())
	if err != nil {
		return s.refuse(block, err)
	}
	defer in.close()

	var digest []byte
	switch err = in.limit(max(0, block.GetNumBytes())); {
	case err != nil:
	case op.Options.GetType() == hdfspb.BlockChecksumType_MD5CRC:
		digest, err = in.md5OfSums()
	case op.Options.GetStripeLength() == 0:
		digest, err = in.wholeCRC()
	default:
		err = errors.New("checksums of stripes are not supported")
	}
	if err != nil {
		return s.refuse(block, err)
	}
	response := success()
	response.BlockChecksum = &hdfspb.BlockChecksum{
		BytesPerCrc:  new(uint32(in.kind.ChunkSize)),
		CrcsPerBlock: new(in.kind.SumsLength(in.length) / datatransfer.SumSize),
		Digest:       digest,
		CrcType:      in.kind.Type.Enum(),
		Options:      op.Options,
	}
	return s.respond(response)
}

func (in *reader) md5OfSums() ([]byte, error) {
	sums, err := in.appendSums(nil, 0, in.length)
	return new(md5.Sum(sums))[:], err
}

// wholeCRC returns what Hadoop composes from the chunks' sums: one CRC of all
// the data.
func (in *reader) wholeCRC() ([]byte, error) {
	var crc uint32
	err := in.scan(0, in.length, func(p datatransfer.Packet) error {
		crc = in.kind.Update(crc, p.Data)
		return nil
	})
	return binary.BigEndian.AppendUint32(nil, crc), err
}
