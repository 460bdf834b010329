package codec

import (
	"io"
	"io/fs"
	"sync"
)

// A piece is a fixed share of a stream, compressed on its own. So the output does not depend on the
// number of goroutines, or on how the writes were cut.
type piece struct {
	raw, encoded []byte
	blocks       int // in encoded, for bzip2
	done         sync.WaitGroup
}

// A pieceEncoder makes one stream of pieces. The slices that it returns last until its next call.
type pieceEncoder interface {
	// encode sets p.encoded. Calls may run in parallel.
	encode(p *piece)
	// header, join for each piece in order, and trailer return the bytes to write.
	header() []byte
	join(p *piece) []byte
	trailer() []byte
}

// A pieceWriter has a goroutine only while a piece is being encoded, so one that is abandoned
// leaks nothing.
type pieceWriter struct {
	dst       io.Writer
	encoder   pieceEncoder
	pieceSize int
	pieces    []piece // a ring
	submitted int
	written   int
	started   bool
	err       error
}

func newPieceWriter(dst io.Writer, encoder pieceEncoder, pieceSize, goroutines int) *pieceWriter {
	return &pieceWriter{dst: dst, encoder: encoder, pieceSize: pieceSize, pieces: make([]piece, stagesFor(goroutines))}
}

func (w *pieceWriter) current() *piece { return &w.pieces[w.submitted%len(w.pieces)] }

func (w *pieceWriter) Write(data []byte) (int, error) {
	total := 0
	for total < len(data) && w.err == nil {
		p := w.current()
		n := min(len(data)-total, w.pieceSize-len(p.raw))
		if len(p.raw)+n > cap(p.raw) {
			// Short streams stay small, and long ones get there in two steps.
			size := w.pieceSize
			if w.submitted == 0 && len(p.raw)+n <= size/16 {
				size /= 16
			}
			p.raw = append(make([]byte, 0, size), p.raw...)
		}
		p.raw = append(p.raw, data[total:total+n]...)
		total += n
		if len(p.raw) == w.pieceSize {
			w.submit(p)
		}
	}
	return total, w.err
}

func (w *pieceWriter) submit(p *piece) {
	if len(w.pieces) == 1 {
		w.encoder.encode(p)
	} else {
		p.done.Go(func() { w.encoder.encode(p) })
	}
	if w.submitted++; w.submitted-w.written == len(w.pieces) {
		w.writeOldest()
	}
}

func (w *pieceWriter) writeOldest() {
	p := &w.pieces[w.written%len(w.pieces)]
	p.done.Wait()
	w.emit(w.encoder.join(p))
	p.raw = p.raw[:0]
	w.written++
}

func (w *pieceWriter) emit(data []byte) {
	if !w.started {
		w.started = true
		w.emit(w.encoder.header())
	}
	if w.err == nil && len(data) > 0 {
		_, w.err = w.dst.Write(data)
	}
}

func (w *pieceWriter) Close() error {
	if w.pieces == nil {
		return nil
	}
	if p := w.current(); len(p.raw) > 0 {
		w.submit(p)
	}
	for w.written < w.submitted {
		w.writeOldest()
	}
	w.emit(w.encoder.trailer())
	err := w.err
	w.pieces, w.err = nil, fs.ErrClosed
	return err
}
