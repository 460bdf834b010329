package codec

import (
	"bytes"
	"io"
	"sync"
)

// A stage is one part of a stream on its way through a pipeline. It is used again for a later part.
type stage interface {
	// fill takes the next part from the source, or returns io.EOF. Calls are in order, one at a time.
	fill() error
	// decode does the work that needs no other part.
	decode() error
	// Read gives the decoded bytes, and then io.EOF.
	io.Reader
}

// A pipeline reads a stream whose parts are decoded ahead, in parallel. One Read never spans two parts.
type pipeline[S stage] struct {
	current *slot[S] // being read, or holding the error that ended the stream
	reading bool

	// These are nil if all work is done in Read.
	free, filled chan *slot[S]
	stop         chan struct{}
	running      sync.WaitGroup
}

type slot[S stage] struct {
	stage   S
	err     error
	decoded sync.WaitGroup
}

// stagesFor returns how many stages keep the goroutines busy while one more is being read.
func stagesFor(goroutines int) int {
	if goroutines == 1 {
		return 1
	}
	return goroutines + 1
}

func newPipeline[S stage](goroutines int, newStage func() S) *pipeline[S] {
	p := &pipeline[S]{current: &slot[S]{stage: newStage()}}
	if stages := stagesFor(goroutines); stages > 1 {
		p.free, p.filled, p.stop = make(chan *slot[S], stages), make(chan *slot[S], stages), make(chan struct{})
		for range stages - 1 {
			p.free <- &slot[S]{stage: newStage()}
		}
		p.running.Go(p.fillAhead)
	}
	return p
}

func (p *pipeline[S]) fillAhead() {
	for {
		select {
		case <-p.stop:
			return
		case s := <-p.free:
			if s.err = s.stage.fill(); s.err != nil {
				p.filled <- s
				return
			}
			s.decoded.Go(func() { s.err = s.stage.decode() })
			p.filled <- s
		}
	}
}

func (p *pipeline[S]) advance() {
	if p.free == nil {
		s := p.current
		if s.err = s.stage.fill(); s.err == nil {
			s.err = s.stage.decode()
		}
		return
	}
	p.free <- p.current
	p.current = <-p.filled
	p.current.decoded.Wait()
}

func (p *pipeline[S]) Read(b []byte) (int, error) {
	for {
		if !p.reading {
			p.advance()
			p.reading = true
		}
		if p.current.err != nil {
			return 0, p.current.err
		}
		if n, err := p.current.stage.Read(b); err == nil {
			return n, nil
		}
		p.reading = false
	}
}

// Close waits until no goroutine is at work. It must be called only once.
func (p *pipeline[S]) Close() error {
	if p.stop != nil {
		close(p.stop)
		p.running.Wait()
		for range len(p.filled) {
			(<-p.filled).decoded.Wait()
		}
	}
	return nil
}

const readAheadSize = 256 << 10

// readAhead runs a decoder that cannot work in parallel on a goroutine of its own.
func readAhead(decoder io.Reader, goroutines int) io.ReadCloser {
	if goroutines == 1 {
		return io.NopCloser(decoder)
	}
	var err error
	return newPipeline(2, func() *aheadStage { return &aheadStage{decoder: decoder, err: &err} })
}

func readAheadMemory(goroutines int) int { return min(goroutines-1, 1) * stagesFor(2) * readAheadSize }

type aheadStage struct {
	decoder io.Reader
	err     *error // the decoder's, held back until the bytes before it have gone through
	buffer  []byte
	bytes.Reader
}

func (s *aheadStage) fill() error {
	if *s.err != nil {
		return *s.err
	}
	if s.buffer == nil {
		s.buffer = make([]byte, readAheadSize)
	}
	size := 0
	for size < len(s.buffer) && *s.err == nil {
		var n int
		n, *s.err = s.decoder.Read(s.buffer[size:])
		size += n
	}
	s.Reset(s.buffer[:size])
	return nil
}

func (*aheadStage) decode() error { return nil }
