package writable

import (
	"bytes"
	"io"
	"strings"
	"unsafe"
)

// An ordering encodes values so that their bytes sort as they do.
//
//	integer           big-endian, with the sign bit flipped
//	float             its rank in Java's order, as an integer
//	string, last      its bytes
//	string, inner     its bytes with each 00 as 00 ff, then 00 01
//	struct            its fields in order
//	descending field  its inner form, with every bit flipped
type ordering struct {
	append func(dst []byte, p unsafe.Pointer) []byte
	decode func(in *DataInput, p unsafe.Pointer, d direction)
}

// A direction is the mask that a field's encoding is XORed with. It is signed
// so that it extends to any width.
type direction int8

const (
	ascending  direction = 0
	descending direction = -1
)

func (d direction) apply(b []byte) {
	if d == descending {
		for i := range b {
			b[i] = ^b[i]
		}
	}
}

// reversed returns the descending form of an inner ordering.
func (o ordering) reversed() ordering {
	return ordering{
		func(dst []byte, p unsafe.Pointer) []byte {
			start := len(dst)
			dst = o.append(dst, p)
			descending.apply(dst[start:])
			return dst
		},
		func(in *DataInput, p unsafe.Pointer, d direction) { o.decode(in, p, ^d) },
	}
}

// The bytes that follow a 00 in an inner string.
const (
	endOfString = 0x01
	escapedNUL  = 0xff
)

func appendEscaped(dst []byte, s string) []byte {
	for {
		i := strings.IndexByte(s, 0)
		if i < 0 {
			return append(append(dst, s...), 0, endOfString)
		}
		dst = append(append(dst, s[:i]...), 0, escapedNUL)
		s = s[i+1:]
	}
}

func (in *DataInput) readEscaped(d direction) []byte {
	rest, mask := in.data[in.pos:], byte(d)
	end, escaped := 0, false
	for {
		i := bytes.IndexByte(rest[end:], mask)
		if i < 0 || end+i+1 == len(rest) {
			in.failf("a string in a sort key has no end: %w", io.ErrUnexpectedEOF)
			return nil
		}
		end += i
		if rest[end+1]^mask == endOfString {
			break
		}
		end, escaped = end+2, true
	}
	in.pos += end + 2
	if !escaped && d == ascending {
		return in.own(rest[:end:end])
	}
	b := in.Keep(rest[:end])
	d.apply(b)
	if !escaped {
		return b
	}
	n := 0
	for i := 0; i < len(b); i, n = i+1, n+1 {
		if b[n] = b[i]; b[n] == 0 {
			i++
		}
	}
	return b[:n:n]
}

func (in *DataInput) readRest() []byte {
	rest := in.data[in.pos:len(in.data):len(in.data)]
	in.pos = len(in.data)
	return in.own(rest)
}
