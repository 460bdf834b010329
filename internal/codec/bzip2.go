package codec

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	dsnet "github.com/dsnet/compress/bzip2"

	"github.com/gohadoop/gohadoop/internal/codec/bzip2"
)

const maxBzip2Level = 9

type bzip2Format struct {
	level         int
	compressors   pool[bzip2Compressor]
	decompressors pool[bzip2Decompressor]
}

type bzip2Compressor struct {
	out    appender
	writer *dsnet.Writer
}

type bzip2Decompressor struct {
	in      bytes.Reader
	scanner bzip2.Scanner
	block   bzip2.Block
}

func (*bzip2Format) with(options Options) (format, error) {
	if options.Bzip2BlockSize < 0 || options.Bzip2BlockSize > maxBzip2Level {
		return nil, fmt.Errorf("bzip2.compress.blocksize is %d, but must be from 1 to %d", options.Bzip2BlockSize, maxBzip2Level)
	}
	return &bzip2Format{level: cmp.Or(options.Bzip2BlockSize, maxBzip2Level)}, nil
}

func (f *bzip2Format) compress(dst, src []byte) []byte {
	dst, _ = f.appendStream(dst, src)
	return dst
}

// appendStream appends a whole stream, and reports whether src overflowed its first block.
func (f *bzip2Format) appendStream(dst, src []byte) (_ []byte, overflowed bool) {
	c := f.compressors.get()
	defer f.compressors.put(c)
	var err error
	if c.writer == nil {
		c.writer, err = dsnet.NewWriter(&c.out, &dsnet.WriterConfig{Level: f.level})
		must(err)
	}
	c.out.data = dst
	must(c.writer.Reset(&c.out))
	_, err = c.writer.Write(src)
	must(err)
	overflowed = c.writer.OutputOffset > 0
	must(c.writer.Close())
	return c.out.take(), overflowed
}

func (f *bzip2Format) decompress(dst, src []byte, limit int) ([]byte, error) {
	d := f.decompressors.get()
	defer f.decompressors.put(d)
	d.in.Reset(src)
	defer d.in.Reset(nil)
	d.scanner.Reset(&d.in)
	for start := len(dst); ; {
		err := d.scanner.Next(&d.block)
		if errors.Is(err, io.EOF) {
			return dst, nil
		}
		if err == nil {
			err = d.block.Decode()
		}
		if err == nil {
			dst, err = appendAll(dst, &d.block, limit-(len(dst)-start))
		}
		if err != nil {
			return dst, err
		}
	}
}

func (*bzip2Format) newReader(src *bufio.Reader, goroutines int) io.ReadCloser {
	scanner := new(bzip2.Scanner)
	scanner.Reset(src)
	return newPipeline(goroutines, func() *bzip2Stage { return &bzip2Stage{scanner: scanner} })
}

func (*bzip2Format) readerMemory(goroutines int) int { return stagesFor(goroutines) * (6 << 20) }

type bzip2Stage struct {
	scanner *bzip2.Scanner
	bzip2.Block
}

func (s *bzip2Stage) fill() error { return s.scanner.Next(&s.Block) }

func (s *bzip2Stage) decode() error { return s.Decode() }

func (f *bzip2Format) newWriter(dst io.Writer, goroutines int) io.WriteCloser {
	// Shortening runs can lengthen data, by a quarter at worst. With this margin a piece is seldom
	// more than one block, and never more than two.
	pieceSize := f.level * bzip2.BlockUnit * 98 / 100
	return newPieceWriter(dst, &bzip2Encoder{format: f}, pieceSize, goroutines)
}

func (f *bzip2Format) writerMemory(goroutines int) int {
	return stagesFor(goroutines) * f.level * bzip2.BlockUnit * 30
}

// A bzip2Encoder compresses each piece as a stream, and joins their blocks into one.
type bzip2Encoder struct {
	format *bzip2Format
	joiner bzip2.Joiner
	joined []byte
}

func (e *bzip2Encoder) encode(p *piece) {
	var overflowed bool
	p.encoded, overflowed = e.format.appendStream(p.encoded[:0], p.raw)
	if p.blocks = 1; overflowed {
		p.blocks = 2
	}
}

func (e *bzip2Encoder) header() []byte { return bzip2.AppendHeader(nil, e.format.level) }

func (e *bzip2Encoder) join(p *piece) []byte {
	e.joined = e.joiner.AppendBlocks(e.joined[:0], p.encoded, p.blocks)
	return e.joined
}

func (e *bzip2Encoder) trailer() []byte { return e.joiner.AppendTrailer(nil) }
