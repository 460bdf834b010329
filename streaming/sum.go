package streaming

import (
	"math/big"
	"math/bits"
	"strconv"
)

// A Sum is a total of 64-bit integers that cannot overflow, since it has 128 bits.
// It is a value for a Fold, which has no way to report an overflow. It prints in
// decimal, and its zero value is 0.
type Sum struct {
	// The total is High × 2⁶⁴ + Low, so that sums order as their fields do.
	High, Low int64
}

// SumOf returns the sum that holds n alone.
func SumOf(n int64) Sum { return Sum{Low: n} }

// Plus returns s + other.
func (s Sum) Plus(other Sum) Sum {
	low, carry := bits.Add64(uint64(s.Low), uint64(other.Low), 0)
	// A negative Low borrows one from High.
	borrowed := s.Low>>63 + other.Low>>63 - int64(low)>>63
	return Sum{s.High + other.High + int64(carry) + borrowed, int64(low)}
}

// Int returns the total.
func (s Sum) Int() *big.Int {
	total := big.NewInt(s.High)
	return total.Add(total.Lsh(total, 64), big.NewInt(s.Low))
}

// String returns the total in decimal.
func (s Sum) String() string {
	if s.High == 0 {
		return strconv.FormatInt(s.Low, 10)
	}
	return s.Int().String()
}
