// Package javastring treats UTF-8 bytes as the java.lang.String that they decode to.
package javastring

import (
	"cmp"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Valid replaces what is not UTF-8 as Java's decoder does: each sequence that
// starts well and breaks off becomes one U+FFFD, and so does a surrogate.
func Valid(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	var valid strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		if r == utf8.RuneError && size == 1 {
			size = malformedLength(s)
		}
		valid.WriteRune(r)
		s = s[size:]
	}
	return valid.String()
}

func malformedLength(s string) int {
	continues := func(i int) bool { return i < len(s) && s[i]&0xc0 == 0x80 }
	switch first := s[0]; {
	case first < 0xe0 || first > 0xf4 || !continues(1):
		return 1
	case first == 0xe0 && s[1] < 0xa0, first == 0xf0 && s[1] < 0x90, first == 0xf4 && s[1] > 0x8f:
		return 1
	case !continues(2):
		return 2
	}
	return 3
}

// Hash is String.hashCode.
func Hash(s string) (h int32) {
	for _, r := range Valid(s) {
		if r > 0xffff {
			high, low := utf16.EncodeRune(r)
			h, r = 31*h+high, low
		}
		h = 31*h + r
	}
	return h
}

// Compare has the sign of String.compareTo, in which what lies above U+FFFF comes
// before U+E000. Bytes that are not UTF-8 stay distinct.
func Compare(a, b string) int {
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			return cmp.Compare(rank(a[i]), rank(b[i]))
		}
	}
	return cmp.Compare(len(a), len(b))
}

func rank(b byte) int {
	if b == 0xee || b == 0xef { // These start U+E000 to U+FFFF.
		return int(b) + 0x100
	}
	return int(b)
}
