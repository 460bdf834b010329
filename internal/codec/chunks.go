package codec

import (
	"slices"

	"github.com/klauspost/compress/s2"
	"github.com/pierrec/lz4/v4"
)

// No compressed byte stands for more than these many, so a greater claim is refused unread.
const (
	maxSnappyRatio = 22
	maxLz4Ratio    = 255
)

type snappyChunks struct{}

func (c snappyChunks) with(Options) chunkFormat { return c }

func (snappyChunks) bound(n int) int { return s2.MaxEncodedLen(n) }

func (snappyChunks) encode(dst, src []byte) int { return len(s2.EncodeSnappy(dst, src)) }

func (snappyChunks) length(src []byte) (int, bool) {
	n, err := s2.DecodedLen(src)
	return n, err == nil
}

func (c snappyChunks) appendDecoded(dst, src []byte, limit int) ([]byte, error) {
	n, known := c.length(src)
	if !known || n > limit || n/maxSnappyRatio > len(src) {
		return dst, errBadChunk
	}
	end := len(dst) + n
	dst = slices.Grow(dst, n)
	if _, err := s2.Decode(dst[len(dst):end:end], src); err != nil {
		return dst, errBadChunk
	}
	return dst[:end], nil
}

type lz4Chunks struct {
	highCompression bool
}

var (
	lz4Compressors      pool[lz4.CompressorCCompat]
	lz4ShortCompressors pool[lz4.Compressor]
	lz4HCCompressors    pool[lz4.CompressorHC]
)

func (*lz4Chunks) with(options Options) chunkFormat { return &lz4Chunks{options.Lz4HC} }

func (*lz4Chunks) bound(n int) int { return lz4.CompressBlockBound(n) }

func (c *lz4Chunks) encode(dst, src []byte) (n int) {
	var err error
	switch {
	case c.highCompression:
		compressor := lz4HCCompressors.get()
		compressor.Level = 256 // the search depth of the reference's default
		n, err = compressor.CompressBlock(src, dst)
		lz4HCCompressors.put(compressor)
	case len(src) < 256: // where the reference algorithm spends most of its time clearing a table
		compressor := lz4ShortCompressors.get()
		n, err = compressor.CompressBlock(src, dst)
		lz4ShortCompressors.put(compressor)
	default:
		compressor := lz4Compressors.get()
		n, err = compressor.CompressBlock(src, dst)
		lz4Compressors.put(compressor)
	}
	must(err)
	return n
}

func (*lz4Chunks) length([]byte) (int, bool) { return 0, false }

func (*lz4Chunks) appendDecoded(dst, src []byte, limit int) ([]byte, error) {
	if limit/maxLz4Ratio > len(src) {
		limit = len(src) * maxLz4Ratio
	}
	// The library cannot tell too little room from damage, so it is offered more until the limit.
	for room := min(limit, max(hadoopBuffer, cap(dst)-len(dst))); len(src) > 0; room += min(room, limit-room) {
		dst = slices.Grow(dst, room)
		end := len(dst) + room
		if n, err := lz4.UncompressBlock(src, dst[len(dst):end:end]); err == nil {
			return dst[:len(dst)+n], nil
		}
		if room == limit {
			break
		}
	}
	return dst, errBadChunk
}
