package codec

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/klauspost/compress/zstd"
)

const (
	defaultZstdLevel  = 3 // Hadoop's
	maxZstdLevel      = 22
	zstdWindow        = 1 << 20
	maxZstdGoroutines = 8 // of a writer, where each holds about 20 MiB
	// maxZstdWindow is the most history that a frame may ask for, as in the reference decoder.
	maxZstdWindow = 128 << 20
	maxZstdRatio  = 32 << 10 // a block of 4 bytes can stand for 128 KiB
	zstdOvershoot = 64       // spare room lets the decoder copy in whole words
)

type zstdFormat struct {
	level    int
	encoders pool[zstdEncoder]
	decoders pool[zstdDecoder]
}

type zstdEncoder struct{ *zstd.Encoder }

type zstdDecoder struct{ *zstd.Decoder }

func (*zstdFormat) with(options Options) (format, error) {
	if options.ZstdLevel > maxZstdLevel {
		return nil, fmt.Errorf("io.compression.codec.zstd.level is %d, but must be at most %d", options.ZstdLevel, maxZstdLevel)
	}
	return &zstdFormat{level: cmp.Or(options.ZstdLevel, defaultZstdLevel)}, nil
}

// newEncoder makes an encoder of single frames, as Hadoop writes them.
func (f *zstdFormat) newEncoder(dst io.Writer, goroutines int) *zstd.Encoder {
	encoder, err := zstd.NewWriter(dst,
		zstd.WithEncoderLevel(zstd.EncoderLevelFromZstd(f.level)),
		zstd.WithWindowSize(zstdWindow),
		zstd.WithZeroFrames(true),
		zstd.WithEncoderConcurrency(min(goroutines, maxZstdGoroutines)),
		zstd.WithConcurrentBlocks(goroutines > 1))
	must(err)
	return encoder
}

// newZstdDecoder makes a decoder that starts no goroutine, and so needs no Close.
func newZstdDecoder(src io.Reader) *zstd.Decoder {
	decoder, err := zstd.NewReader(src,
		zstd.WithDecoderConcurrency(1),
		zstd.WithDecoderMaxWindow(maxZstdWindow),
		zstd.WithDecodeAllCapLimit(true))
	must(err)
	return decoder
}

func (f *zstdFormat) compress(dst, src []byte) []byte {
	e := f.encoders.get()
	defer f.encoders.put(e)
	if e.Encoder == nil {
		e.Encoder = f.newEncoder(nil, 1)
	}
	return e.EncodeAll(src, dst)
}

func (f *zstdFormat) decompress(dst, src []byte, limit int) ([]byte, error) {
	d := f.decoders.get()
	defer f.decoders.put(d)
	if d.Decoder == nil {
		d.Decoder = newZstdDecoder(nil)
	}
	room := cap(dst) - len(dst)
	if room < len(src) {
		room = 4 * len(src)
	}
	var header zstd.Header
	if header.Decode(src) == nil && header.HasFCS {
		if header.FrameContentSize/maxZstdRatio > uint64(len(src)) {
			return dst, errors.New("a frame claims more than it can hold")
		} else if header.FrameContentSize > uint64(limit) {
			return dst, ErrTooLarge
		}
		if size := int(header.FrameContentSize); room < size {
			room = size + zstdOvershoot
		}
	}
	// The decoder stays within the room that it is given, but Hadoop's frames do not state their
	// size. A failure with less than a block of room left may be for want of more.
	const blockRoom = 128<<10 + zstdOvershoot
	maxRoom := min(limit, math.MaxInt-blockRoom) + blockRoom
	for room = min(room, maxRoom); ; room += min(room+blockRoom, maxRoom-room) {
		dst = slices.Grow(dst, room)
		out, err := d.DecodeAll(src, dst[len(dst):len(dst):len(dst)+room])
		cramped := err != nil && (room-len(out) < blockRoom || errors.Is(err, zstd.ErrDecoderSizeExceeded))
		switch {
		case len(out) > limit, cramped && (room == maxRoom || (room-blockRoom)/maxZstdRatio > len(src)):
			return dst, ErrTooLarge
		case !cramped:
			return append(dst, out...), zstdError(err) // out is already in place
		}
	}
}

func zstdError(err error) error {
	if errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded) {
		return fmt.Errorf("a frame is damaged, or needs a window of more than %d MiB", maxZstdWindow>>20)
	}
	return err
}

func (*zstdFormat) newReader(src *bufio.Reader, goroutines int) io.ReadCloser {
	return readAhead(&zstdReader{src: src}, goroutines)
}

// A zstdReader differs from the library's in that no data at all is not a valid stream.
type zstdReader struct {
	src     *bufio.Reader
	decoder *zstd.Decoder
}

func (r *zstdReader) Read(p []byte) (int, error) {
	if r.decoder == nil {
		if _, err := r.src.Peek(1); err != nil {
			return 0, io.ErrUnexpectedEOF
		}
		r.decoder = newZstdDecoder(r.src)
	}
	n, err := r.decoder.Read(p)
	return n, zstdError(err)
}

func (*zstdFormat) readerMemory(goroutines int) int { return 4<<20 + readAheadMemory(goroutines) }

func (f *zstdFormat) newWriter(dst io.Writer, goroutines int) io.WriteCloser {
	return f.newEncoder(dst, goroutines)
}

func (f *zstdFormat) writerMemory(goroutines int) int {
	encoder := 5 << 20
	switch zstd.EncoderLevelFromZstd(f.level) {
	case zstd.SpeedBetterCompression:
		encoder = 8 << 20
	case zstd.SpeedBestCompression:
		encoder = 40 << 20
	}
	if goroutines == 1 {
		return encoder
	}
	return (min(goroutines, maxZstdGoroutines) + 1) * (encoder + 16*zstdWindow)
}
