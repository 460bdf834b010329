package seqfile

import (
	"encoding/binary"
	"io"
	"math"
)

// After the header come records, with a sync before some and perhaps after the last:
//
//	length:4 key length:4 key value    length counts the key and the value, which may be compressed
//
// or else blocks, whose four columns are each a VInt length and then compressed bytes:
//
//	sync count:VInt key lengths, keys, value lengths, values    the lengths are VInts
const (
	recordHead = 8
	maxLength  = math.MaxInt32
)

// The columns of a block.
const (
	keyLengthColumn = iota
	keyColumn
	valueLengthColumn
	valueColumn
	columnCount
)

// A framer finds where records and blocks lie. Its methods return io.EOF at the end of the file or split.
type framer struct {
	source
	sync      syncMark
	end       int64 // the first sync at or past it ends the split
	limit     int
	minLength int
}

// recordLengths decodes the start of a record. A sync gives negative lengths.
func recordLengths(b []byte) (length, keyLength int) {
	both := binary.BigEndian.Uint64(b)
	return int(int32(both >> 32)), int(int32(both))
}

func (f *framer) checkSync() error {
	if err := f.need(syncSize); err != nil {
		return err
	}
	if syncMark(f.buffered()) != f.sync {
		return corruptf("a sync marker does not match the header's")
	}
	if f.offset() >= f.end {
		return io.EOF
	}
	return nil
}

// peekRecord buffers the next record, and returns its size. A sync has the key length -1.
func (f *framer) peekRecord() (size, keyLength int, err error) {
	if f.atEnd() {
		return 0, 0, io.EOF
	}
	if err := f.need(recordHead); err != nil {
		return 0, 0, err
	}
	length, keyLength := recordLengths(f.buffered())
	switch {
	case length == -1:
		return syncSize, -1, f.checkSync()
	case length < f.minLength || keyLength < 0 || keyLength > length:
		return 0, 0, corruptf("a record has the length %d, and its key %d", length, keyLength)
	case length > f.limit:
		return 0, 0, tooLarge("record", int64(length), f.limit)
	}
	return recordHead + length, keyLength, f.need(recordHead + length)
}

// A blockLayout locates the columns in the bytes of a block.
type blockLayout struct {
	records int
	columns [columnCount]struct{ start, end int }
}

// peekBlock buffers the next block, and returns its size.
func (f *framer) peekBlock(layout *blockLayout) (size int, err error) {
	if f.atEnd() {
		return 0, io.EOF
	}
	if err := f.checkSync(); err != nil {
		return 0, err
	}
	if layout.records, size, err = f.peekVInt(syncSize); err != nil {
		return 0, err
	}
	size += syncSize
	for i := range layout.columns {
		length, n, err := f.peekVInt(size)
		if err != nil {
			return 0, err
		}
		if length > f.limit-size {
			return 0, tooLarge("block", int64(size)+int64(length), f.limit)
		}
		size += n + length
		layout.columns[i].start, layout.columns[i].end = size-length, size
	}
	return size, f.need(size)
}
