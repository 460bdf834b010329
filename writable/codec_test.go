package writable_test

import (
	"bytes"
	"cmp"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/gohadoop/gohadoop/writable"
)

func codecOf[T any](t testing.TB) *writable.Codec[T] {
	t.Helper()
	c, err := writable.For[T]()
	if err != nil {
		t.Fatal(err)
	}
	return c
}

var sameValue = []gocmp.Option{cmpopts.EquateEmpty(), cmpopts.EquateNaNs()}

// checkProperties checks that values round-trip, and that sort keys sort as Compare does.
func checkProperties[T any](t *testing.T, values *rapid.Generator[T]) {
	t.Helper()
	c := codecOf[T](t)
	rapid.Check(t, func(t *rapid.T) {
		a, b := values.Draw(t, "a"), values.Draw(t, "b")
		got := b
		if err := c.Unmarshal(c.Append(nil, &a), &got); err != nil {
			t.Fatal(err)
		}
		if diff := gocmp.Diff(a, got, sameValue...); diff != "" {
			t.Fatalf("stored form (-want +got):\n%s", diff)
		}
		if !c.Orderable() {
			return
		}
		keyA, keyB := c.AppendOrdered(nil, &a), c.AppendOrdered(nil, &b)
		if got, want := bytes.Compare(keyA, keyB), cmp.Compare(c.Compare(&a, &b), 0); got != want {
			t.Fatalf("sort keys compare as %d, values as %d", got, want)
		}
		for _, borrow := range []bool{false, true} {
			in := writable.DataInput{Borrow: borrow}
			in.Reset(keyA)
			got = b
			c.DecodeOrdered(&in, &got)
			if err := in.Finish(); err != nil {
				t.Fatal(err)
			}
			if diff := gocmp.Diff(a, got, sameValue...); diff != "" {
				t.Fatalf("sort key (-want +got):\n%s", diff)
			}
		}
	})
}

type scalars struct {
	Bool   bool
	Byte   int8
	Short  int16
	Int    int32
	Long   int64
	Native int
	VInt   writable.VInt
	VLong  writable.VLong
	Float  float32
	Double float64
	Null   writable.Null
	MD5    writable.MD5Hash
	Bytes  []byte
	Text   string
}

type descendingPair struct {
	First  string `writable:"desc"`
	Second []byte
}

type nestedKey struct {
	Head string
	Pair descendingPair `writable:"desc"`
	Tail descendingPair
}

// awkward draws short strings of the bytes that the sort key escapes, so that ties and prefixes are common.
var awkward = rapid.SliceOfN(rapid.SampledFrom([]byte{0, 1, 0xfe, 0xff}), 0, 2)

func TestProperties(t *testing.T) {
	checkProperties(t, rapid.Bool())
	checkProperties(t, rapid.Int8())
	checkProperties(t, rapid.Int16())
	checkProperties(t, rapid.Int32())
	checkProperties(t, rapid.Int64())
	checkProperties(t, rapid.Float32())
	checkProperties(t, rapid.Float64())
	checkProperties(t, rapid.String())
	checkProperties(t, awkward)
	checkProperties(t, rapid.Make[scalars]())
	checkProperties(t, rapid.Make[struct {
		All scalars `writable:"desc"`
	}]())
	checkProperties(t, rapid.Make[writable.Array[scalars]]())
	checkProperties(t, rapid.Make[writable.ArrayPrimitive[uint16]]())
	checkProperties(t, rapid.Make[writable.ArrayPrimitive[float64]]())
	checkProperties(t, rapid.Make[writable.UTF8]())
	checkProperties(t, rapid.Make[writable.Map[string, writable.SortedMap[int16, []byte]]]())
	pairs := rapid.Custom(func(t *rapid.T) descendingPair {
		return descendingPair{string(awkward.Draw(t, "first")), awkward.Draw(t, "second")}
	})
	checkProperties(t, pairs)
	checkProperties(t, rapid.Custom(func(t *rapid.T) nestedKey {
		return nestedKey{string(awkward.Draw(t, "head")), pairs.Draw(t, "pair"), pairs.Draw(t, "tail")}
	}))
}
