// Package bzip2 takes bzip2 data apart into blocks, and joins blocks into a stream.
//
// Go's bzip2 libraries cannot start at a block or say where one ends, as splits need. They also
// refuse randomised blocks, which Hadoop's Java compressor still writes for repetitive data.
//
// A file is any number of streams. Nothing in a stream is aligned to bytes but its start:
//
//	stream: "BZh" | '1'..'9' | block... | endMarker:48 | stream checksum:32 | padding to a byte
//	block:  blockMarker:48 | checksum:32 | randomised:1 | origin:24 | bytes in use |
//	        tables:3 | selectors:15 | selector... | code lengths... | symbol...
package bzip2

import (
	"errors"
	"io"
	"math/bits"
)

const (
	streamMagic = 'B'<<16 | 'Z'<<8 | 'h'
	blockMarker = 0x314159265359
	endMarker   = 0x177245385090
	markerBits  = 48

	// BlockUnit times the stream's level, 1 to 9, is the most bytes in a block, with runs shortened.
	BlockUnit = 100_000
	maxLevel  = 9
)

// A FormatError reports data that is not valid bzip2.
type FormatError string

func (e FormatError) Error() string { return string(e) }

// A Scanner reads blocks in order. It undoes their entropy coding, which is the only way to find
// where a block ends, and leaves the rest to [Block.Decode], which can run in parallel.
type Scanner struct {
	bits bitReader

	inStream    bool
	blockLimit  int
	checksum    uint32 // of the stream's blocks so far
	sawAllOfIt  bool   // the stream was read from its start, so checksum can be checked
	tables      [maxTables]huffmanTable
	selectors   []uint8
	symbolBytes [256]byte // the move-to-front list
}

// Reset makes s read from the start of a file.
func (s *Scanner) Reset(src io.Reader) {
	if s.bits.buffer == nil {
		s.bits.buffer = make([]byte, 64<<10)
	}
	s.bits = bitReader{src: src, buffer: s.bits.buffer}
	s.inStream = false
}

// Position returns the number of bits read since Reset.
func (s *Scanner) Position() int64 { return s.bits.position() }

// FindBlock moves to the first block marker whose Position is in [from, to), wherever in a stream the
// source began. Compressed data can spell a marker by chance, so only Decode shows that it is one.
func (s *Scanner) FindBlock(from, to int64) (found bool, err error) {
	r := &s.bits
	for at := r.position(); at < to && !r.atEnd(); at++ {
		if r.peek(markerBits) == blockMarker && at >= from {
			s.inStream, s.sawAllOfIt, s.blockLimit = true, false, maxLevel*BlockUnit
			return true, nil
		}
		r.read(1)
	}
	if errors.Is(r.err, io.EOF) {
		return false, nil
	}
	return false, r.err
}

// Next reads the next block into b. It returns io.EOF after the last stream, and
// io.ErrUnexpectedEOF within one.
func (s *Scanner) Next(b *Block) error {
	err := s.next(b)
	if overrun := s.bits.overrun(); overrun != nil {
		return overrun
	}
	return err
}

func (s *Scanner) next(b *Block) error {
	r := &s.bits
	for {
		if !s.inStream {
			if err := s.readStreamHeader(); err != nil {
				return err
			}
		}
		b.Position = r.position()
		marker, checksum := r.read(markerBits), uint32(r.read(32))
		switch {
		case marker == blockMarker:
			s.checksum = bits.RotateLeft32(s.checksum, 1) ^ checksum
			b.checksum = checksum
			return s.readBlock(b)
		case marker != endMarker:
			return FormatError("no block marker where a block should start")
		case s.sawAllOfIt && checksum != s.checksum:
			return FormatError("wrong stream checksum")
		}
		r.read(r.count % 8)
		s.inStream = false
	}
}

func (s *Scanner) readStreamHeader() error {
	r := &s.bits
	if r.atEnd() {
		return r.err
	}
	magic, level := r.read(24), int(r.read(8))-'0'
	if magic != streamMagic || level < 1 || level > maxLevel {
		return FormatError("no bzip2 header where a stream should start")
	}
	s.inStream, s.sawAllOfIt = true, true
	s.blockLimit, s.checksum = level*BlockUnit, 0
	return nil
}
