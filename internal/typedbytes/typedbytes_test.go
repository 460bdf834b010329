package typedbytes

import (
	"bufio"
	"errors"
	"io"
	"strings"
	"testing"
)

// nested is a map from 1 to a list of a string and a vector.
const nested = "\x0a\x00\x00\x00\x01" + "\x01\x01" + "\x09" + "\x07\x00\x00\x00\x02hi" + "\x08\x00\x00\x00\x01\x02\x01" + "\xff"

func readString(s string) ([]byte, error) { return Read(nil, bufio.NewReader(strings.NewReader(s))) }

func TestEveryCut(t *testing.T) {
	for n := 1; n < len(nested); n++ {
		if _, err := readString(nested[:n]); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("%d bytes: %v", n, err)
		}
	}
	if text, err := AppendText(nil, []byte(nested)); string(text) != "{1=[hi, [true]]}" || err != nil {
		t.Errorf("got %q, %v", text, err)
	}
}

func TestMalformed(t *testing.T) {
	for in, want := range map[string]string{
		"\x0b": "not a type code", "\x07\xff\xff\xff\xff": "negative", strings.Repeat("\x09", 2000): "nested", "plain text": "unexpected EOF",
	} {
		if _, err := readString(in); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %s", in, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(nested + "more")
	f.Fuzz(func(t *testing.T, in string) {
		_, _ = AppendText(nil, []byte(in))
		value, err := readString(in)
		if err != nil {
			return
		}
		if _, err := AppendText(nil, value); err != nil || !strings.HasPrefix(in, string(value)) {
			t.Errorf("read %q, which prints with the error %v", value, err)
		}
	})
}
