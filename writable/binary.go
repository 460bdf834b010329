package writable

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"strings"
	"unsafe"
)

// Null is NullWritable: it takes no bytes.
type Null struct{}

// MD5Hash is Hadoop's MD5Hash: the 16 bytes of a digest.
type MD5Hash [16]byte

// String returns the digest in hex.
func (h MD5Hash) String() string { return hex.EncodeToString(h[:]) }

func textOps() ops {
	raw := func(dst []byte, p unsafe.Pointer) []byte { return append(dst, *(*string)(p)...) }
	return ops{
		class:   ioPackage + "Text",
		append:  func(dst []byte, p unsafe.Pointer) []byte { return AppendText(dst, *(*string)(p)) },
		decode:  func(in *DataInput, p unsafe.Pointer) { *(*string)(p) = in.ReadText() },
		hash:    func(p unsafe.Pointer) int32 { return hashString(*(*string)(p)) },
		text:    raw,
		compare: func(a, b unsafe.Pointer) int { return strings.Compare(*(*string)(a), *(*string)(b)) },
		inner: ordering{
			func(dst []byte, p unsafe.Pointer) []byte { return appendEscaped(dst, *(*string)(p)) },
			func(in *DataInput, p unsafe.Pointer, d direction) { *(*string)(p) = asString(in.readEscaped(d)) },
		},
		last: ordering{raw, func(in *DataInput, p unsafe.Pointer, _ direction) { *(*string)(p) = asString(in.readRest()) }},
	}
}

func bytesOps() ops {
	return ops{
		class:   ioPackage + "BytesWritable",
		append:  func(dst []byte, p unsafe.Pointer) []byte { return AppendBytes(dst, *(*[]byte)(p)) },
		decode:  func(in *DataInput, p unsafe.Pointer) { *(*[]byte)(p) = in.ReadBytes() },
		hash:    func(p unsafe.Pointer) int32 { return HashBytes(*(*[]byte)(p)) },
		text:    func(dst []byte, p unsafe.Pointer) []byte { return appendSpacedHex(dst, *(*[]byte)(p)) },
		compare: func(a, b unsafe.Pointer) int { return bytes.Compare(*(*[]byte)(a), *(*[]byte)(b)) },
		inner: ordering{
			func(dst []byte, p unsafe.Pointer) []byte { return appendEscaped(dst, asString(*(*[]byte)(p))) },
			func(in *DataInput, p unsafe.Pointer, d direction) { *(*[]byte)(p) = in.readEscaped(d) },
		},
		last: ordering{
			func(dst []byte, p unsafe.Pointer) []byte { return append(dst, *(*[]byte)(p)...) },
			func(in *DataInput, p unsafe.Pointer, _ direction) { *(*[]byte)(p) = in.readRest() },
		},
	}
}

func md5Ops() ops {
	digest := func(p unsafe.Pointer) []byte { return (*MD5Hash)(p)[:] }
	appendDigest := func(dst []byte, p unsafe.Pointer) []byte { return append(dst, digest(p)...) }
	decode := func(in *DataInput, p unsafe.Pointer) {
		clear(digest(p))
		copy(digest(p), in.Next(len(MD5Hash{})))
	}
	order := ordering{appendDigest, func(in *DataInput, p unsafe.Pointer, d direction) {
		decode(in, p)
		d.apply(digest(p))
	}}
	return ops{
		class:   ioPackage + "MD5Hash",
		append:  appendDigest,
		decode:  decode,
		hash:    func(p unsafe.Pointer) int32 { return int32(binary.BigEndian.Uint32(digest(p))) },
		text:    func(dst []byte, p unsafe.Pointer) []byte { return hex.AppendEncode(dst, digest(p)) },
		compare: func(a, b unsafe.Pointer) int { return bytes.Compare(digest(a), digest(b)) },
		inner:   order,
		last:    order,
	}
}

func nullOps() ops {
	nothing := func(dst []byte, _ unsafe.Pointer) []byte { return dst }
	order := ordering{nothing, func(*DataInput, unsafe.Pointer, direction) {}}
	return ops{
		class:   ioPackage + "NullWritable",
		append:  nothing,
		decode:  func(*DataInput, unsafe.Pointer) {},
		hash:    func(unsafe.Pointer) int32 { return 0 },
		text:    func(dst []byte, _ unsafe.Pointer) []byte { return append(dst, "(null)"...) },
		compare: func(_, _ unsafe.Pointer) int { return 0 },
		inner:   order,
		last:    order,
	}
}

// HashBytes is WritableComparator.hashBytes: the hashCode of a Text or
// BytesWritable that holds b.
func HashBytes(b []byte) int32 { return hashString(asString(b)) }

// hashString computes h = 31*h + byte, from 1, over signed bytes. Taking four
// bytes a step shortens the chain of dependent multiplications.
func hashString(s string) int32 {
	h := int32(1)
	for ; len(s) >= 4; s = s[4:] {
		h = h*(31*31*31*31) + int32(int8(s[0]))*(31*31*31) + int32(int8(s[1]))*(31*31) + int32(int8(s[2]))*31 + int32(int8(s[3]))
	}
	for i := range len(s) {
		h = 31*h + int32(int8(s[i]))
	}
	return h
}

// appendSpacedHex appends b as BytesWritable prints it: "6f 6e 65".
func appendSpacedHex(dst, b []byte) []byte {
	const digits = "0123456789abcdef"
	if len(b) == 0 {
		return dst
	}
	for _, c := range b {
		dst = append(dst, digits[c>>4], digits[c&15], ' ')
	}
	return dst[:len(dst)-1]
}
