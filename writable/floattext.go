package writable

import (
	"bytes"
	"math"
	"strconv"
)

// appendJavaFloat appends Double.toString of v, or Float.toString if bitSize is 32.
func appendJavaFloat(dst []byte, v float64, bitSize int) []byte {
	if v != v {
		return append(dst, "NaN"...)
	}
	if math.Signbit(v) {
		dst, v = append(dst, '-'), -v
	}
	switch {
	case v == 0:
		return append(dst, "0.0"...)
	case math.IsInf(v, 0):
		return append(dst, "Infinity"...)
	}
	var scratch [32]byte
	digits, exp := shortestDigits(scratch[:0], v, bitSize)
	switch {
	case exp < -3 || exp >= 7:
		dst = appendFraction(append(dst, digits[0]), digits[1:])
		return strconv.AppendInt(append(dst, 'E'), int64(exp), 10)
	case exp < 0:
		return append(append(dst, "0.00"[:1-exp]...), digits...)
	}
	for len(digits) <= exp {
		digits = append(digits, '0')
	}
	return appendFraction(append(dst, digits[:exp+1]...), digits[exp+1:])
}

func appendFraction(dst, digits []byte) []byte {
	if len(digits) == 0 {
		return append(dst, ".0"...)
	}
	return append(append(dst, '.'), digits...)
}

// shortestDigits returns the fewest digits that identify v, and the power of ten of the first.
func shortestDigits(buf []byte, v float64, bitSize int) (digits []byte, exp int) {
	buf = strconv.AppendFloat(buf, v, 'e', -1, bitSize)
	e := bytes.IndexByte(buf, 'e')
	exp, _ = strconv.Atoi(string(buf[e+1:]))
	if e == 1 {
		return buf[:1], exp
	}
	buf[1] = buf[0]
	return buf[1:e], exp
}
