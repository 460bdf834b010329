package linecode

import (
	"bytes"
	"cmp"
	"testing"

	"github.com/gohadoop/gohadoop/writable"
)

func FuzzTextLines(f *testing.F) {
	f.Add("a", "a\x00", "v\t\r\n\x0e", uint16(1))
	f.Add("a\x0b", "a", "", uint16(7))
	f.Add("a\x0f", "a\x0e", "x", uint16(60000))
	f.Add("", "\xff", "\x0b", uint16(2))
	texts, _ := writable.For[string]()
	codec := New(texts, texts)
	f.Fuzz(func(t *testing.T, a, b, value string, n uint16) {
		reducers := int(n) + 1
		line := func(key string) []byte {
			partition := len(key) * 7919 % reducers
			line := codec.Append(nil, &key, &value, partition, reducers)
			line = line[:len(line)-1]
			hashed, _, _ := bytes.Cut(line, []byte{'\t'})
			if got := int(writable.HashBytes(hashed)&0x7fffffff) % reducers; got != partition || bytes.ContainsAny(line, "\r\n") {
				t.Errorf("%q goes to %d, not %d", line, got, partition)
			}
			k, v, err := codec.Parse(nil, nil, line)
			if err != nil || string(k) != key || !bytes.Equal(v, writable.AppendText(nil, value)) {
				t.Errorf("%q is read as %q, %q, %v", line, k, v, err)
			}
			return line
		}
		if x, y := line(a), line(b); bytes.Compare(x, y) != cmp.Compare(a, b) {
			t.Errorf("%q and %q do not sort as their keys", x, y)
		}
		_, _, _ = codec.Parse(nil, nil, []byte(value))
	})
}

func TestValueOutOfRange(t *testing.T) {
	ints, _ := writable.For[int32]()
	if _, _, err := New(ints, ints).Parse(nil, nil, []byte("80000001\t4294967296")); err == nil {
		t.Error("an int32 took 2^32")
	}
}
