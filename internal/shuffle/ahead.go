package shuffle

import (
	"io"

	"github.com/gohadoop/gohadoop/internal/guard"
)

// Handing a block to another core costs a wake-up, so these are larger than
// the blocks that stay on one.
const (
	aheadBlockSize = 4 * blockSize
	aheadBlocks    = 3
	aheadMemory    = aheadBlocks * (aheadBlockSize + 2*blockSize)
)

// aheadSource reads a source of whole records on a goroutine of its own.
type aheadSource struct {
	full, empty chan []byte
	quit        chan struct{}
	current     []byte
	biggest     int
	err         error // set before full is closed
}

func readAhead(source Source) *aheadSource {
	s := &aheadSource{
		full:  make(chan []byte, aheadBlocks),
		empty: make(chan []byte, aheadBlocks),
		quit:  make(chan struct{}),
	}
	for range aheadBlocks {
		s.empty <- make([]byte, 0, aheadMemory/aheadBlocks)
	}
	// The source may call a user's comparator.
	go guard.Run(func() error { return s.fill(source) }, func(err error) {
		s.err = err
		close(s.full)
	})
	return s
}

func (s *aheadSource) fill(source Source) error {
	for {
		var block []byte
		select {
		case block = <-s.empty:
		case <-s.quit:
			return io.EOF
		}
		for block = block[:0]; len(block) < aheadBlockSize; {
			data, err := source.read(nil)
			if err != nil {
				s.full <- block
				return err
			}
			block = append(block, data...)
		}
		s.full <- block
	}
}

func (s *aheadSource) read([]byte) ([]byte, error) {
	if s.current != nil {
		s.empty <- s.current
	}
	var ok bool
	if s.current, ok = <-s.full; !ok {
		return nil, s.err
	}
	s.biggest = max(s.biggest, len(s.current))
	return s.current, nil
}

func (s *aheadSource) largestRecord() int { return s.biggest }

// stop returns once the goroutine has let go of the source.
func (s *aheadSource) stop() {
	close(s.quit)
	for range s.full {
	}
}
