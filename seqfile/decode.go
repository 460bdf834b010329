package seqfile

import (
	"errors"
	"sync"

	"github.com/gohadoop/gohadoop/internal/codec"
	"github.com/gohadoop/gohadoop/writable"
)

// aheadLimit bounds what a batch decompresses before the reader reaches it. The rest waits until then.
const aheadLimit = 8 << 20

// A readBatch is one block, or a run of compressed records, on its way to the reader.
type readBatch struct {
	offset  int64
	raw     []byte // the file's bytes from offset
	layout  blockLayout
	decoded int // bytes of raw that have been through the codec
	working sync.WaitGroup

	columns [columnCount][]byte
	starts  []int // in raw, of each compressed record in columns

	// What comes after the records: io.EOF or a fault at raw[decoded].
	err error
	// Why the framer stopped at the end of raw, if it did.
	stop error
}

// decode replaces the columns with the next records. Ahead of the reader, it may leave them empty.
func (b *readBatch) decode(c *codec.Codec, compression Compression, limit int, ahead bool) {
	allowed := limit
	if ahead {
		allowed = min(limit, aheadLimit)
	}
	b.clearColumns()
	if compression == Block {
		b.err = b.decodeBlock(c, allowed)
	} else {
		b.err = b.decodeRecords(c, allowed)
	}
	if allowed < limit && errors.Is(b.err, ErrTooLarge) {
		b.err = nil
	} else if b.err == nil && b.decoded == len(b.raw) {
		b.err = b.stop
	}
}

func (b *readBatch) clearColumns() {
	b.starts = b.starts[:0]
	for i := range b.columns {
		b.columns[i] = b.columns[i][:0]
	}
}

func (b *readBatch) decodeRecords(c *codec.Codec, limit int) error {
	columns := &b.columns
	for b.decoded < len(b.raw) && len(columns[valueColumn]) < aheadLimit {
		record := b.raw[b.decoded:]
		length, keyLength := recordLengths(record)
		if length == -1 {
			b.decoded += syncSize
			continue
		}
		record = record[recordHead : recordHead+length]
		values, err := c.Decompress(columns[valueColumn], record[keyLength:], limit)
		if err != nil {
			return decompressError(err, limit)
		}
		columns[keyLengthColumn] = writable.AppendVLong(columns[keyLengthColumn], int64(keyLength))
		columns[valueLengthColumn] = writable.AppendVLong(columns[valueLengthColumn], int64(len(values)-len(columns[valueColumn])))
		columns[keyColumn], columns[valueColumn] = append(columns[keyColumn], record[:keyLength]...), values
		b.starts = append(b.starts, b.decoded)
		b.decoded += recordHead + length
	}
	return nil
}

func (b *readBatch) decodeBlock(c *codec.Codec, limit int) (err error) {
	if len(b.raw) == 0 {
		return nil
	}
	room := limit
	for i, column := range b.layout.columns {
		if b.columns[i] == nil { // A fair guess saves growing it step by step.
			b.columns[i] = make([]byte, 0, 3*min(column.end-column.start, 1<<19))
		}
		if b.columns[i], err = c.Decompress(b.columns[i], b.raw[column.start:column.end], room); err != nil {
			b.clearColumns()
			return decompressError(err, limit)
		}
		room -= len(b.columns[i])
	}
	if !lengthsMatch(b.columns[keyLengthColumn], b.layout.records, len(b.columns[keyColumn])) ||
		!lengthsMatch(b.columns[valueLengthColumn], b.layout.records, len(b.columns[valueColumn])) {
		b.clearColumns()
		return corruptf("the lengths in a block do not match its %d records", b.layout.records)
	}
	b.decoded = len(b.raw)
	return nil
}

// lengthsMatch reports whether lengths holds count lengths that add up to total.
func lengthsMatch(lengths []byte, count, total int) bool {
	for i := 0; i < len(lengths); count-- {
		length, size := int(lengths[i]), 1
		if length >= 0x80 {
			length, size = decodeLength(lengths[i:])
		}
		if size == 0 || length > total {
			return false
		}
		i, total = i+size, total-length
	}
	return count == 0 && total == 0
}

// A cursor walks a pair of columns that are known to match.
type cursor struct {
	lengths, data []byte
	index, pos    int // in lengths and data
}

func (c *cursor) more() bool { return c.index < len(c.lengths) }

func (c *cursor) next() []byte {
	length, size := int(c.lengths[c.index]), 1
	if length >= 0x80 {
		length, size = decodeLength(c.lengths[c.index:])
	}
	c.index += size
	c.pos += length
	return c.data[c.pos-length : c.pos : c.pos]
}
