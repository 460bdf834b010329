package codec

import (
	"errors"
	"io"

	"github.com/gohadoop/gohadoop/internal/codec/bzip2"
)

// Splittable reports whether a file can be read in parts, with [NewSplitReader]. Only bzip2 can.
func (c *Codec) Splittable() bool { return c.class == Bzip2.class }

// A SplitReader reads a bzip2 file from the first block of a split to the end of the file. A block
// belongs to the split that holds the first bit of its marker, so the splits of a file own each
// block exactly once, whatever their sizes.
//
// One Read never returns both owned bytes and later ones. It all runs on the calling goroutine.
type SplitReader struct {
	reader reader
	blocks *splitDecoder
}

// NewSplitReader returns a reader for the compressed range [start, end) of a bzip2 file of the given
// size. A split that owns no block is empty, unless it starts at 0: that one always reads from the
// file's first byte, because a record that starts there is its own.
//
// A damaged block at the start of a split cannot be told from a marker that arose by chance, and is
// passed over. The split before it fails instead, before its Owned is known. So read every split at
// least that far.
func NewSplitReader(file io.ReaderAt, size, start, end int64) *SplitReader {
	r := &SplitReader{reader: reader{codec: Bzip2}}
	r.blocks = &splitDecoder{file: file, size: size, start: start, end: end, source: &r.reader.source}
	r.reader.decoder = io.NopCloser(r.blocks)
	return r
}

func (r *SplitReader) Read(p []byte) (int, error) { return r.reader.Read(p) }

// Owned returns how many of the bytes that Read gives belong to the split's own blocks. It is known
// once Read has returned the byte after them, or io.EOF.
func (r *SplitReader) Owned() (n int64, known bool) { return r.blocks.owned, r.blocks.known }

type splitDecoder struct {
	file             io.ReaderAt
	size, start, end int64
	source           *source
	base             int64 // the offset in file at which scanner began

	scanner bzip2.Scanner
	block   bzip2.Block
	started bool
	owned   int64
	known   bool
}

func (d *splitDecoder) Read(p []byte) (int, error) {
	for {
		if n, err := d.block.Read(p); err == nil {
			if !d.known {
				d.owned += int64(n)
			}
			return n, nil
		}
		var err error
		switch {
		case d.started:
			err = d.nextBlock()
		case d.start == 0:
			d.scanFrom(0)
			err = d.nextBlock()
		default:
			err = d.firstBlock()
		}
		d.started = true
		if errors.Is(err, io.EOF) || err == nil && d.base+d.block.Position/8 >= d.end {
			d.known = true
		}
		if err != nil {
			return 0, err
		}
	}
}

func (d *splitDecoder) scanFrom(offset int64) {
	d.base, d.source.offset = offset, offset
	d.source.Reader = io.NewSectionReader(d.file, offset, max(d.size-offset, 0))
	if offset > 0 {
		d.source.head = make([]byte, longestSignature) // the middle of a file tells nothing of its format
	}
	d.scanner.Reset(d.source)
}

func (d *splitDecoder) nextBlock() error {
	if err := d.scanner.Next(&d.block); err != nil {
		return err
	}
	return d.block.Decode()
}

// firstBlock decodes the first block in the range that has a valid checksum.
func (d *splitDecoder) firstBlock() error {
	for bit := d.start * 8; ; {
		d.scanFrom(bit / 8)
		found, err := d.scanner.FindBlock(bit%8, (min(d.end, d.size)-d.base)*8)
		if err != nil {
			return err
		} else if !found {
			return io.EOF
		}
		bit = d.base*8 + d.scanner.Position() + 1
		err = d.nextBlock()
		if err == nil || d.source.err != nil {
			return err
		}
	}
}
