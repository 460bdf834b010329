package writable_test

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/gohadoop/gohadoop/writable"
)

func TestDecodedValuesLast(t *testing.T) {
	var in writable.DataInput
	var source []byte
	var kept [][]byte
	for n := range 5000 {
		source = writable.AppendBytes(source[:0], bytes.Repeat([]byte{byte(n)}, n))
		in.Reset(source)
		kept = append(kept, in.ReadBytes())
	}
	clear(source)
	for n, b := range kept {
		if !bytes.Equal(b, bytes.Repeat([]byte{byte(n)}, n)) || cap(b) != n {
			t.Fatalf("value %d changed, or has capacity %d", n, cap(b))
		}
	}
}

func TestBorrowAliasesTheSource(t *testing.T) {
	source := writable.AppendBytes(nil, []byte("old"))
	in := writable.DataInput{Borrow: true}
	in.Reset(source)
	b := in.ReadBytes()
	copy(source[4:], "new")
	if string(b) != "new" {
		t.Errorf("got %q", b)
	}
}

type everything struct {
	Scalars scalars
	Note    note
	Array   writable.Array[string]
	Ints    writable.ArrayPrimitive[int32]
	Map     mixedMap
}

func sampleOfEverything() *everything {
	return &everything{rapid.Make[scalars]().Example(1), note{"\x00🌧"}, []string{"a", "b"}, []int32{1}, newMixedMap("")}
}

func TestEveryCutIsAnError(t *testing.T) {
	c := codecOf[everything](t)
	data := c.Append(nil, sampleOfEverything())
	var v everything
	for n := range data {
		if err := c.Unmarshal(data[:n], &v); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("cut at %d: %v", n, err)
		}
	}
	if err := c.Unmarshal(append(data, 0), &v); err == nil {
		t.Error("a byte left over is no error")
	}
}

func unmarshalError[T any](t *testing.T, data string) error {
	return codecOf[T](t).Unmarshal([]byte(data), new(T))
}

func TestBadData(t *testing.T) {
	const oneEntry = "\x00\x00\x00\x00\x01"
	for want, err := range map[string]error{
		"negative length -1":           unmarshalError[[]byte](t, "\xff\xff\xff\xff"),
		"need 2147483647 bytes":        unmarshalError[string](t, "\x8c\x7f\xff\xff\xff"),
		"does not fit a VInt":          unmarshalError[writable.VInt](t, "\x8c\x80\x00\x00\x00"),
		"2147483647 elements cannot":   unmarshalError[[]string](t, "\x7f\xff\xff\xff"),
		"malformed modified UTF-8":     unmarshalError[note](t, "\x00\x04🌧"),
		`holds "long", not "int"`:      unmarshalError[writable.ArrayPrimitive[int32]](t, "\x00\x04long\x00\x00\x00\x00"),
		"class id 5":                   unmarshalError[mixedMap](t, oneEntry+"\x05\x00"),
		"Text where a org.apache":      unmarshalError[writable.Map[int32, int32]](t, oneEntry+"\x8c\x00"),
		"unknown class Foo":            unmarshalError[mixedMap](t, "\x01\x01\x00\x03Foo\x00\x00\x00\x01\x01\x01"),
		"maps are nested more than 32": unmarshalError[mixedMap](t, strings.Repeat(oneEntry+"\x87", 1000)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
}

func TestHalfASurrogatePairSurvives(t *testing.T) {
	const data = "\x00\x04\xed\xa0\xbdx"
	c := codecOf[note](t)
	var v note
	if err := c.Unmarshal([]byte(data), &v); err != nil || string(c.Append(nil, &v)) != data {
		t.Errorf("decoded %q, %v", v.text, err)
	}
}

func checkNoAllocation[T any](t *testing.T, v *T) {
	t.Helper()
	c := codecOf[T](t)
	var in writable.DataInput
	buf, decoded := make([]byte, 0, 4096), new(T)
	allocations := testing.AllocsPerRun(1000, func() {
		in.Reset(c.Append(buf, v))
		c.Decode(&in, decoded)
		c.Hash(v)
		c.AppendText(buf, v)
		if c.Comparable() {
			c.Compare(v, decoded)
		}
		if c.Orderable() {
			in.Reset(c.AppendOrdered(buf, v))
			c.DecodeOrdered(&in, decoded)
		}
	})
	if allocations > 0 {
		t.Errorf("%T: %v allocations for each record", v, allocations)
	}
}

type plainWord string

func (w plainWord) CompareTo(other plainWord) int { return len(w) - len(other) }

func TestNoAllocation(t *testing.T) {
	checkNoAllocation(t, new("word"))
	checkNoAllocation(t, new(plainWord("word")))
	checkNoAllocation(t, &scalars{Float: 0.1, Double: 1.0 / 3, Bytes: []byte("a\x00"), Text: "b"})
	checkNoAllocation(t, &nestedKey{"a\x00", descendingPair{"b", nil}, descendingPair{"c", []byte("d")}})
	checkNoAllocation(t, &struct{ N byLastDigit }{7})
}

func TestHandWrittenDoesNotAllocate(t *testing.T) {
	c, v, buf := codecOf[note](t), &note{"nul\x00"}, make([]byte, 0, 64)
	var in writable.DataInput
	if n := testing.AllocsPerRun(1000, func() { in.Reset(c.Append(buf, v)); c.Decode(&in, v) }); n > 0 {
		t.Errorf("%v allocations for each record", n)
	}
}

// FuzzDecode checks that no input panics, and that what decodes is stable from then on.
func FuzzDecode(f *testing.F) {
	c, keys := codecOf[everything](f), codecOf[nestedKey](f)
	f.Add(c.Append(nil, sampleOfEverything()))
	f.Add(keys.AppendOrdered(nil, &nestedKey{Head: "a\x00"}))
	for _, values := range readGolden() {
		f.Add(fromHex[[]byte](values[len(values)-1].data))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, name := range []string{"MapWritable", "SortedMapWritable", "ArrayPrimitiveWritable", "UTF8", "DoubleWritable", "FloatWritable"} {
			_, _ = writable.ForClass("org.apache.hadoop.io."+name).AppendText(nil, data)
		}
		var in writable.DataInput
		in.Reset(data)
		keys.DecodeOrdered(&in, new(nestedKey))
		var v everything
		if c.Unmarshal(data, &v) != nil {
			return
		}
		first := c.Append(nil, &v)
		if err := c.Unmarshal(first, &v); err != nil || !bytes.Equal(first, c.Append(nil, &v)) {
			t.Fatalf("the value changed when written and read again: %v", err)
		}
	})
}

func benchmarkCodec[T any](b *testing.B, name string, v *T) {
	c := codecOf[T](b)
	var in writable.DataInput
	buf, decoded := make([]byte, 0, 4096), new(T)
	b.Run("type="+name+"/form=stored", func(b *testing.B) {
		b.SetBytes(int64(len(c.Append(buf, v))))
		for b.Loop() {
			in.Reset(c.Append(buf, v))
			c.Decode(&in, decoded)
		}
	})
	b.Run("type="+name+"/form=ordered", func(b *testing.B) {
		b.SetBytes(int64(len(c.AppendOrdered(buf, v))))
		for b.Loop() {
			in.Reset(c.AppendOrdered(buf, v))
			c.DecodeOrdered(&in, decoded)
		}
	})
}

func BenchmarkRoundTrip(b *testing.B) {
	benchmarkCodec(b, "string", new("sequence"))
	benchmarkCodec(b, "int64", new(int64(12195)))
	benchmarkCodec(b, "struct", &employee{"ann", 1250, 7001})
}
