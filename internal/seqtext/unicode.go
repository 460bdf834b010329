package seqtext

import (
	"slices"
	"unicode/utf8"
)

// AsJavaPrints replaces what is not UTF-8 in buf[start:] as Java's decoder does,
// with one U+FFFD for each stray byte, cut sequence or encoded surrogate.
func AsJavaPrints(buf []byte, start int) []byte {
	if utf8.Valid(buf[start:]) {
		return buf
	}
	text := slices.Clone(buf[start:])
	for buf = buf[:start]; len(text) > 0; {
		r, size := utf8.DecodeRune(text)
		if r == utf8.RuneError && size == 1 {
			size = malformedSize(text)
		}
		buf, text = utf8.AppendRune(buf, r), text[size:]
	}
	return buf
}

// malformedSize returns how many bytes of b, which does not start with a character, Java takes as one fault.
func malformedSize(b []byte) int {
	low, high := byte(0x80), byte(0xbf) // of the second byte
	switch lead := b[0]; {
	case lead == 0xe0:
		low = 0xa0
	case lead == 0xf0:
		low = 0x90
	case lead == 0xf4:
		high = 0x8f
	case lead < 0xe0 || lead > 0xf4:
		return 1
	}
	switch {
	case len(b) < 2 || b[1] < low || b[1] > high:
		return 1
	case len(b) < 3 || utf8.RuneStart(b[2]):
		return 2
	}
	return 3
}

// Quoted appends text as a JSON string, with what is not UTF-8 replaced. Unlike encoding/json, it does not allocate.
func Quoted(dst, text []byte) []byte {
	const digits = "0123456789abcdef"
	start, copied := len(dst), 0
	dst = append(dst, '"')
	for i, c := range text {
		if c >= ' ' && c != '"' && c != '\\' {
			continue
		}
		dst, copied = append(append(dst, text[copied:i]...), '\\'), i+1
		switch c {
		case '"', '\\':
			dst = append(dst, c)
		case '\n':
			dst = append(dst, 'n')
		case '\t':
			dst = append(dst, 't')
		default:
			dst = append(dst, 'u', '0', '0', digits[c>>4], digits[c&15])
		}
	}
	return AsJavaPrints(append(append(dst, text[copied:]...), '"'), start)
}
