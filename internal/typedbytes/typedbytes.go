// Package typedbytes reads Hadoop Streaming's typed bytes. A value is a code and
// then, with all numbers big-endian:
//
//	0 bytes, 7 string, 50 Writable, to 200   a 4-byte length, and the bytes
//	1 byte, 2 boolean                        1 byte
//	3 int, 5 float                           4 bytes
//	4 long, 6 double                         8 bytes
//	8 vector                                 a 4-byte count, and the values
//	9 list                                   values, and the code 255
//	10 map                                   a 4-byte count, and the keys and values in turn
package typedbytes

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
)

// The type codes.
const (
	Bytes    = 0
	Byte     = 1
	Boolean  = 2
	Int      = 3
	Long     = 4
	Float    = 5
	Double   = 6
	String   = 7
	Vector   = 8
	List     = 9
	Map      = 10
	Writable = 50

	lastApplicationCode = 200
	endOfList           = 255
)

const maxDepth = 1000

var fixedSizes = [...]int{Byte: 1, Boolean: 1, Int: 4, Long: 8, Float: 4, Double: 8}

func hasLength(code byte) bool {
	return code == Bytes || code == String || Writable <= code && code <= lastApplicationCode
}

// Read appends the bytes of the next value. It returns io.EOF only before a value.
func Read(dst []byte, r *bufio.Reader) ([]byte, error) {
	if _, err := r.Peek(1); err != nil {
		return dst, err
	}
	return read(dst, r, 0)
}

func read(dst []byte, r *bufio.Reader, depth int) ([]byte, error) {
	code, err := r.ReadByte()
	if err != nil {
		return dst, cutShort(err)
	}
	dst = append(dst, code)
	switch {
	case depth > maxDepth:
		return dst, fmt.Errorf("values are nested more than %d deep", maxDepth)
	case Byte <= code && code <= Double:
		return readFull(dst, r, fixedSizes[code])
	case code == List:
		for err == nil {
			if next, _ := r.Peek(1); len(next) == 1 && next[0] == endOfList {
				return readFull(dst, r, 1)
			}
			dst, err = read(dst, r, depth+1)
		}
		return dst, err
	case code != Vector && code != Map && !hasLength(code):
		return dst, fmt.Errorf("%d (%[1]q) is not a type code", code)
	}

	n, err := readLength(r)
	if dst = binary.BigEndian.AppendUint32(dst, uint32(n)); err == nil && hasLength(code) {
		return readFull(dst, r, n)
	}
	for ; n > 0 && err == nil; n-- {
		if dst, err = read(dst, r, depth+1); code == Map && err == nil {
			dst, err = read(dst, r, depth+1)
		}
	}
	return dst, err
}

// ReadUntyped is like Read for a length and bytes with no code, as in the rawbytes
// protocol. It appends only the bytes.
func ReadUntyped(dst []byte, r *bufio.Reader) ([]byte, error) {
	if _, err := r.Peek(1); err != nil {
		return dst, err
	}
	n, err := readLength(r)
	if err != nil {
		return dst, err
	}
	return readFull(dst, r, n)
}

func readLength(r *bufio.Reader) (int, error) {
	b, err := r.Peek(4)
	if err != nil {
		return 0, cutShort(err)
	}
	n := int32(binary.BigEndian.Uint32(b))
	if n < 0 {
		return 0, fmt.Errorf("a length is negative: %d", n)
	}
	_, err = r.Discard(4)
	return int(n), err
}

// readFull takes memory as the bytes come, since n may be text that was misread.
func readFull(dst []byte, r *bufio.Reader, n int) ([]byte, error) {
	for n > 0 {
		step := min(n, 1<<20)
		dst = slices.Grow(dst, step)[:len(dst)+step]
		if _, err := io.ReadFull(r, dst[len(dst)-step:]); err != nil {
			return dst, cutShort(err)
		}
		n -= step
	}
	return dst, nil
}

func cutShort(err error) error {
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}
