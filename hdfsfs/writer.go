package hdfsfs

import (
	"context"
	"io"
	"io/fs"
	"sync"

	"github.com/gohadoop/gohadoop/internal/datatransfer"
)

var errAborted = describedError{"the writer was aborted", fs.ErrClosed}

// Writer writes to the end of a file. The file is whole only once Close has
// returned nil. After an error every call fails with it.
//
// It is safe for concurrent use; calls take turns.
type Writer struct {
	name   string
	stream *stream
	cancel context.CancelCauseFunc

	mu     sync.Mutex
	packet *datatransfer.OutPacket
	// carried is how many of the packet's bytes were sent by a flush already.
	carried int
}

func newWriter(ctx context.Context, name string, s *stream) *Writer {
	w := &Writer{name: name, stream: s}
	s.ctx, w.cancel = context.WithCancelCause(ctx)
	s.client.lease.hold(s.ctx, s.client)
	w.startPacket(s.sent, false)
	return w
}

// startPacket begins a packet at an offset in the current block.
func (w *Writer) startPacket(offset int64, large bool) {
	config := &w.stream.client.writing
	if offset >= w.stream.blockSize {
		offset = 0
	}
	limit := w.stream.blockSize - offset
	// After an append in mid-chunk, the rest of that chunk must travel alone.
	if chunk := int64(config.checksum.ChunkSize); offset%chunk != 0 {
		limit = min(limit, chunk-offset%chunk)
	}
	w.packet, w.carried = config.packets.Get(offset, limit, large), 0
}

// ship sends the packet. A last chunk that is not full starts the next packet
// again, so that its checksum covers all of it.
func (w *Writer) ship(sync bool) error {
	p := w.packet
	partial := int(p.End() % int64(w.stream.client.writing.checksum.ChunkSize))
	if partial > len(p.Data) || p.End() >= w.stream.blockSize {
		partial = 0
	}
	w.startPacket(p.End()-int64(partial), len(p.Data) == cap(p.Data))
	w.packet.Data, w.carried = append(w.packet.Data, p.Data[len(p.Data)-partial:]...), partial
	p.Sync = sync
	return w.stream.send(p)
}

// free returns the unused part of the packet.
func (w *Writer) free() []byte { return w.packet.Data[len(w.packet.Data):cap(w.packet.Data)] }

// took notes that n bytes were put in the free part.
func (w *Writer) took(n int) error {
	if w.packet.Data = w.packet.Data[:len(w.packet.Data)+n]; len(w.free()) > 0 {
		return nil
	}
	return w.ship(false)
}

// Write implements io.Writer. Other clients see the bytes after Flush, Sync or Close.
func (w *Writer) Write(p []byte) (written int, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for err = context.Cause(w.stream.ctx); err == nil && written < len(p); {
		n := copy(w.free(), p[written:])
		written += n
		err = w.took(n)
	}
	return written, w.fail("write", err)
}

// ReadFrom implements io.ReaderFrom. It reads straight into the network's buffers.
func (w *Writer) ReadFrom(r io.Reader) (written int64, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for {
		if err := context.Cause(w.stream.ctx); err != nil {
			return written, w.fail("write", err)
		}
		n, readErr := r.Read(w.free())
		written += int64(n)
		switch err := w.took(n); {
		case err != nil:
			return written, w.fail("write", err)
		case readErr == io.EOF: // a wrapped EOF is a failure of r, as in io.Copy
			return written, nil
		case readErr != nil:
			return written, readErr
		}
	}
}

// Flush is Hadoop's hflush: it returns when every DataNode of the pipeline has the
// bytes in memory, and new readers can see them.
func (w *Writer) Flush() error { return w.flush("flush", false) }

// Sync is Hadoop's hsync: like Flush, but the DataNodes put the current block on
// disk, and the NameNode learns the length. From then on, each block is put on
// disk as it ends. For the blocks before, see [CreateOptions].
func (w *Writer) Sync() error { return w.flush("sync", true) }

func (w *Writer) flush(op string, sync bool) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	err := context.Cause(w.stream.ctx)
	shipped := err == nil && len(w.packet.Data) > w.carried
	if shipped {
		err = w.ship(sync)
	}
	if err == nil {
		err = w.stream.flush(sync, shipped)
	}
	return w.fail(op, err)
}

// Close sends what is left, and returns when the NameNode has closed the file.
func (w *Writer) Close() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	err := context.Cause(w.stream.ctx)
	if err == nil && len(w.packet.Data) > w.carried {
		err = w.ship(false)
	}
	if err == nil {
		err = w.stream.finish()
	}
	if err == nil {
		w.cancel(fs.ErrClosed)
		w.packet.Release()
		w.packet = nil
	}
	return w.fail("close", err)
}

// Abort stops writing without closing the file, which keeps an unknown part of
// what was not flushed. It stays busy until it is removed, or its lease runs out or
// is recovered. Abort does nothing after Close, and interrupts other calls.
func (w *Writer) Abort() { w.cancel(errAborted) }

// fail latches the first error, and frees what the writer holds.
func (w *Writer) fail(op string, err error) error {
	if err == nil {
		return nil
	}
	w.cancel(err)
	return pathError(op, w.name, context.Cause(w.stream.ctx))
}
