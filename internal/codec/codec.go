// Package codec reads and writes Hadoop's compression formats: whole buffers for SequenceFiles,
// streams for compressed text, and splits of bzip2 files.
//
// A clean end is io.EOF, and nothing else is. Data that is cut short gives an error that matches
// io.ErrUnexpectedEOF, and other bad data one that matches [ErrCorrupt]. Errors do not name the
// file; callers add that.
package codec

import (
	"bufio"
	"fmt"
	"io"
	"path"
	"strings"
)

// A Codec is one of Hadoop's CompressionCodec classes, at some level. It is safe for concurrent use.
type Codec struct {
	name, class, suffix string
	format              format
}

// A format does a codec's work. Its errors are bare: Codec says what they mean.
type format interface {
	with(Options) (format, error)
	compress(dst, src []byte) []byte
	decompress(dst, src []byte, limit int) ([]byte, error)
	newReader(src *bufio.Reader, goroutines int) io.ReadCloser
	newWriter(dst io.Writer, goroutines int) io.WriteCloser
	readerMemory(goroutines int) int
	writerMemory(goroutines int) int
}

const javaPackage = "org.apache.hadoop.io.compress."

// The codecs, at their default levels.
var (
	Default = &Codec{"zlib", javaPackage + "DefaultCodec", ".deflate", newDeflate(zlibWrapper, defaultDeflateLevel)}
	Deflate = &Codec{"deflate", javaPackage + "DeflateCodec", ".deflate", Default.format}
	Gzip    = &Codec{"gzip", javaPackage + "GzipCodec", ".gz", newDeflate(gzipWrapper, defaultDeflateLevel)}
	Bzip2   = &Codec{"bzip2", javaPackage + "BZip2Codec", ".bz2", &bzip2Format{level: maxBzip2Level}}
	Snappy  = &Codec{"snappy", javaPackage + "SnappyCodec", ".snappy", &blockFormat{snappyChunks{}}}
	Lz4     = &Codec{"lz4", javaPackage + "Lz4Codec", ".lz4", &blockFormat{&lz4Chunks{}}}
	Zstd    = &Codec{"zstd", javaPackage + "ZStandardCodec", ".zst", &zstdFormat{level: defaultZstdLevel}}
)

// All returns every codec.
func All() []*Codec { return []*Codec{Default, Deflate, Gzip, Bzip2, Snappy, Lz4, Zstd} }

// Name returns the short name, such as "gzip".
func (c *Codec) Name() string { return c.name }

// Class returns the full name of the Java class.
func (c *Codec) Class() string { return c.class }

// Suffix returns the suffix of compressed files, such as ".gz".
func (c *Codec) Suffix() string { return c.suffix }

// ByClass returns the codec with exactly this Java class name, as a SequenceFile's header has it.
func ByClass(class string) (*Codec, error) {
	for _, c := range All() {
		if c.class == class {
			return c, nil
		}
	}
	return nil, unknownCodec(class)
}

// ByName returns the codec that a user names: by class, by short name, or like Hadoop by the class's
// own name with or without "Codec". Case does not matter.
func ByName(name string) (*Codec, error) {
	for _, c := range All() {
		simple := strings.TrimPrefix(c.class, javaPackage)
		for _, alias := range []string{c.name, c.class, simple, strings.TrimSuffix(simple, "Codec")} {
			if strings.EqualFold(alias, strings.TrimSpace(name)) {
				return c, nil
			}
		}
	}
	return nil, unknownCodec(name)
}

func unknownCodec(name string) error {
	var names []string
	for _, c := range All() {
		names = append(names, c.name)
	}
	return fmt.Errorf("the compression codec %.200q is not supported; the codecs are %s", name, strings.Join(names, ", "))
}

// BySuffix returns the codec that a file's name calls for, or nil if it calls for none. As in
// Hadoop, case matters. The suffix of a compression format that has no codec here is an error, so
// that such a file is not taken for text.
func BySuffix(name string) (*Codec, error) {
	suffix := path.Ext(name)
	for _, c := range All() {
		if c.suffix == suffix {
			return c, nil
		}
	}
	switch suffix {
	case ".lzo", ".lzo_deflate", ".xz", ".lzma", ".lzf", ".br", ".sz", ".4mc", ".4mz", ".zip", ".7z", ".Z":
		return nil, fmt.Errorf("%s compression is not supported; decompress the file first", suffix)
	case ".gzip", ".bzip2", ".zstd", ".zlib":
		c, err := ByName(suffix[1:])
		if err != nil {
			return nil, err
		}
		return nil, fmt.Errorf("the suffix %s is not one that Hadoop knows; rename the file to end in %s", suffix, c.suffix)
	}
	return nil, nil
}

// Options are Hadoop's settings for compression levels. The zero value of each is its default, and
// each codec heeds only its own.
type Options struct {
	ZlibLevel      string // zlib.compress.level, for gzip too: BEST_SPEED, TWO, ..., or a digit
	Bzip2BlockSize int    // bzip2.compress.blocksize: 1 to 9, in units of 100 kB
	ZstdLevel      int    // io.compression.codec.zstd.level: up to 22
	Lz4HC          bool   // io.compression.codec.lz4.use.lz4hc
}

// With returns a codec that compresses at the level in options. Each result has its own pool of
// compressors, so call it once for a job, not for each record.
func (c *Codec) With(options Options) (*Codec, error) {
	format, err := c.format.with(options)
	if err != nil {
		return nil, err
	}
	return &Codec{c.name, c.class, c.suffix, format}, nil
}

// Compress appends the compressed form of src to dst, which must not overlap src. It may write to
// dst's spare capacity. It runs on the calling goroutine and, except for bzip2, allocates nothing
// once dst is large enough.
func (c *Codec) Compress(dst, src []byte) []byte { return c.format.compress(dst, src) }

// Decompress appends the decompressed form of all of src to dst, or returns dst at its old length
// and an error. More than limit bytes of output is [ErrTooLarge]. An empty src is empty data.
// In other ways it is like Compress.
func (c *Codec) Decompress(dst, src []byte, limit int) ([]byte, error) {
	if len(src) == 0 {
		return dst, nil
	}
	out, err := c.format.decompress(dst, src, max(limit, 0))
	if err != nil {
		return dst, c.explain(err, src)
	}
	return out, nil
}

// NewReader returns a reader of the decompressed form of src, through all concatenated members.
//
// With goroutines at 1 or less, all work is done inside Read. With more, snappy and bzip2 blocks are
// decoded in parallel, and zlib, gzip and zstd data is decoded ahead on one goroutine. Close must be
// called; it waits for any read of src that is under way, and does not close src.
func (c *Codec) NewReader(src io.Reader, goroutines int) io.ReadCloser {
	r := &reader{codec: c, source: source{Reader: src}}
	r.buffer = bufio.NewReaderSize(&r.source, sourceBufferSize)
	r.decoder = c.format.newReader(r.buffer, max(goroutines, 1))
	return r
}

// NewWriter returns a writer that compresses to dst, on up to the given number of goroutines; with
// 1 or less, inside Write. It buffers, so small writes are cheap. Close must be called; it ends
// the stream, and does not close dst.
func (c *Codec) NewWriter(dst io.Writer, goroutines int) io.WriteCloser {
	return c.format.newWriter(dst, max(goroutines, 1))
}

// ReaderMemory returns about how many bytes a reader, or a [SplitReader], holds at most, for files
// written with Hadoop's default settings.
func (c *Codec) ReaderMemory(goroutines int) int {
	return sourceBufferSize + c.format.readerMemory(max(goroutines, 1))
}

// WriterMemory returns about how many bytes a writer holds at most.
func (c *Codec) WriterMemory(goroutines int) int { return c.format.writerMemory(max(goroutines, 1)) }
