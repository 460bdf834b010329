package seqfile

import (
	"fmt"
	"io"
	"math"
	"runtime"

	"github.com/gohadoop/gohadoop/internal/codec"
)

// DefaultMaxSize is the default of [ReaderOptions.MaxSize].
const DefaultMaxSize = 1 << 30

// ReaderOptions tune a [Reader]. The zero value works.
type ReaderOptions struct {
	// Name is the file's name in errors. An *os.File's own name is the default.
	Name string
	// MaxSize limits the bytes of one record or block, compressed or not.
	MaxSize int
	// Goroutines is how many decompress at once. The default is GOMAXPROCS, up
	// to 8. With 1, all work is done in Next.
	Goroutines int
	// Borrow makes [Records] yield strings and slices that last only until the
	// next record, as Java's reused objects do. It saves a copy.
	Borrow bool
	// Recover, if set, makes the reader go on from the next sync after damage,
	// and is told of each part that is skipped.
	Recover func(Skip)
}

func (o ReaderOptions) withDefaults(r io.Reader) ReaderOptions {
	if file, ok := r.(interface{ Name() string }); ok && o.Name == "" {
		o.Name = file.Name()
	}
	if o.MaxSize <= 0 {
		o.MaxSize = DefaultMaxSize
	}
	o.MaxSize = min(o.MaxSize, maxLength-readPast)
	o.Goroutines = goroutinesOrDefault(o.Goroutines)
	return o
}

func goroutinesOrDefault(n int) int {
	if n <= 0 {
		return min(runtime.GOMAXPROCS(0), 8)
	}
	return n
}

// A Reader reads the records of a SequenceFile, in the manner of bufio.Scanner.
// It is not safe for concurrent use. It needs no closing, and does not touch
// its source between calls.
type Reader struct {
	framer
	header     Header
	headerEnd  int64
	codec      *codec.Codec
	name       string
	goroutines int
	borrow     bool
	recovery   *recovery // nil unless damage is to be skipped

	key, value []byte
	offset     int64
	failure    error // io.EOF at a clean end

	// For compressed files.
	queue, spare []*readBatch // the cursors are in queue[0]
	keys, values cursor
	inBatch      int // records that the cursors have passed
	streak       int // batches read since the last seek
}

// NewReader reads the header of the file that starts at r's position.
func NewReader(r io.Reader, options ReaderOptions) (*Reader, error) {
	options = options.withDefaults(r)
	reader := &Reader{
		framer: framer{source: source{r: r}, end: math.MaxInt64, limit: options.MaxSize},
		name:   options.Name, goroutines: options.Goroutines, borrow: options.Borrow, streak: sequential,
	}
	var err error
	if reader.header, reader.sync, err = readHeader(&reader.source, options); err != nil {
		return nil, err
	}
	reader.headerEnd = reader.source.offset()
	reader.offset = reader.headerEnd
	if options.Recover != nil {
		reader.recovery = newRecovery(reader.header, options.Recover)
	}
	if !reader.header.allowsEmptyRecords() {
		reader.minLength = 1
	}
	if reader.header.Compression != None {
		if reader.codec, err = codec.ByClass(reader.header.Codec); err != nil {
			return nil, &Error{Name: options.Name, Err: err}
		}
	}
	return reader, nil
}

// Header describes the file.
func (r *Reader) Header() Header { return r.header }

// Next moves to the next record. It returns false at the end of the file or
// split, or after an error, which [Reader.Err] then returns.
func (r *Reader) Next() bool {
	// The usual cases come first: one more record of a batch, or a plain one in the buffer.
	switch b := r.buffered(); {
	case r.failure != nil || r.recovery != nil:
	case r.keys.more():
		r.takeFromBatch()
		return true
	case r.codec == nil && len(b) >= recordHead:
		length, keyLength := recordLengths(b)
		if b = b[recordHead:]; length > 0 && length <= len(b) && length <= r.limit && uint(keyLength) <= uint(length) {
			r.key, r.value, r.offset = b[:keyLength:keyLength], b[keyLength:length:length], r.source.offset()
			r.pos += recordHead + length
			return true
		}
	}
	for r.failure == nil || r.recover() {
		if err := r.advance(); err != nil {
			r.fail(err)
		} else if r.recovery == nil || r.checkRecord() {
			return true
		}
	}
	r.key, r.value = nil, nil
	return false
}

func (r *Reader) takeFromBatch() {
	b := r.queue[0]
	r.key, r.value, r.offset = r.keys.next(), r.values.next(), b.offset
	if r.inBatch < len(b.starts) {
		r.offset += int64(b.starts[r.inBatch])
		r.inBatch++
	}
}

func (r *Reader) advance() error {
	if r.codec != nil {
		err := r.nextBatch()
		if err == nil {
			r.takeFromBatch()
		}
		return err
	}
	for {
		r.offset = r.source.offset()
		size, keyLength, err := r.peekRecord()
		if err != nil {
			return err
		}
		if record := r.take(size)[recordHead:]; keyLength >= 0 {
			r.key, r.value = record[:keyLength:keyLength], record[keyLength:]
			return nil
		}
	}
}

// Key returns the serialized key. It is valid until the next call that moves the reader.
func (r *Reader) Key() []byte { return r.key }

// Value returns the serialized value, decompressed. It is valid as long as the key.
func (r *Reader) Value() []byte { return r.value }

// Offset returns where the current record, or the block that holds it, starts in the file.
func (r *Reader) Offset() int64 { return r.offset }

// Err returns the [*Error] that stopped the reader, or nil after a clean end.
func (r *Reader) Err() error {
	if r.failure == io.EOF { //nolint:errorlint // An Error that wraps io.EOF would not be a clean end.
		return nil
	}
	return r.failure
}

// Reject declares the current record damaged, because the caller cannot decode
// it. The next call of Next stops with that error, or recovers from it.
func (r *Reader) Reject(cause error) {
	if r.failure == nil {
		r.fail(fmt.Errorf("%w, or holds other types: %v", ErrCorrupt, cause)) //nolint:errorlint // The cause may match io.ErrUnexpectedEOF, but the file is not cut.
	}
}

func (r *Reader) fail(err error) {
	if r.failure = err; err != io.EOF { //nolint:errorlint // Only the framer's own io.EOF is a clean end.
		r.failure = &Error{r.name, r.offset, err}
	}
}
