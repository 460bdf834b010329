package writable

import (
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
	digits, exp := javaDigits(scratch[:0], v, bitSize)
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
