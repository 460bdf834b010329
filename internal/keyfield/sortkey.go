package keyfield

import (
	"encoding/binary"
	"strings"
)

// AppendSortKey appends bytes that sort as the comparator sorts key, so that a
// key is parsed once and not in every comparison. Each part is one of these, with
// every bit flipped if it is reversed:
//
//	missing   00 00
//	text      its bytes with each 00 as 00 ff, then 00 01
//	number    80 + the count of whole digits, the digits, those of the fraction,
//	          00, and a tie-break; with every bit flipped if it is negative
//
// Where Hadoop's comparisons contradict one another, as for two keys that both
// lack a part, this picks one order.
func (s *Selection) AppendSortKey(dst []byte, key string) []byte {
	for i := range s.parts {
		p, mark := &s.parts[i], len(dst)
		switch start, end, ok := s.locate(key, p); {
		case !ok:
			dst = append(dst, 0, 0)
		case p.numeric:
			dst = appendNumber(dst, key[start:end], key[start])
		default:
			dst = appendText(dst, key[start:end])
		}
		if p.reverse {
			flip(dst[mark:])
		}
	}
	return dst
}

func flip(b []byte) {
	for i := range b {
		b[i] = ^b[i]
	}
}

func appendText(dst []byte, text string) []byte {
	for {
		i := strings.IndexByte(text, 0)
		if i < 0 {
			return append(append(dst, text...), 0, 1)
		}
		dst, text = append(append(dst, text[:i]...), 0, 0xff), text[i+1:]
	}
}

// manyDigits is the count of digits from which the count takes four more bytes.
const manyDigits = 0x7e

// appendNumber takes a minus sign, digits and a fraction from the start of text.
// Hadoop orders equal whole numbers by the byte after the digits or, without one,
// by the first byte: so 007 < 7, and 0 < a < b.
func appendNumber(dst []byte, text string, first byte) []byte {
	text, negative := strings.CutPrefix(text, "-")
	whole, rest := cutDigits(strings.TrimLeft(text, "0"))
	fraction, tieBreak := "", first
	switch {
	case strings.HasPrefix(rest, "."):
		fraction, _ = cutDigits(rest[1:])
		fraction = strings.TrimRight(fraction, "0")
		if whole == "" && !negative {
			tieBreak = '0'
		} else if !negative {
			tieBreak = whole[0]
		}
	case rest != "":
		tieBreak = rest[0]
	}
	if negative && whole == "" && fraction == "" {
		negative, tieBreak = false, '0'
	}

	mark := len(dst)
	if dst = append(dst, 0x80+byte(min(len(whole), manyDigits))); len(whole) >= manyDigits {
		dst = binary.BigEndian.AppendUint32(dst, uint32(len(whole)))
	}
	dst = append(append(append(dst, whole...), fraction...), 0, tieBreak^0x80) // Java's bytes are signed.
	if negative {
		flip(dst[mark:])
	}
	return dst
}

func cutDigits(text string) (digits, rest string) {
	i := 0
	for i < len(text) && text[i]-'0' < 10 {
		i++
	}
	return text[:i], text[i:]
}
