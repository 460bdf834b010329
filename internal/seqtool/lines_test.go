package seqtool

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/gohadoop/gohadoop/seqfile"
)

func TestLongLineIsRefusedEarly(t *testing.T) {
	const limit = 5
	text := strings.NewReader("\ufeff12345\r\n12345\r" + strings.Repeat("x", 4*printSize))
	for _, source := range []io.Reader{text, iotest.OneByteReader(text)} {
		if _, err := text.Seek(0, io.SeekStart); err != nil {
			t.Fatal(err)
		}
		r := newLineReader(source, limit)
		count := 0
		for _, ok := r.Next(); ok; _, ok = r.Next() {
			count++
		}
		if count != 2 || !errors.Is(r.Err(), seqfile.ErrTooLarge) || r.read > 2*printSize {
			t.Errorf("read %d lines and %d bytes, and then got %v", count, r.read, r.Err())
		}
	}
}
