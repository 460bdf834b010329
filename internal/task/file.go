package task

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"sync/atomic"
)

// An outputFile remembers its first error, so that an attempt whose code ignores
// one still fails. It may be closed twice.
type outputFile struct {
	task    *Context
	name    string
	file    io.WriteCloser
	written *atomic.Int64
	closed  bool
	err     error
}

func (f *outputFile) Write(data []byte) (n int, err error) {
	if !f.task.Proceed() && f.err == nil {
		f.err = f.task.Failure()
	}
	if f.err == nil {
		n, err = f.file.Write(data)
		f.written.Add(int64(n))
		f.latch(err)
	}
	return n, f.err
}

func (f *outputFile) Close() error {
	if !f.closed {
		f.closed = true
		f.latch(f.file.Close())
	}
	return f.err
}

func (f *outputFile) latch(err error) {
	if err == nil || f.err != nil {
		return
	}
	// The staging path would mean nothing to the user.
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	f.err = fmt.Errorf("write the output file %s: %w", f.name, err)
}

type discard struct{}

func (discard) Write(data []byte) (int, error) { return len(data), nil }
func (discard) Close() error                   { return nil }

// WriteBehind returns a writer that passes data to w on another goroutine, one
// write behind its caller. Closing it waits for that, and closes w.
func WriteBehind(w io.WriteCloser) io.WriteCloser {
	b := &writeBehind{w: w, result: make(chan error, 1)}
	b.result <- nil
	return b
}

type writeBehind struct {
	w       io.WriteCloser
	result  chan error // holds a value while no write is under way
	buffers [2][]byte
}

func (b *writeBehind) Write(data []byte) (int, error) {
	b.buffers[0] = append(b.buffers[0][:0], data...)
	buffer := b.buffers[0]
	if err := <-b.result; err != nil {
		b.result <- err
		return 0, err
	}
	b.buffers = [2][]byte{b.buffers[1], buffer}
	go func() {
		_, err := b.w.Write(buffer)
		b.result <- err
	}()
	return len(data), nil
}

func (b *writeBehind) Close() error {
	err := <-b.result
	b.result <- err
	if closeErr := b.w.Close(); err == nil {
		err = closeErr
	}
	return err
}
