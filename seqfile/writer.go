package seqfile

import (
	"cmp"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/gohadoop/gohadoop/internal/codec"
	"github.com/gohadoop/gohadoop/writable"
)

// WriterOptions describe a new file. Sizes that are zero take Hadoop 3's defaults.
type WriterOptions struct {
	KeyClass, ValueClass string // full Java names
	Compression          Compression
	// Codec is zlib (the default), gzip, bzip2, snappy, lz4 or zstd, or the name of Hadoop's class.
	Codec    string
	Levels   Levels
	Metadata map[string]string
	// BlockSize is how many bytes of keys and values fill a block: 1,000,000.
	BlockSize int
	// SyncInterval is how many bytes of records, before compression, lie between syncs: 102,400.
	SyncInterval int
	// IndexInterval is how many records of a MapFile lie between entries of its index: 128.
	IndexInterval int
	// Goroutines is how many compress at once. The default is GOMAXPROCS, up to
	// 8. With 1, all work is done on the caller's. The file is the same.
	Goroutines int
}

// Levels are Hadoop's settings for the codecs. Zero is each one's default.
type Levels struct {
	ZlibLevel      string // zlib.compress.level, for gzip too: BEST_SPEED, TWO, ..., or a digit
	Bzip2BlockSize int    // bzip2.compress.blocksize: 1 to 9
	ZstdLevel      int    // io.compression.codec.zstd.level: up to 22
	Lz4HC          bool   // io.compression.codec.lz4.use.lz4hc
}

func (o WriterOptions) codec() (*codec.Codec, error) {
	switch {
	case o.KeyClass == "" || o.ValueClass == "":
		return nil, errors.New("the key and the value each need a Java class name: set KeyClass and ValueClass, or give the type a JavaClass method")
	case o.Compression < None || o.Compression > Block:
		return nil, fmt.Errorf("%v is not a compression type", o.Compression)
	case o.BlockSize < 0 || o.SyncInterval < 0 || o.IndexInterval < 0:
		return nil, errors.New("a size or interval is negative")
	case o.Compression == None && o.Codec != "":
		return nil, fmt.Errorf("the codec %s needs record or block compression", o.Codec)
	case o.Compression == None:
		return nil, nil
	}
	c, err := codec.ByName(cmp.Or(o.Codec, codec.Default.Name()))
	if err != nil || o.Levels == (Levels{}) {
		return c, err
	}
	return c.With(codec.Options(o.Levels))
}

const (
	// writeBatchSize is how many bytes of records are compressed and written together.
	writeBatchSize = 512 << 10
	// maxRecord keeps a record or block within Java's int, even if compression enlarges it.
	maxRecord    = maxLength / 8 * 6
	maxBlockSize = maxLength / 8
)

var errClosed = errors.New("seqfile: the writer is closed")

// A Writer writes a SequenceFile. It is not safe for concurrent use.
//
// Until Flush or Close returns, other goroutines may be writing to the
// destination, one at a time. An error from it is returned by a later call, and
// by every call after that.
type Writer struct {
	pipeline
	blockSize    int
	syncInterval int
	sinceSync    int // bytes of records
	allowsEmpty  bool
	// Where the open record starts in the buffers for keys and for values.
	keyMark, valueMark int
}

// NewWriter starts a file. The caller must call [Writer.Close].
func NewWriter(w io.Writer, options WriterOptions) (*Writer, error) {
	c, err := options.codec()
	if err != nil {
		return nil, fmt.Errorf("seqfile: %w", err)
	}
	header := Header{KeyClass: options.KeyClass, ValueClass: options.ValueClass, Compression: options.Compression, Metadata: options.Metadata}
	if c != nil {
		header.Codec = c.Class()
	}
	writer := &Writer{
		blockSize:    min(cmp.Or(options.BlockSize, 1_000_000), maxBlockSize),
		syncInterval: cmp.Or(options.SyncInterval, 100<<10),
		allowsEmpty:  header.allowsEmptyRecords(),
	}
	writer.start(w, c, options.Compression, goroutinesOrDefault(options.Goroutines))
	rand.Read(writer.sync[copy(writer.sync[:], syncEscape):])
	if writer.emit(appendHeader(nil, header, &writer.sync)); writer.writeErr != nil {
		return nil, writer.writeErr
	}
	return writer, nil
}

// AppendRaw adds a record from its serialized key and value, which it does not keep.
func (w *Writer) AppendRaw(key, value []byte) error {
	if w.err != nil {
		return w.err
	}
	keys, values, _ := w.openRecord()
	*keys = append(*keys, key...)
	*values = append(*values, value...)
	return w.closeRecord(len(key), len(value))
}

// openRecord returns the buffers to which a key and then a value are to be appended, and where the key will start.
func (w *Writer) openRecord() (keys, values *[]byte, keyStart int) {
	b := w.batch
	if w.compression == Block {
		keys, values = &b.columns[keyColumn], &b.columns[valueColumn]
		w.keyMark, w.valueMark = len(*keys), len(*values)
		return keys, values, len(*keys)
	}
	if w.sinceSync >= w.syncInterval {
		w.appendSync()
	}
	w.keyMark = len(b.records)
	b.records = binary.BigEndian.AppendUint64(b.records, 0)
	return &b.records, &b.records, len(b.records)
}

// closeRecord completes the open record, or takes it back if the file cannot hold it.
func (w *Writer) closeRecord(keyLength, valueLength int) error {
	b, length := w.batch, keyLength+valueLength
	if uint(length) > maxRecord || length == 0 && !w.allowsEmpty {
		return w.refuseRecord(length)
	}
	if w.compression == Block {
		columns := &b.columns
		columns[keyLengthColumn] = writable.AppendVLong(columns[keyLengthColumn], int64(keyLength))
		columns[valueLengthColumn] = writable.AppendVLong(columns[valueLengthColumn], int64(valueLength))
		if b.count++; len(columns[keyColumn])+len(columns[valueColumn]) >= w.blockSize || b.count >= w.blockSize {
			w.submit()
		}
		return w.err
	}
	putRecordLengths(b.records[w.keyMark:], length, keyLength)
	if w.sinceSync += recordHead + length; len(b.records) >= writeBatchSize {
		w.submit()
	}
	return w.err
}

func putRecordLengths(b []byte, length, keyLength int) {
	binary.BigEndian.PutUint64(b, uint64(length)<<32|uint64(keyLength))
}

func (w *Writer) cancelRecord() {
	if b := w.batch; w.compression == Block {
		b.columns[keyColumn], b.columns[valueColumn] = b.columns[keyColumn][:w.keyMark], b.columns[valueColumn][:w.valueMark]
	} else {
		b.records = b.records[:w.keyMark]
	}
}

func (w *Writer) refuseRecord(length int) error {
	w.cancelRecord()
	if length == 0 {
		return errors.New("seqfile: the key and value are both empty, which their classes do not allow")
	}
	return fmt.Errorf("seqfile: %w", tooLarge("record", int64(length), maxRecord))
}

func (w *Writer) appendSync() {
	w.batch.records = append(w.batch.records, w.sync[:]...)
	w.sinceSync = 0
}

// Sync lets a split start at the next record. With block compression, it ends the block.
func (w *Writer) Sync() error {
	switch {
	case w.err != nil:
	case w.compression == Block:
		w.submit()
	case w.sinceSync > 0:
		w.appendSync()
	}
	return w.err
}

// Offset returns where [Reader.SeekTo] will find the next record, or the block
// that will hold it. It waits for the work under way, so frequent calls are slow.
func (w *Writer) Offset() (int64, error) {
	if w.compression != Block {
		w.submit()
	}
	w.drain()
	return w.written, w.err
}

// Flush writes all records so far to the destination. With block compression, it ends the block.
func (w *Writer) Flush() error {
	w.submit()
	w.drain()
	return w.err
}

// Close flushes the file, and does not close the destination.
func (w *Writer) Close() error {
	if errors.Is(w.err, errClosed) {
		return nil
	}
	if err := w.Flush(); err != nil {
		return err
	}
	w.err = errClosed
	return nil
}
