package writable

import (
	"bytes"
	"encoding/binary"
	"math"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"
)

// UTF8 is the class that Hadoop used for strings before Text. It is stored as
// writeUTF stores a string, but with NUL in one byte, and each reads the other.
type UTF8 string

func utf8Ops() ops {
	encode := func(dst []byte, p unsafe.Pointer) []byte { return appendModifiedUTF8(dst, *(*string)(p), "\x00") }
	return ops{
		class:  ioPackage + "UTF8",
		append: encode,
		decode: func(in *DataInput, p unsafe.Pointer) { *(*string)(p) = in.ReadUTF() },
		text:   textOps().text,
		hash: func(p unsafe.Pointer) int32 {
			var scratch [256]byte
			return HashBytes(encode(scratch[:0], p)[2:])
		},
		compare: func(a, b unsafe.Pointer) int {
			var scratchA, scratchB [256]byte
			return bytes.Compare(encode(scratchA[:0], a)[2:], encode(scratchB[:0], b)[2:])
		},
	}
}

// AppendUTF appends s as DataOutput.writeUTF does: a two-byte length, then
// modified UTF-8, in which NUL takes two bytes and each half of a surrogate
// pair takes three. It panics with an [*EncodeError] if s is not UTF-8, or
// takes more than 65535 bytes.
func AppendUTF(dst []byte, s string) []byte { return appendModifiedUTF8(dst, s, "\xc0\x80") }

func appendModifiedUTF8(dst []byte, s, nul string) []byte {
	start := len(dst)
	dst = append(dst, 0, 0)
	for i := 0; i < len(s); {
		r, size := utf8.DecodeRuneInString(s[i:])
		switch {
		case r == 0:
			dst = append(dst, nul...)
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

// ReadUTF is DataInput.readUTF. Half a surrogate pair, which Java allows, stays
// in its three-byte form, so that [AppendUTF] writes it back unchanged.
func (in *DataInput) ReadUTF() string {
	b := in.Next(int(uint16(in.ReadShort())))
	if utf8.Valid(b) && !hasFourByteRune(b) {
		return asString(in.own(b))
	}
	var scratch [256]byte
	s := scratch[:0]
	for i := 0; i < len(b); {
		r, size := decodeModifiedUTF8(b[i:])
		if size == 0 {
			in.failf("malformed modified UTF-8 at byte %d of a string", i)
			return ""
		}
		i += size
		if !utf16.IsSurrogate(r) {
			s = utf8.AppendRune(s, r)
			continue
		}
		low, size := decodeModifiedUTF8(b[i:])
		if whole := utf16.DecodeRune(r, low); whole != utf8.RuneError {
			s, i = utf8.AppendRune(s, whole), i+size
		} else {
			s = appendSurrogate(s, r)
		}
	}
	return asString(in.Keep(s))
}

func hasFourByteRune(b []byte) bool {
	for _, c := range b {
		if c >= 0xf0 {
			return true
		}
	}
	return false
}

// decodeModifiedUTF8 returns the first UTF-16 unit of b and its size, which is 0 if it is malformed.
func decodeModifiedUTF8(b []byte) (unit rune, size int) {
	switch {
	case len(b) >= 1 && b[0] < 0x80:
		return rune(b[0]), 1
	case len(b) >= 2 && b[0]&0xe0 == 0xc0 && b[1]&0xc0 == 0x80:
		return rune(b[0]&0x1f)<<6 | rune(b[1]&0x3f), 2
	case len(b) >= 3 && b[0]&0xf0 == 0xe0 && b[1]&0xc0 == 0x80 && b[2]&0xc0 == 0x80:
		return rune(b[0]&0x0f)<<12 | rune(b[1]&0x3f)<<6 | rune(b[2]&0x3f), 3
	}
	return 0, 0
}
