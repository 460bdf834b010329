package writable

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"unicode/utf16"
	"unicode/utf8"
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

// AppendUTF appends s as DataOutput.writeUTF does: a two-byte length, then
// modified UTF-8, in which NUL takes two bytes and each half of a surrogate
// pair takes three. It panics with an [*EncodeError] if s is not UTF-8, or
// takes more than 65535 bytes.
func AppendUTF(dst []byte, s string) []byte {
	start := len(dst)
	dst = append(dst, 0, 0)
	for i := 0; i < len(s); {
		r, size := utf8.DecodeRuneInString(s[i:])
		switch {
		case r == 0:
			dst = append(dst, 0xc0, 0x80)
		case size == 4:
			high, low := utf16.EncodeRune(r)
			dst = appendSurrogate(appendSurrogate(dst, high), low)
		case r == utf8.RuneError && size == 1:
			if !startsWithSurrogate(s[i:]) {
				cannotEncode("writeUTF needs UTF-8, but byte %d of the string is %#02x", i, s[i])
			}
			size = 3 // Half a pair, which Java allows and ReadUTF preserves.
			fallthrough
		default:
			dst = append(dst, s[i:i+size]...)
		}
		i += size
	}
	n := len(dst) - start - 2
	if n > math.MaxUint16 {
		cannotEncode("a string of %d bytes is over writeUTF's limit of %d", n, math.MaxUint16)
	}
	binary.BigEndian.PutUint16(dst[start:], uint16(n))
	return dst
}

func appendSurrogate(dst []byte, r rune) []byte {
	return append(dst, 0xed, 0x80|byte(r>>6)&0x3f, 0x80|byte(r)&0x3f)
}

func startsWithSurrogate(s string) bool {
	return len(s) >= 3 && s[0] == 0xed && s[1]&0xe0 == 0xa0 && s[2]&0xc0 == 0x80
}
