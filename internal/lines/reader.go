// Package lines reads text as Hadoop's LineReader does, whole or by split.
package lines

import (
	"bytes"
	"errors"
	"io"

	"github.com/gohadoop/gohadoop/internal/padded"
)

// A Reader cuts a stream into lines of any length. A line ends at a delimiter or,
// without one, at LF, CRLF or a lone CR. An unterminated last line counts.
type Reader struct {
	source    io.Reader
	delimiter []byte
	buffer    []byte
	size      int   // of one read
	at        int   // the start of the next line
	base      int64 // the stream offset of buffer[0]
	err       error

	// Where the searches stopped: at a match, or at the end of the buffer. With
	// these, text without CRs is searched for them only once for each buffer.
	lf, cr, match int
}

// NewReader returns a reader that buffers size bytes. An empty delimiter stands
// for the usual line ends.
func NewReader(source io.Reader, delimiter []byte, size int) *Reader {
	return padded.New(Reader{source: source, delimiter: delimiter, buffer: make([]byte, 0, size), size: size})
}

// Offset returns where in the stream the next line starts.
func (r *Reader) Offset() int64 { return r.base + int64(r.at) }

// Err returns the error that stopped the reader, or nil at the end of the stream.
func (r *Reader) Err() error {
	if errors.Is(r.err, io.EOF) {
		return nil
	}
	return r.err
}

// Next returns a line without its end. It is valid until the next call.
func (r *Reader) Next() (line []byte, ok bool) {
	line, ok, _ = r.next(0)
	return line, ok
}

// next stops reading, inside the line, once that has reached a positive limit.
func (r *Reader) next(limit int) (line []byte, ok, tooLong bool) {
	for {
		if end, next := r.findEnd(); next >= 0 {
			tooLong = limit > 0 && next-r.at >= limit
			line, r.at = r.buffer[r.at:end], next
			return line, true, tooLong
		}
		if limit > 0 && len(r.buffer)-r.at >= limit {
			return nil, false, true
		}
		if r.err != nil {
			// A line that an error cut short is not a line.
			line, r.at = r.buffer[r.at:], len(r.buffer)
			return line, len(line) > 0 && r.Err() == nil, false
		}
		r.fill()
	}
}

// skip passes over a line without keeping it. It gives up, and reports false,
// once beyond is true of an offset that is still inside the line.
func (r *Reader) skip(beyond func(offset int64) bool) bool {
	for {
		if _, next := r.findEnd(); next >= 0 {
			r.at = next
			return true
		}
		r.at = max(r.at, len(r.buffer)-max(len(r.delimiter)-1, 1))
		if r.err != nil || beyond(r.Offset()) {
			return false
		}
		r.fill()
	}
}

// findEnd returns the end of the current line and the start of the next, or a
// negative next if the buffer does not show them.
func (r *Reader) findEnd() (end, next int) {
	if len(r.delimiter) > 0 {
		return r.findDelimiter()
	}
	r.lf = search(r.buffer, max(r.lf, r.at), '\n')
	if r.cr < r.lf {
		r.cr = search(r.buffer, max(r.cr, r.at), '\r')
	}
	switch size := len(r.buffer); {
	case r.lf < r.cr:
		return r.lf, r.lf + 1
	case r.cr == size, r.cr == size-1 && r.err == nil: // an LF may follow
		return 0, -1
	case r.cr+1 == r.lf && r.lf < size:
		return r.cr, r.cr + 2
	}
	return r.cr, r.cr + 1
}

// search returns the index of the first b at or after from, or len(data).
func search(data []byte, from int, b byte) int {
	if i := bytes.IndexByte(data[from:], b); i >= 0 {
		return from + i
	}
	return len(data)
}

func (r *Reader) findDelimiter() (end, next int) {
	from := max(r.match, r.at)
	if i := bytes.Index(r.buffer[from:], r.delimiter); i >= 0 {
		return from + i, from + i + len(r.delimiter)
	}
	r.match = len(r.buffer) - len(r.delimiter) + 1
	return 0, -1
}

// fill moves the unread bytes to the front of the buffer, and reads more.
func (r *Reader) fill() {
	unread := r.buffer[r.at:]
	switch {
	case len(unread) == cap(r.buffer):
		r.buffer = append(make([]byte, 0, 2*len(unread)), unread...)
	case r.at > 0:
		r.buffer = append(r.buffer[:0], unread...)
	}
	r.base += int64(r.at)
	r.lf, r.cr, r.match, r.at = r.lf-r.at, r.cr-r.at, r.match-r.at, 0

	var n int
	n, r.err = r.source.Read(r.buffer[len(r.buffer):min(cap(r.buffer), len(r.buffer)+r.size)])
	r.buffer = r.buffer[:len(r.buffer)+n]
}
