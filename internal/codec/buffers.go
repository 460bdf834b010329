package codec

import (
	"io"
	"slices"
	"sync"
)

// A pool keeps state that is costly to make. Its zero value is ready, and get may return a zero T.
type pool[T any] struct{ pool sync.Pool }

func (p *pool[T]) get() *T {
	if state, ok := p.pool.Get().(*T); ok {
		return state
	}
	return new(T)
}

func (p *pool[T]) put(state *T) { p.pool.Put(state) }

// An appender is a writer that appends to a slice, and never fails.
type appender struct{ data []byte }

func (a *appender) Write(p []byte) (int, error) {
	a.data = append(a.data, p...)
	return len(p), nil
}

// take returns the slice and forgets it, so that pooled state does not keep it alive.
func (a *appender) take() []byte {
	data := a.data
	a.data = nil
	return data
}

// must is for library calls that can fail only if given a bad level or a failing writer.
func must(err error) {
	if err != nil {
		panic("codec: " + err.Error())
	}
}

// appendAll appends what r gives to dst, unless that is more than limit bytes.
func appendAll(dst []byte, r io.Reader, limit int) ([]byte, error) {
	for start := len(dst); ; {
		if len(dst) == cap(dst) {
			dst = slices.Grow(dst, min(max(len(dst)-start, 512), limit-(len(dst)-start))+1)
		}
		room := dst[len(dst):cap(dst)]
		if left := limit - (len(dst) - start); len(room) > left {
			room = room[:left+1]
		}
		n, err := r.Read(room)
		dst = dst[:len(dst)+n]
		switch {
		case len(dst)-start > limit:
			return dst, ErrTooLarge
		case err == io.EOF:
			return dst, nil
		case err != nil:
			return dst, err
		}
	}
}
