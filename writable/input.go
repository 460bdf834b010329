package writable

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"unsafe"
)

// Lasting copies are cut from blocks that double in size up to maxBlock.
const (
	minBlock = 256
	maxBlock = 32 << 10
	maxCut   = maxBlock / 8 // anything larger gets its own allocation
)

// A DataInput decodes values from a slice. It latches the first error: after
// one, every read returns zero, so a caller checks [DataInput.Err] once, at the
// end. The zero value is ready to use. It must not be copied once used, or
// shared between goroutines.
//
// The strings and slices that it returns are copies, cut from small blocks that
// are never overwritten. They stay valid for ever, and cost no allocation each.
type DataInput struct {
	// Borrow makes decoded strings and slices alias the source instead.
	// They then last only as long as the source is unchanged.
	Borrow bool

	data  []byte
	pos   int
	err   error
	block []byte
	used  int // bytes of block handed out
	depth int // of maps within maps
}

// Reset starts decoding data, and clears the error.
func (in *DataInput) Reset(data []byte) {
	in.data, in.pos, in.err = data, 0, nil
}

// Err returns the first error since Reset. Data that ends too soon gives one
// that wraps [io.ErrUnexpectedEOF].
func (in *DataInput) Err() error { return in.err }

// Finish is like Err, but also reports bytes that were left unread, which
// mean that the data is of another type.
func (in *DataInput) Finish() error {
	if in.pos != len(in.data) {
		in.failUnread()
	}
	return in.err
}

//go:noinline
func (in *DataInput) failUnread() {
	in.failf("only %d of the value's %d bytes were read", in.pos, len(in.data))
}

// Len returns the number of bytes left.
func (in *DataInput) Len() int { return len(in.data) - in.pos }

// Fail latches err, unless there is an earlier error. A ReadFields method calls
// it to refuse what it has read.
func (in *DataInput) Fail(err error) {
	if in.err == nil {
		in.err = err
	}
	in.pos = len(in.data)
}

func (in *DataInput) failf(format string, args ...any) {
	if in.err == nil {
		in.Fail(fmt.Errorf("writable: "+format, args...))
	}
}

//go:noinline
func (in *DataInput) failLength(n int) {
	if n < 0 {
		in.failf("negative length %d", n)
	} else {
		in.failf("need %d bytes, but %d are left: %w", n, in.Len(), io.ErrUnexpectedEOF)
	}
}

// Keep returns a lasting copy of b, whose capacity is its length.
func (in *DataInput) Keep(b []byte) []byte {
	n := len(b)
	if n == 0 {
		return nil
	}
	if n > len(in.block)-in.used {
		if n > maxCut {
			return bytes.Clone(b)[:n:n]
		}
		in.block, in.used = make([]byte, max(n, minBlock, min(2*len(in.block), maxBlock))), 0
	}
	kept := in.block[in.used : in.used+n : in.used+n]
	in.used += n
	copy(kept, b)
	return kept
}

// own applies the Borrow rule to part of the source.
func (in *DataInput) own(b []byte) []byte {
	if in.Borrow {
		return b
	}
	return in.Keep(b)
}

// Next returns the next n bytes without copying them, or nil if there are fewer.
func (in *DataInput) Next(n int) []byte {
	if uint(n) > uint(len(in.data)-in.pos) {
		in.failLength(n)
		return nil
	}
	in.pos += n
	return in.data[in.pos-n : in.pos : in.pos]
}

// ReadRaw reads n bytes that have no length before them.
func (in *DataInput) ReadRaw(n int) []byte { return in.own(in.Next(n)) }

// ReadBoolean reads one byte; any but 0 is true.
func (in *DataInput) ReadBoolean() bool { return in.ReadInt8() != 0 }

// ReadInt8 is Java's readByte.
func (in *DataInput) ReadInt8() int8 {
	if in.pos >= len(in.data) {
		in.failLength(1)
		return 0
	}
	in.pos++
	return int8(in.data[in.pos-1])
}

// ReadShort reads two bytes, big-endian.
func (in *DataInput) ReadShort() int16 {
	if b := in.data[in.pos:]; len(b) >= 2 {
		in.pos += 2
		return int16(binary.BigEndian.Uint16(b))
	}
	in.failLength(2)
	return 0
}

// ReadInt reads four bytes, big-endian.
func (in *DataInput) ReadInt() int32 {
	if b := in.data[in.pos:]; len(b) >= 4 {
		in.pos += 4
		return int32(binary.BigEndian.Uint32(b))
	}
	in.failLength(4)
	return 0
}

// ReadLong reads eight bytes, big-endian.
func (in *DataInput) ReadLong() int64 {
	if b := in.data[in.pos:]; len(b) >= 8 {
		in.pos += 8
		return int64(binary.BigEndian.Uint64(b))
	}
	in.failLength(8)
	return 0
}

// ReadFloat reads the four bytes of a float.
func (in *DataInput) ReadFloat() float32 { return math.Float32frombits(uint32(in.ReadInt())) }

// ReadDouble reads the eight bytes of a double.
func (in *DataInput) ReadDouble() float64 { return math.Float64frombits(uint64(in.ReadLong())) }

// ReadVLong is WritableUtils.readVLong.
func (in *DataInput) ReadVLong() int64 {
	first := in.ReadInt8()
	if first >= -112 {
		return int64(first)
	}
	var v int64
	for _, b := range in.Next(VLongSize(byte(first)) - 1) {
		v = v<<8 | int64(b)
	}
	if first < -120 && in.err == nil {
		return ^v
	}
	return v
}

// ReadVInt is WritableUtils.readVInt.
func (in *DataInput) ReadVInt() int32 {
	v := in.ReadVLong()
	if v != int64(int32(v)) {
		in.failf("%d does not fit a VInt", v)
		return 0
	}
	return int32(v)
}

// ReadText is Text.readFields and Text.readString. The bytes are not checked
// to be UTF-8.
func (in *DataInput) ReadText() string {
	if b := in.data[in.pos:]; len(b) > 0 && b[0] < 0x80 && int(b[0]) < len(b) {
		end := 1 + int(b[0])
		in.pos += end
		return asString(in.own(b[1:end]))
	}
	return asString(in.ReadRaw(int(in.ReadVInt())))
}

// ReadBytes is BytesWritable.readFields: an int length, then the bytes.
func (in *DataInput) ReadBytes() []byte { return in.own(in.Next(int(in.ReadInt()))) }

// readCount reads the int that counts the elements of an array or map, each of
// which takes at least elementSize bytes.
func (in *DataInput) readCount(elementSize int) int {
	n := int(in.ReadInt())
	switch {
	case n < 0:
		in.failLength(n)
	case elementSize > 0 && n > in.Len()/elementSize:
		in.failf("%d elements cannot fit in the %d bytes left: %w", n, in.Len(), io.ErrUnexpectedEOF)
	default:
		return n
	}
	return 0
}

func asString(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
