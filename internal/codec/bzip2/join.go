package bzip2

import (
	"encoding/binary"
	"math/bits"
)

// A Joiner makes one stream of the blocks of many, so that they can be compressed in parallel.
// Streams that merely follow each other would be valid too, but Hadoop 2.6 fails after the first.
type Joiner struct {
	bits     uint64 // at the low end, count bits that are not yet appended
	count    uint
	checksum uint32
}

// AppendHeader starts the stream.
func AppendHeader(dst []byte, level int) []byte {
	return append(dst, 'B', 'Z', 'h', byte('0'+level))
}

// AppendBlocks appends the blocks of a valid stream that has the given number of them, at least one.
func (j *Joiner) AppendBlocks(dst, stream []byte, blocks int) []byte {
	const headerSize, trailerSize = 4, 10
	// The end marker and checksum are followed by up to 7 bits of padding.
	high := binary.BigEndian.Uint64(stream[len(stream)-16:])
	low := binary.BigEndian.Uint64(stream[len(stream)-8:])
	var padding uint
	for padding < 7 && (high<<(32-padding)|low>>(32+padding))&(1<<markerBits-1) != endMarker {
		padding++
	}
	j.checksum = bits.RotateLeft32(j.checksum, blocks) ^ uint32(low>>padding)

	body := stream[headerSize : len(stream)-trailerSize]
	for _, b := range body[:len(body)-1] {
		dst = j.appendBits(dst, uint64(b), 8)
	}
	return j.appendBits(dst, uint64(body[len(body)-1])>>padding, 8-padding)
}

// AppendTrailer ends the stream.
func (j *Joiner) AppendTrailer(dst []byte) []byte {
	dst = j.appendBits(dst, endMarker, markerBits)
	dst = j.appendBits(dst, uint64(j.checksum), 32)
	return j.appendBits(dst, 0, (8-j.count)%8)
}

func (j *Joiner) appendBits(dst []byte, value uint64, n uint) []byte {
	j.bits = j.bits<<n | value
	for j.count += n; j.count >= 8; j.count -= 8 {
		dst = append(dst, byte(j.bits>>(j.count-8)))
	}
	return dst
}
