package codec

import (
	"bufio"
	"fmt"
	"io"
	"io/fs"
)

const sourceBufferSize = 64 << 10

// A reader latches a decoder's first error, and says what it means.
type reader struct {
	codec   *Codec
	source  source
	buffer  *bufio.Reader // between source and decoder, if there is one
	decoder io.ReadCloser
	err     error
}

func (r *reader) Read(p []byte) (int, error) {
	if r.err != nil || len(p) == 0 {
		return 0, r.err
	}
	n, err := r.decoder.Read(p)
	if err == nil {
		return n, nil
	}
	r.Close() // so that nothing else is using source
	switch {
	case r.source.err != nil:
		r.err = r.source.err
	case err == io.EOF:
		r.err = io.EOF
	default:
		offset := r.source.offset
		if r.buffer != nil {
			offset -= int64(r.buffer.Buffered())
		}
		r.err = fmt.Errorf("%w (at or before byte %d)", r.codec.explain(err, r.source.head), offset)
	}
	return n, r.err
}

func (r *reader) Close() error {
	if r.err == nil {
		r.decoder.Close() // it can only repeat the error of a Read
		r.decoder, r.err = nil, fs.ErrClosed
	}
	return nil
}

// A source remembers what explains a failure: how the data starts, how far it was read, and
// whether reading it failed.
type source struct {
	io.Reader
	head   []byte
	offset int64
	err    error
}

func (s *source) Read(p []byte) (int, error) {
	n, err := s.Reader.Read(p)
	s.offset += int64(n)
	s.head = append(s.head, p[:min(n, longestSignature-len(s.head))]...)
	if err != nil && err != io.EOF {
		s.err = err
	}
	return n, err
}
