package keyfield

import (
	"bytes"
	"cmp"
	"fmt"
	"math/big"
	"strings"
	"testing"
)

func mustParse(t testing.TB, options string) *Selection {
	t.Helper()
	s, err := Parse(options, "\t")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func (s *Selection) compare(a, b string) int {
	return bytes.Compare(s.AppendSortKey(nil, a), s.AppendSortKey(nil, b))
}

func TestOrder(t *testing.T) {
	// Each list rises, and = joins keys that are equal.
	for options, list := range map[string]string{
		"-n":          "-" + strings.Repeat("9", 200) + " -10 -9.5 -0.01 +5 0=-0=0.0 abc=abd .5 1e3 1.5=1.50 007 7=7.0 " + strings.Repeat("1", 126),
		"-k1,1 -k2nr": "a\t10 a\t9 a\t-1 a a\x00\t1 ab\t1=ab\t1.0",
		"-k2,2":       "x=y z\t\tq a\tb=c\tb\td",
		"-r":          "b ab a\x00 a",
	} {
		s, groups := mustParse(t, options), strings.Split(list, " ")
		for i := range groups {
			for j := range groups {
				for a := range strings.SplitSeq(groups[i], "=") {
					for b := range strings.SplitSeq(groups[j], "=") {
						if got := s.compare(a, b); got != cmp.Compare(i, j) {
							t.Errorf("%s: %q against %q gives %d", options, a, b, got)
						}
					}
				}
			}
		}
	}
}

func TestHash(t *testing.T) {
	for options, want := range map[string]int32{"": 233, "-k1,1": -1978} {
		if got := mustParse(t, options).Hash("é"); got != want {
			t.Errorf("%q: got %d, want %d", options, got, want)
		}
	}
}

func TestMalformedOptions(t *testing.T) {
	for _, options := range []string{"-k", "-k0", "-k1.0", "-k1,", "-k2,2g", "-kx", "-k99999999999"} {
		if _, err := Parse(options, "\t"); err == nil {
			t.Errorf("%s is accepted", options)
		}
	}
}

func FuzzNumbers(f *testing.F) {
	f.Add(int64(-15), uint8(1), int64(-149), uint8(2))
	f.Add(int64(100), uint8(2), int64(1), uint8(0))
	s := mustParse(f, "-k1,1nr")
	f.Fuzz(func(t *testing.T, a int64, aPlaces uint8, b int64, bPlaces uint8) {
		x, _ := new(big.Rat).SetString(fmt.Sprintf("%de-%d", a, aPlaces))
		y, _ := new(big.Rat).SetString(fmt.Sprintf("%de-%d", b, bPlaces))
		if p, q := x.FloatString(int(aPlaces)), y.FloatString(int(bPlaces)); s.compare(p, q) != y.Cmp(x) {
			t.Errorf("%s against %s gives %d", p, q, s.compare(p, q))
		}
	})
}

func FuzzOptions(f *testing.F) {
	f.Add("-k2.3,1.9nr -k 4", "::", "a::b:::")
	f.Fuzz(func(t *testing.T, options, separator, key string) {
		if s, err := Parse(options, separator); err == nil {
			s.Hash(key)
			if sortKey := s.AppendSortKey(nil, key); len(sortKey) == 0 && !s.IsEmpty() {
				t.Error("no sort key")
			}
		}
	})
}
