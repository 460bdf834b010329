package seqfile

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/gohadoop/gohadoop/writable"
)

// Reads start small, for headers and look-ups, and double up to a size that stays in the CPU's cache.
const (
	firstRead = 4 << 10
	fullRead  = 128 << 10
	// readPast is read beyond a large record: enough for the lengths of the
	// next, so that the next is read straight into place.
	readPast = 64
)

// A source buffers a file so that a whole record or block can be looked at
// before it is consumed. So damage can be skipped without seeking.
type source struct {
	r        io.Reader
	buf      []byte
	pos      int   // in buf
	base     int64 // the file offset of buf[0]
	readSize int
	err      error // from r
}

func (s *source) offset() int64    { return s.base + int64(s.pos) }
func (s *source) buffered() []byte { return s.buf[s.pos:] }

// take consumes n buffered bytes, which are valid until the next call of need.
func (s *source) take(n int) []byte {
	s.pos += n
	return s.buf[s.pos-n : s.pos : s.pos]
}

// need buffers at least n bytes. It returns errCut if the file has fewer.
func (s *source) need(n int) error {
	if len(s.buf)-s.pos >= n {
		return nil
	}
	return s.fill(n)
}

func (s *source) fill(n int) error {
	if s.pos > 0 && s.err == nil {
		s.base += int64(s.pos)
		s.buf, s.pos = s.buf[:copy(s.buf, s.buf[s.pos:])], 0
	}
	s.readSize = min(max(2*s.readSize, firstRead), fullRead)
	goal := max(n, s.readSize)
	if n > fullRead/4 {
		goal = max(n, n+readPast) // The sum can overflow a 32-bit int.
	}
	for emptyReads := 0; len(s.buf) < n && s.err == nil; {
		if len(s.buf) == cap(s.buf) || cap(s.buf) < s.readSize {
			// The buffer grows only as data arrives, whatever a length field claims.
			grown := make([]byte, len(s.buf), max(s.readSize, len(s.buf)+min(len(s.buf), goal-len(s.buf)+goal/8)))
			s.buf = grown[:copy(grown, s.buf)]
		}
		var read int
		read, s.err = s.r.Read(s.buf[len(s.buf):min(goal, cap(s.buf))])
		s.buf = s.buf[:len(s.buf)+read]
		if emptyReads++; read > 0 {
			emptyReads = 0
		} else if emptyReads == 100 && s.err == nil {
			s.err = io.ErrNoProgress
		}
	}
	switch {
	case len(s.buf)-s.pos >= n:
		return nil
	case s.err == io.EOF: //nolint:errorlint // A source that wraps io.EOF has failed.
		return errCut
	}
	return s.err
}

// atEnd reports whether the file ends here.
func (s *source) atEnd() bool { return errors.Is(s.need(1), errCut) }

// peekVInt decodes the VInt that starts at bytes ahead.
func (s *source) peekVInt(at int) (value, size int, err error) {
	if err := s.need(at + 1); err != nil {
		return 0, 0, err
	}
	size = writable.VLongSize(s.buffered()[at])
	if err := s.need(at + size); err != nil {
		return 0, 0, err
	}
	if value, size = decodeLength(s.buffered()[at:]); size == 0 {
		return 0, 0, corruptf("a length is negative, or too long for an int")
	}
	return value, size, nil
}

// decodeLength decodes the VInt that b starts with. Its size is 0 if it is cut, or is not a length.
func decodeLength(b []byte) (length, size int) {
	var in writable.DataInput
	in.Reset(b)
	if length = int(in.ReadVInt()); length < 0 || in.Err() != nil {
		return 0, 0
	}
	return length, len(b) - in.Len()
}

// seek moves to a file offset. Only one outside the buffer needs an io.Seeker.
func (s *source) seek(offset int64) error {
	end := s.base + int64(len(s.buf))
	if offset >= s.base && offset <= end {
		s.pos = int(offset - s.base)
		return nil
	}
	seeker, ok := s.r.(io.Seeker)
	if !ok {
		return errors.New("the source is not an io.Seeker")
	}
	if _, err := seeker.Seek(offset-end, io.SeekCurrent); err != nil {
		return err
	}
	*s = source{r: s.r, buf: s.buf[:0], base: offset}
	return nil
}

// unread puts back data, which is what was consumed last.
func (s *source) unread(data []byte) {
	s.base = s.offset() - int64(len(data))
	s.buf, s.pos = slices.Concat(data, s.buffered()), 0
}

// skipToSync consumes bytes up to the next sync or the end of the file. It gives up once it is at or past end.
func (s *source) skipToSync(sync *syncMark, end int64) (found bool, err error) {
	for s.offset() < end {
		if err := s.need(syncSize); errors.Is(err, errCut) {
			s.pos = len(s.buf)
			return false, nil
		} else if err != nil {
			return false, err
		}
		if i := bytes.Index(s.buffered(), sync[:]); i >= 0 {
			s.pos += i
			return true, nil
		}
		s.pos = len(s.buf) - (syncSize - 1)
	}
	return false, nil
}
