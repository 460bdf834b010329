package writable

import (
	"bytes"
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"strconv"
)

// The JDKs that Hadoop runs on (8 to 17) do not always print the shortest
// digits: 2e23 is 1.9999999999999998E23, and 2^-44 has a digit too many. This
// file reproduces them. They use Steele and White's free-format algorithm, with
// a shortcut for integers, margins that are too narrow at powers of two, and
// arithmetic in machine words that may overflow.

// javaDigits returns the digits that Java prints for v > 0, and the power of ten of the first.
func javaDigits(buf []byte, v float64, bitSize int) (digits []byte, exp int) {
	fullPrecision, lowestBit := 53, -1074
	if bitSize == 32 {
		fullPrecision, lowestBit = 24, -149
	}
	fraction, binExp := math.Frexp(v)
	precision := min(fullPrecision, binExp-lowestBit)
	odd := uint64(fraction * (1 << 53))
	odd >>= bits.TrailingZeros64(odd)
	oddExp := binExp - bits.Len64(odd) // v = odd × 2^oddExp
	if oddExp >= 0 && binExp <= 63 {
		return integerDigits(buf, odd<<oddExp, binExp-precision-2)
	}

	exp = int(math.Floor(float64((2*fraction-1.5)*0.289529654) + 0.176091259 + float64(float64(binExp-1)*0.301029995663981)))
	marginExp := binExp - precision - 1
	if odd == 1 {
		marginExp--
	}
	s := newScaled(odd, oddExp, marginExp, exp)
	var end ending
	switch width := s.width(); {
	case width < 32:
		digits, exp, end = wordDigits[int32](buf, s, exp)
	case width < 64:
		digits, exp, end = wordDigits[int64](buf, s, exp)
	default:
		// Far from the faults, exact arithmetic gives the shortest digits, which strconv finds faster.
		if odd != 1 && precision == fullPrecision && binExp < precision-4 {
			if digits, exp := shortestDigits(buf, v, bitSize); len(digits) > 1 {
				return digits, exp
			}
		}
		digits, exp, end = bigDigits(buf, s, exp)
	}
	if end.high && (!end.low || end.half > 0 || end.half == 0 && digits[len(digits)-1]&1 == 1) {
		exp += roundUp(digits)
	}
	return digits, exp
}

// integerDigits rounds away the decimal digits that lie wholly within n's last noiseBits bits.
func integerDigits(buf []byte, n uint64, noiseBits int) (digits []byte, exp int) {
	unit := uint64(1)
	for noiseBits > 0 && unit*10 <= 1<<noiseBits {
		unit *= 10
	}
	buf = strconv.AppendUint(buf, (n+unit/2)/unit*unit, 10)
	return bytes.TrimRight(buf, "0"), len(buf) - 1
}

// scaled holds v/10^exp as value/unit. Digits within margin/unit of it identify v.
type scaled struct {
	value, unit, margin term
}

// A term is factor × 2^twos × 5^fives.
type term struct {
	factor      uint64
	twos, fives int
}

func newScaled(odd uint64, oddExp, marginExp, exp int) scaled {
	up, down := max(0, -exp), max(0, exp)
	s := scaled{term{odd, oddExp + up, up}, term{1, down, down}, term{1, marginExp + up, up}}
	common := min(s.value.twos, s.unit.twos, s.margin.twos)
	s.value.twos, s.unit.twos, s.margin.twos = s.value.twos-common, s.unit.twos-common, s.margin.twos-common
	return s
}

// width is Java's estimate of the bits that the value and ten units take.
func (s scaled) width() int {
	fiveBits := func(n int) int { return int(math.Ceil(float64(n) * (math.Ln10/math.Ln2 - 1))) }
	return max(bits.Len64(s.value.factor)+s.value.twos+fiveBits(s.value.fives), s.unit.twos+1+fiveBits(s.unit.fives+1))
}

func (t term) word() uint64 {
	n := t.factor << t.twos
	for range t.fives {
		n *= 5
	}
	return n
}

func (t term) big() *big.Int {
	n := new(big.Int).Exp(big.NewInt(5), big.NewInt(int64(t.fives)), nil)
	return n.Lsh(n.Mul(n, new(big.Int).SetUint64(t.factor)), uint(t.twos))
}

// An ending says whether the digits so far identify v as they are (low) or
// rounded up (high), and how the remainder compares with half a digit.
type ending struct {
	low, high bool
	half      int
}

// firstDigit drops a leading zero, which means that exp was one too high, and
// asks for a second digit where the exponent form will show one.
func firstDigit(digits []byte, exp int, end ending) ([]byte, int, ending) {
	if digits[0] == '0' && !end.high {
		digits, exp = digits[:0], exp-1
	}
	if exp < -3 || exp >= 8 {
		end = ending{}
	}
	return digits, exp, end
}

func wordDigits[T int32 | int64](digits []byte, s scaled, exp int) ([]byte, int, ending) {
	value, unit, margin := T(s.value.word()), T(s.unit.word()), T(s.margin.word())
	var end ending
	for first := true; !end.low && !end.high; first = false {
		digits = append(digits, '0'+byte(value/unit))
		value, margin = value%unit*10, margin*10
		overflow := margin <= 0 && !first
		end = ending{overflow || value < margin, overflow || value+margin > 10*unit, 0}
		if first {
			digits, exp, end = firstDigit(digits, exp, end)
		}
	}
	end.half = cmp.Compare(2*value-10*unit, 0)
	return digits, exp, end
}

func bigDigits(digits []byte, s scaled, exp int) ([]byte, int, ending) {
	value, unit, margin, ten := s.value.big(), s.unit.big(), s.margin.big(), big.NewInt(10)
	tenUnits := new(big.Int).Mul(unit, ten)
	var digit, scratch big.Int
	var end ending
	for first := true; !end.low && !end.high; first = false {
		digit.QuoRem(value, unit, &scratch)
		digits = append(digits, '0'+byte(digit.Int64()))
		value.Mul(&scratch, ten)
		margin.Mul(margin, ten)
		end = ending{value.Cmp(margin) < 0, scratch.Add(value, margin).Cmp(tenUnits) >= 0, 0}
		if first {
			digits, exp, end = firstDigit(digits, exp, end)
		}
	}
	end.half = scratch.Lsh(value, 1).Cmp(tenUnits)
	return digits, exp, end
}

// roundUp adds one to the last digit, and returns the carry into the exponent.
func roundUp(digits []byte) int {
	for i := len(digits) - 1; i >= 0; i-- {
		if digits[i] != '9' {
			digits[i]++
			return 0
		}
		digits[i] = '0'
	}
	digits[0] = '1'
	return 1
}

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
