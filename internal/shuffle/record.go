package shuffle

import (
	"encoding/binary"
	"errors"
	"io"
)

// A run is a sequence of records in order:
//
//	| uvarint key length + 1 | uvarint value length | key | value |
//	| 0                      | uvarint value length | value |
//
// The second form repeats the key before it, so a merge pays for each distinct
// key and not for each record. Runs never outlive a job: this is not a stored
// format.
const (
	maxRecordHeader = 2 * binary.MaxVarintLen64

	// blockSize is the size after which a block takes no further record. A
	// block stays in the second-level cache between being made and being used.
	blockSize = 64 << 10
)

func appendRecord(block, key, value []byte, repeatsKey bool) []byte {
	tag := len(key) + 1
	if repeatsKey {
		tag = 0
	}
	if tag|len(value) < 0x80 {
		block = append(block, byte(tag), byte(len(value)))
	} else {
		block = binary.AppendUvarint(block, uint64(tag))
		block = binary.AppendUvarint(block, uint64(len(value)))
	}
	if !repeatsKey {
		block = append(block, key...)
	}
	return append(block, value...)
}

// A Source yields the bytes of one run.
type Source interface {
	// read returns unread, which is the end of its last result, followed by
	// more bytes; or io.EOF. It may overwrite its last result. Only a source
	// that reads a file can stop inside a record, and so be given anything back.
	read(unread []byte) ([]byte, error)
	// largestRecord bounds the key and value of any one record read so far.
	largestRecord() int
}

var errTruncatedRun = errors.New("a spill file ends inside a record")

// A cursor steps through the records of one source.
type cursor struct {
	data     []byte
	at       int
	key      []byte
	value    []byte
	repeated bool // the record came in the form that repeats a key
	source   Source
	savedKey []byte
	err      error
}

// advance moves to the next record. The key that it leaves stays readable, as
// previous, until the next call.
func (c *cursor) advance() (previous []byte, ok bool) {
	for {
		data := c.data[c.at:]
		var tag, valueLen, header int
		if len(data) >= 2 && data[0]|data[1] < 0x80 {
			tag, valueLen, header = int(data[0]), int(data[1]), 2
		} else {
			tag, valueLen, header = parseLongHeader(data)
		}
		valueAt := header + max(tag-1, 0)
		if end := valueAt + valueLen; header > 0 && end <= len(data) {
			previous = c.key
			c.at += end
			c.value, c.repeated = data[valueAt:end], tag == 0
			if tag != 0 {
				c.key = data[header:valueAt]
			}
			return previous, true
		}
		if !c.refill() {
			return c.key, false
		}
	}
}

// parseLongHeader returns a size of zero if data holds only part of a header.
func parseLongHeader(data []byte) (tag, valueLen, size int) {
	first, n := binary.Uvarint(data)
	if n <= 0 {
		return 0, 0, 0
	}
	second, m := binary.Uvarint(data[n:])
	if m <= 0 {
		return 0, 0, 0
	}
	return int(first), int(second), n + m
}

func (c *cursor) refill() bool {
	c.savedKey = append(c.savedKey[:0], c.key...)
	c.key = c.savedKey
	unread := c.data[c.at:]
	data, err := c.source.read(unread)
	c.data, c.at = data, 0
	switch {
	case err == nil:
		return true
	case !errors.Is(err, io.EOF):
		c.err = err
	case len(unread) > 0:
		c.err = errTruncatedRun
	}
	return false
}
