package codec

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
)

// blockFormat is the framing that Hadoop puts round snappy and LZ4. It has no header, checksum or
// end marker. Lengths are big-endian.
//
//	stream: block...
//	block:  decompressed length:4 | chunk...    as many chunks as make up that length; none if it is 0
//	chunk:  compressed length:4 | compressed bytes
type blockFormat struct{ chunks chunkFormat }

// A chunkFormat compresses the bytes of one chunk.
type chunkFormat interface {
	with(Options) chunkFormat
	// bound returns the room that encode needs for n bytes.
	bound(n int) int
	encode(dst, src []byte) (n int)
	// length returns the decompressed length of src, if it can be told without decoding.
	length(src []byte) (n int, known bool)
	// appendDecoded appends no more than limit bytes, and allocates no more than src can fill.
	appendDecoded(dst, src []byte, limit int) ([]byte, error)
}

const (
	// chunkSize is what a written chunk holds. Hadoop cannot read a chunk that is over hadoopBuffer,
	// compressed or not.
	chunkSize    = 192 << 10
	hadoopBuffer = 256 << 10
	// maxChunk bounds chunks from a writer whose buffer was set larger.
	maxChunk = 64 << 20
	maxBlock = 1 << 30 // when writing; Java's lengths are signed
)

var (
	errFraming  = errors.New("the lengths do not fit Hadoop's block framing")
	errBadChunk = errors.New("a chunk is damaged, or longer than its block")
)

func (f *blockFormat) with(options Options) (format, error) {
	return &blockFormat{f.chunks.with(options)}, nil
}

func (f *blockFormat) compress(dst, src []byte) []byte {
	if len(src) == 0 {
		return append(dst, 0, 0, 0, 0)
	}
	for block := range slices.Chunk(src, maxBlock) {
		dst = binary.BigEndian.AppendUint32(dst, uint32(len(block)))
		for chunk := range slices.Chunk(block, chunkSize) {
			at, room := len(dst), 4+f.chunks.bound(len(chunk))
			dst = slices.Grow(dst, room)
			n := f.chunks.encode(dst[at+4:at+room], chunk)
			dst = binary.BigEndian.AppendUint32(dst, uint32(n))[:at+4+n]
		}
	}
	return dst
}

func (f *blockFormat) decompress(dst, src []byte, limit int) ([]byte, error) {
	owed := 0 // by the current block
	for len(src) > 0 || owed > 0 {
		if len(src) < 4 {
			return dst, io.ErrUnexpectedEOF
		}
		word := binary.BigEndian.Uint32(src)
		src = src[4:]
		switch {
		case word > math.MaxInt32:
			return dst, errFraming
		case owed == 0 && int(word) > limit:
			return dst, ErrTooLarge
		case owed == 0:
			owed = int(word)
			limit -= owed
		case int(word) > len(src):
			return dst, io.ErrUnexpectedEOF
		default:
			out, err := f.chunks.appendDecoded(dst, src[:word], owed)
			if err != nil {
				return dst, err
			}
			owed -= len(out) - len(dst)
			dst, src = out, src[word:]
		}
	}
	return dst, nil
}

func (f *blockFormat) newReader(src *bufio.Reader, goroutines int) io.ReadCloser {
	if _, serial := f.chunks.(*lz4Chunks); serial {
		goroutines = 1 // handing a chunk to another core costs more than decoding it
	}
	stream := &chunkStream{src: src, format: f.chunks}
	return newPipeline(goroutines, func() *chunkStage { return &chunkStage{stream: stream} })
}

func (*blockFormat) readerMemory(goroutines int) int { return stagesFor(goroutines) * 3 * hadoopBuffer }

// A chunkStream takes chunks out of their framing.
type chunkStream struct {
	src    *bufio.Reader
	format chunkFormat
	owed   int // decompressed bytes that the current block still has to give
	word   [4]byte
}

func (s *chunkStream) readLength() (int, error) {
	if _, err := io.ReadFull(s.src, s.word[:]); err == io.EOF && s.owed > 0 {
		return 0, io.ErrUnexpectedEOF
	} else if err != nil {
		return 0, err
	}
	length := int32(binary.BigEndian.Uint32(s.word[:]))
	if length < 0 {
		return 0, errFraming
	}
	return int(length), nil
}

// readChunk replaces the contents of dst with the next chunk.
func (s *chunkStream) readChunk(dst []byte) (_ []byte, err error) {
	// Hadoop stops at an empty block, and so loses the rest of concatenated files.
	for s.owed == 0 {
		if s.owed, err = s.readLength(); err != nil {
			return dst, err
		}
	}
	length, err := s.readLength()
	if err != nil {
		return dst, err
	}
	if length > maxChunk {
		return dst, fmt.Errorf("%w: a chunk claims %d bytes, and the limit is %d", errFraming, length, maxChunk)
	}
	// The buffer grows only as the data arrives.
	for dst = dst[:0]; len(dst) < length; {
		step := min(length-len(dst), max(len(dst), hadoopBuffer))
		dst = slices.Grow(dst, step)[:len(dst)+step]
		if _, err := io.ReadFull(s.src, dst[len(dst)-step:]); err != nil {
			return dst, io.ErrUnexpectedEOF // the reader reports a failure of the source itself
		}
	}
	return dst, nil
}

type chunkStage struct {
	stream              *chunkStream
	compressed, decoded []byte
	limit               int
	pending             bool // decoded is yet to be made
	bytes.Reader
}

func (s *chunkStage) fill() (err error) {
	if s.compressed, err = s.stream.readChunk(s.compressed); err != nil {
		return err
	}
	// What follows a chunk depends on its decompressed length. For LZ4 only decoding tells that.
	s.limit, s.pending = min(s.stream.owed, maxChunk), true
	length, known := s.stream.format.length(s.compressed)
	if !known || length > s.limit {
		if err := s.decode(); err != nil {
			return err
		}
		length = len(s.decoded)
	}
	s.stream.owed -= length
	return nil
}

func (s *chunkStage) decode() (err error) {
	if s.pending {
		s.pending = false
		s.decoded, err = s.stream.format.appendDecoded(s.decoded[:0], s.compressed, s.limit)
		s.Reset(s.decoded)
	}
	return err
}

func (f *blockFormat) newWriter(dst io.Writer, goroutines int) io.WriteCloser {
	return newPieceWriter(dst, &blockEncoder{format: f}, chunkSize, goroutines)
}

func (*blockFormat) writerMemory(goroutines int) int { return stagesFor(goroutines) * 3 * hadoopBuffer }

// A blockEncoder writes each piece as a block of one chunk.
type blockEncoder struct {
	format   *blockFormat
	hasBlock bool
}

func (e *blockEncoder) encode(p *piece) { p.encoded = e.format.compress(p.encoded[:0], p.raw) }

func (*blockEncoder) header() []byte { return nil }

func (e *blockEncoder) join(p *piece) []byte {
	e.hasBlock = true
	return p.encoded
}

func (e *blockEncoder) trailer() []byte {
	if e.hasBlock {
		return nil
	}
	return e.format.compress(nil, nil)
}
