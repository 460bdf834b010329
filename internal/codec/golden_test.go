package codec

import (
	"fmt"
	"testing"
)

// interop/codec has Hadoop write these files.
func TestGoldenFiles(t *testing.T) {
	var text []byte
	for i := range 30_000 {
		text = fmt.Appendf(text, "the same line, but for a digit: %d\n", i/10_000)
	}
	const dir = "../../testdata/codec/"
	for _, c := range []*Codec{Default, Gzip, Bzip2, Snappy, Lz4} {
		checkDecompresses(t, c, readFile(t, dir+"empty"+c.suffix), nil)
		checkDecompresses(t, c, readFile(t, dir+"repetitive"+c.suffix), text)
	}

	file := readFile(t, dir+"repetitive.bz2")
	if file[14]&0x80 == 0 {
		t.Error("the first bzip2 block is not randomised")
	}
	checkSplits(t, file, text, 7)
}
