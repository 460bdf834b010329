package seqtool

import (
	"cmp"
	"fmt"
	"io"

	"github.com/gohadoop/gohadoop/internal/lines"
	"github.com/gohadoop/gohadoop/seqfile"
)

// A lineReader fails at a line that is over a limit, without holding much more of it than that.
type lineReader struct {
	*lines.Split
	source io.Reader
	limit  int
	read   int64
	err    error
}

func newLineReader(source io.Reader, limit int) *lineReader {
	r := &lineReader{source: source, limit: limit}
	r.Split = lines.NewSplit(r, 0, 0, func(int64) bool { return false }, nil, printSize)
	return r
}

// Read feeds the Split, which asks for more only while all that it holds is one unfinished line.
func (r *lineReader) Read(p []byte) (int, error) {
	const notOfTheLine = int64(len("\ufeff\r"))
	if !r.fits(r.read - r.Offset() - notOfTheLine) {
		return 0, r.err
	}
	n, err := r.source.Read(p)
	r.read += int64(n)
	return n, err
}

func (r *lineReader) fits(size int64) bool {
	if size > int64(r.limit) {
		r.err = fmt.Errorf("the line is %w of %d bytes", seqfile.ErrTooLarge, r.limit)
	}
	return r.err == nil
}

func (r *lineReader) Next() (line []byte, ok bool) {
	line, ok = r.Split.Next()
	return line, ok && r.fits(int64(len(line)))
}

func (r *lineReader) Err() error { return cmp.Or(r.err, r.Split.Err()) }
