package shell

import (
	"math"
	"testing"
)

func TestBinaryPrefix(t *testing.T) {
	for n, want := range map[int64]string{
		0: "0", 1023: "1023", 1024: "1 K", 1025: "1.0 K", 1280: "1.3 K", 1<<20 - 1: "1.0 M", -1536: "-1.5 K", 3 << 40: "3 T",
		math.MaxInt64: "8.0 E", math.MinInt64: "-8 E",
	} {
		equal(t, binaryPrefix(n, "", 1), want)
	}
}
