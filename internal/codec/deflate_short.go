package codec

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/klauspost/compress/flate"
)

// shortRecord is the length below which the library seeks no matches, and mostly builds a Huffman
// code only to throw it away. Its output is then a fifth larger than zlib's, and ten times slower
// to make than a block in deflate's fixed code.
const shortRecord = 128

// deflateShort appends raw deflate data for fewer than shortRecord bytes.
func (f *deflateFormat) deflateShort(dst, src []byte) []byte {
	start := len(dst)
	dst = appendFixedBlock(dst, src)
	fixedSize := len(dst) - start
	if fixedSize <= len(src)+5 && fixedSize <= ownCodeSize(src) {
		return dst
	}
	// Digits gain from a code of their own, and binary data from being stored.
	both := f.deflate(dst, src, (*flate.Writer).Close)
	if other := both[len(dst):]; len(other) < fixedSize {
		return append(both[:start], other...)
	}
	return both[:len(dst)]
}

// ownCodeSize estimates the bytes that src takes in a Huffman code made for it, with that code.
func ownCodeSize(src []byte) int {
	var seen [256]uint8
	distinct := 0
	for _, b := range src {
		distinct += int(1 - seen[b])
		seen[b] = 1
	}
	bitsEach := math.Log2(float64(distinct+1)) * 0.9 // bytes are never equally common
	return 18 + distinct/3 + int(bitsEach*float64(len(src))/8)
}

// appendFixedBlock appends a final block in the fixed code of RFC 1951, section 3.2.6, for fewer
// than shortRecord bytes.
func appendFixedBlock(dst, src []byte) []byte {
	const minMatch, endOfBlock = 3, 256
	w := deflateBits{dst: dst, bits: 0b011, count: 3} // final, fixed
	var lastSeen [256]uint8                           // by a hash of three bytes: their position, plus 1
	for i := 0; i < len(src); {
		length, from := 0, -1
		if i+minMatch <= len(src) {
			hash := (uint32(src[i]) | uint32(src[i+1])<<8 | uint32(src[i+2])<<16) * 0x9e3779b1 >> 24
			from, lastSeen[hash] = int(lastSeen[hash])-1, uint8(i+1)
			for from >= 0 && i+length < len(src) && src[from+length] == src[i+length] {
				length++
			}
		}
		if length < minMatch {
			w.writeSymbol(uint16(src[i]))
			i++
			continue
		}
		code, extra, extraBits := splitRange(uint16(length-minMatch), 2)
		w.writeSymbol(endOfBlock + 1 + code)
		w.write(extra, extraBits)
		code, extra, extraBits = splitRange(uint16(i-from-1), 1)
		w.writeCode(code, 5)
		w.write(extra, extraBits)
		i += length
	}
	w.writeSymbol(endOfBlock)
	for left := int(w.count); left > 0; left -= 8 {
		w.dst = append(w.dst, byte(w.bits))
		w.bits >>= 8
	}
	return w.dst
}

// splitRange codes a length or distance: 1<<precision codes share each power of two, and extra
// bits tell the rest.
func splitRange(value uint16, precision int) (code, extra uint16, extraBits uint) {
	extraBits = uint(max(bits.Len16(value)-precision-1, 0))
	return uint16(extraBits)<<precision + value>>extraBits, value & (1<<extraBits - 1), extraBits
}

// deflateBits packs bits from the low end of each byte.
type deflateBits struct {
	dst   []byte
	bits  uint64
	count uint
}

func (w *deflateBits) write(value uint16, n uint) {
	w.bits |= uint64(value) << (w.count & 63)
	if w.count += n; w.count >= 32 {
		w.dst = binary.LittleEndian.AppendUint32(w.dst, uint32(w.bits))
		w.bits >>= 32
		w.count -= 32
	}
}

// writeCode writes a Huffman code, which goes high bit first.
func (w *deflateBits) writeCode(code uint16, n uint) { w.write(bits.Reverse16(code<<(16-n)), n) }

func (w *deflateBits) writeSymbol(symbol uint16) {
	switch {
	case symbol < 144:
		w.write(uint16(bits.Reverse8(uint8(symbol+0b0011_0000))), 8)
	case symbol < 256:
		w.writeCode(symbol-144+0b1_1001_0000, 9)
	case symbol < 280:
		w.writeCode(symbol-256, 7)
	default:
		w.writeCode(symbol-280+0b1100_0000, 8)
	}
}
