package lines

import (
	"bytes"
	"errors"
	"io"

	"github.com/gohadoop/gohadoop/internal/padded"
)

// A Split reads the lines that belong to a range of a stream. A line belongs to
// the range in which the line end before it begins (for CRLF, the LF), and the
// first line to the first range. So ranges that cover a stream read each line
// exactly once, however they cut it.
type Split struct {
	*Reader
	// LineOffset is where the last line began.
	LineOffset int64
	// MaxLength, if positive, drops each line that has so many bytes with its end.
	MaxLength int

	beyond  func(offset int64) bool
	endSize int64 // the length of a line end, as far as ownership goes
	done    bool
}

// NewSplit reads a range that starts at offset start. The source must stand at
// offset from, which is no later, and outside any delimiter (see [SyncPoint]).
// beyond reports whether an offset, which the source has reached, is at or past
// the range's end.
func NewSplit(source io.Reader, from, start int64, beyond func(offset int64) bool, delimiter []byte, bufferSize int) *Split {
	s := padded.New(Split{Reader: NewReader(source, delimiter, bufferSize), beyond: beyond, endSize: int64(max(len(delimiter), 1))})
	s.base = from
	for start > 0 && !s.done && s.Offset()-s.endSize < start {
		s.done = !s.skip(beyond)
	}
	return s
}

// Next returns the split's next line, which is valid until the next call. The
// first line of the stream comes without its UTF-8 byte order mark.
func (s *Split) Next() (line []byte, ok bool) {
	var offset int64
	for tooLong := true; tooLong; {
		if offset = s.Offset(); s.done || offset > 0 && s.beyond(offset-s.endSize) {
			return nil, false
		}
		if line, ok, tooLong = s.next(s.MaxLength); tooLong && !ok {
			s.done = !s.skip(s.beyond)
		}
	}
	s.LineOffset = offset
	if offset == 0 && bytes.HasPrefix(line, byteOrderMark) {
		line = line[len(byteOrderMark):]
		ok = ok && s.Offset() > int64(len(byteOrderMark))
	}
	return line, ok
}

var byteOrderMark = []byte("\xef\xbb\xbf")

// OverlapsItself reports whether two occurrences of a delimiter can share bytes,
// as those of "\n\n" can. Which of them ends a line then depends on what came before.
func OverlapsItself(delimiter []byte) bool {
	for i := 1; i < len(delimiter); i++ {
		if bytes.HasPrefix(delimiter, delimiter[i:]) {
			return true
		}
	}
	return false
}

// SyncPoint returns the last offset, up to start, from which a search finds the
// same delimiters as one from the beginning of the file.
func SyncPoint(file io.ReaderAt, start int64, delimiter []byte) (int64, error) {
	if !OverlapsItself(delimiter) {
		return start, nil
	}
	const step = 4 << 10
	reach := int64(len(delimiter) - 1)
	for point := start; point > 0; {
		low := max(point-step, 0)
		from := max(low-reach, 0)
		window := make([]byte, point+reach-from)
		n, err := file.ReadAt(window, from)
		if err != nil && !errors.Is(err, io.EOF) {
			return 0, err
		}
		for ; point > low; point-- {
			straddling := window[min(max(point-reach-from, 0), int64(n)):min(point+reach-from, int64(n))]
			if !bytes.Contains(straddling, delimiter) {
				return point, nil
			}
		}
	}
	return 0, nil
}
