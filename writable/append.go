package writable

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
)

// An EncodeError reports a value that Hadoop's format cannot hold. Append
// functions panic with it, since they have no error result; [Codec.Marshal]
// returns it.
type EncodeError struct {
	Reason string
}

func (e *EncodeError) Error() string { return "writable: " + e.Reason }

func cannotEncode(format string, args ...any) {
	panic(&EncodeError{Reason: fmt.Sprintf(format, args...)})
}

// javaLength checks that n fits the Java int that every length is stored in.
func javaLength(n int) int32 {
	if n > math.MaxInt32 {
		tooLong(n)
	}
	return int32(n)
}

//go:noinline
func tooLong(n int) { cannotEncode("length %d is over Java's limit of %d", n, math.MaxInt32) }

// AppendBoolean appends one byte, 1 or 0.
func AppendBoolean(dst []byte, v bool) []byte {
	if v {
		return append(dst, 1)
	}
	return append(dst, 0)
}

// AppendShort appends two bytes, big-endian.
func AppendShort(dst []byte, v int16) []byte { return binary.BigEndian.AppendUint16(dst, uint16(v)) }

// AppendInt appends four bytes, big-endian.
func AppendInt(dst []byte, v int32) []byte { return binary.BigEndian.AppendUint32(dst, uint32(v)) }

// AppendLong appends eight bytes, big-endian.
func AppendLong(dst []byte, v int64) []byte { return binary.BigEndian.AppendUint64(dst, uint64(v)) }

// AppendFloat appends the bits of v. As in Java, every NaN is written alike.
func AppendFloat(dst []byte, v float32) []byte { return AppendInt(dst, floatBits(v)) }

// AppendDouble appends the bits of v. As in Java, every NaN is written alike.
func AppendDouble(dst []byte, v float64) []byte { return AppendLong(dst, doubleBits(v)) }

func floatBits(v float32) int32 {
	if v != v {
		return 0x7fc00000
	}
	return int32(math.Float32bits(v))
}

func doubleBits(v float64) int64 {
	if v != v {
		return 0x7ff8000000000000
	}
	return int64(math.Float64bits(v))
}

// AppendVInt appends v as WritableUtils.writeVInt does.
func AppendVInt(dst []byte, v int32) []byte { return AppendVLong(dst, int64(v)) }

// AppendVLong appends v as WritableUtils.writeVLong does. It is not protobuf's
// varint:
//
//	-112..127   the value itself, in one byte
//	-113..-120  1 to 8 big-endian bytes of a positive value follow
//	-121..-128  1 to 8 big-endian bytes of a negative value's complement follow
func AppendVLong(dst []byte, v int64) []byte {
	if uint64(v+112) < 240 {
		return append(dst, byte(v))
	}
	return appendWideVLong(dst, v)
}

func appendWideVLong(dst []byte, v int64) []byte {
	marker := -112
	if v < 0 {
		v, marker = ^v, -120
	}
	size := (bits.Len64(uint64(v)) + 7) / 8
	dst = append(dst, byte(marker-size))
	for shift := 8 * (size - 1); shift >= 0; shift -= 8 {
		dst = append(dst, byte(v>>shift))
	}
	return dst
}

// VLongSize returns the size in bytes of the VInt or VLong that starts with first.
func VLongSize(first byte) int {
	switch marker := int(int8(first)); {
	case marker >= -112:
		return 1
	case marker >= -120:
		return -111 - marker
	default:
		return -119 - marker
	}
}

// AppendText appends s as a Text: a VInt length, then its bytes, untouched.
func AppendText(dst []byte, s string) []byte {
	if len(s) < 128 {
		dst = append(dst, byte(len(s)))
	} else {
		dst = appendWideVLong(dst, int64(javaLength(len(s))))
	}
	return append(dst, s...)
}

// AppendBytes appends b as a BytesWritable: an int length, then the bytes.
func AppendBytes(dst, b []byte) []byte {
	return append(AppendInt(dst, javaLength(len(b))), b...)
}
