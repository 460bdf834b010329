package codec

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash"
	"hash/adler32"
	"hash/crc32"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
)

const (
	// defaultDeflateLevel is the fastest whose output is safely within a tenth of zlib's default.
	defaultDeflateLevel = 5
	deflatePieceSize    = 256 << 10
)

// A wrapper is what stands round deflate data: a header, and a trailer with a checksum.
type wrapper int

const (
	zlibWrapper wrapper = iota // RFC 1950
	gzipWrapper                // RFC 1952
)

func (w wrapper) header() string {
	if w == gzipWrapper {
		return "\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"
	}
	return "\x78\x9c"
}

func (w wrapper) newChecksum() hash.Hash32 {
	if w == gzipWrapper {
		return crc32.NewIEEE()
	}
	return adler32.New()
}

func (w wrapper) checksum(data []byte) uint32 {
	if w == gzipWrapper {
		return crc32.ChecksumIEEE(data)
	}
	return adler32.Checksum(data)
}

func (w wrapper) appendTrailer(dst []byte, checksum, size uint32) []byte {
	if w == gzipWrapper {
		return binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(dst, checksum), size)
	}
	return binary.BigEndian.AppendUint32(dst, checksum)
}

type deflateFormat struct {
	wrapper   wrapper
	level     int
	deflaters pool[deflater]
	inflaters pool[inflater]
}

type deflater struct {
	out    appender
	writer *flate.Writer
}

type inflater struct {
	in      bytes.Reader
	members memberReader
}

func newDeflate(w wrapper, level int) *deflateFormat { return &deflateFormat{wrapper: w, level: level} }

func (f *deflateFormat) with(options Options) (format, error) {
	name := strings.ToUpper(options.ZlibLevel)
	if name == "" || name == "DEFAULT_COMPRESSION" || name == "-1" {
		return newDeflate(f.wrapper, defaultDeflateLevel), nil
	}
	names := []string{"NO_COMPRESSION", "BEST_SPEED", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "BEST_COMPRESSION"}
	for level := range names {
		if name == names[level] || name == strconv.Itoa(level) {
			return newDeflate(f.wrapper, level), nil
		}
	}
	return nil, fmt.Errorf("zlib.compress.level is %q, but must be DEFAULT_COMPRESSION or one of %s", options.ZlibLevel, strings.Join(names, ", "))
}

func (f *deflateFormat) compress(dst, src []byte) []byte {
	dst = append(dst, f.wrapper.header()...)
	if len(src) < shortRecord && f.level != flate.NoCompression {
		dst = f.deflateShort(dst, src)
	} else {
		dst = f.deflate(dst, src, (*flate.Writer).Close)
	}
	return f.wrapper.appendTrailer(dst, f.wrapper.checksum(src), uint32(len(src)))
}

// deflate appends raw deflate data, which end either closes or brings to a byte boundary.
func (f *deflateFormat) deflate(dst, src []byte, end func(*flate.Writer) error) []byte {
	d := f.deflaters.get()
	defer f.deflaters.put(d)
	var err error
	if d.writer == nil {
		d.writer, err = flate.NewWriter(&d.out, f.level)
		must(err)
	}
	d.out.data = dst
	d.writer.Reset(&d.out)
	_, err = d.writer.Write(src)
	must(err)
	must(end(d.writer))
	return d.out.take()
}

func (f *deflateFormat) decompress(dst, src []byte, limit int) ([]byte, error) {
	state := f.inflaters.get()
	defer f.inflaters.put(state)
	state.in.Reset(src)
	defer state.in.Reset(nil)
	state.members.reset(&state.in, f.wrapper)
	return appendAll(dst, &state.members, limit)
}

func (f *deflateFormat) newReader(src *bufio.Reader, goroutines int) io.ReadCloser {
	members := new(memberReader)
	members.reset(src, f.wrapper)
	return readAhead(members, goroutines)
}

func (*deflateFormat) readerMemory(goroutines int) int { return 128<<10 + readAheadMemory(goroutines) }

// A memberReader reads one or more zlib or gzip streams that follow each other.
type memberReader struct {
	src     byteSource
	wrapper wrapper
	gzip    gzip.Reader
	zlib    io.ReadCloser
	member  io.Reader // nil between members
	started bool
}

// A byteSource lets the library read exactly to the end of a member.
type byteSource interface {
	io.Reader
	io.ByteScanner
}

func (r *memberReader) reset(src byteSource, w wrapper) {
	r.src, r.wrapper, r.member, r.started = src, w, nil, false
}

func (r *memberReader) Read(p []byte) (int, error) {
	for {
		if r.member == nil {
			if err := r.openMember(); err != nil {
				return 0, err
			}
		}
		n, err := r.member.Read(p)
		if err != io.EOF {
			return n, err
		}
		if r.member = nil; n > 0 {
			return n, nil
		}
	}
}

func (r *memberReader) openMember() (err error) {
	if r.started {
		if _, err := r.src.ReadByte(); err != nil {
			return err
		}
		must(r.src.UnreadByte())
	}
	if r.wrapper == gzipWrapper {
		err = r.gzip.Reset(r.src)
		r.gzip.Multistream(false)
		r.member = &r.gzip
	} else {
		if resetter, ok := r.zlib.(zlib.Resetter); ok {
			err = resetter.Reset(r.src, nil)
		} else {
			r.zlib, err = zlib.NewReader(r.src)
		}
		r.member = r.zlib
	}
	badHeader := errors.Is(err, gzip.ErrHeader) || errors.Is(err, zlib.ErrHeader)
	switch {
	case errors.Is(err, io.EOF):
		return io.ErrUnexpectedEOF
	case badHeader && r.started:
		return errors.New("other data follows the end of the compressed data")
	case badHeader && r.wrapper == zlibWrapper:
		return errors.New("no zlib header; if this is raw deflate data, Hadoop does not read it either")
	}
	r.started = true
	return err
}

func (f *deflateFormat) newWriter(dst io.Writer, goroutines int) io.WriteCloser {
	return newPieceWriter(dst, &deflateEncoder{format: f, checksum: f.wrapper.newChecksum()}, deflatePieceSize, goroutines)
}

func (*deflateFormat) writerMemory(goroutines int) int { return stagesFor(goroutines) * (2 << 20) }

// A deflateEncoder writes one member, whose pieces each end on a byte boundary.
type deflateEncoder struct {
	format   *deflateFormat
	checksum hash.Hash32
	size     uint32
}

func (e *deflateEncoder) encode(p *piece) {
	p.encoded = e.format.deflate(slices.Grow(p.encoded[:0], len(p.raw)/2), p.raw, (*flate.Writer).Flush)
}

func (e *deflateEncoder) header() []byte { return []byte(e.format.wrapper.header()) }

func (e *deflateEncoder) join(p *piece) []byte {
	e.checksum.Write(p.raw)
	e.size += uint32(len(p.raw))
	return p.encoded
}

func (e *deflateEncoder) trailer() []byte {
	return e.format.wrapper.appendTrailer(appendFixedBlock(nil, nil), e.checksum.Sum32(), e.size)
}
