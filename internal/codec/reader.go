package codec

import (
	"io"
	"io/fs"
)

const sourceBufferSize = 64 << 10

// A reader latches a decoder's first error, and says what it means.
type reader struct {
	codec   *Codec
	source  source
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
		r.err = r.codec.explain(err, r.source.head)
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

// A source remembers what explains a failure: how the data starts, and whether reading it failed.
type source struct {
	io.Reader
	head []byte
	err  error
}

func (s *source) Read(p []byte) (int, error) {
	n, err := s.Reader.Read(p)
	s.head = append(s.head, p[:min(n, longestSignature-len(s.head))]...)
	if err != nil && err != io.EOF {
		s.err = err
	}
	return n, err
}
