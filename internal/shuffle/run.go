package shuffle

import (
	"errors"
	"fmt"
	"io"
	"os"
)

// A Run is a sorted sequence of records, kept by a [Store]. It may be read any
// number of times, also concurrently. After [Export], its exported fields
// describe it to another process.
type Run struct {
	// Size is the run's length in bytes.
	Size int64
	// LargestRecord bounds the key and value of any one record.
	LargestRecord int
	// Offset and Length locate the end of the run, which is in a file.
	Offset, Length int64
	FileName       string

	blocks [][]byte // the beginning, which is in memory
	file   *os.File
}

// TotalSize returns the length of runs in bytes.
func TotalSize(runs []Run) int64 {
	var size int64
	for _, run := range runs {
		size += run.Size
	}
	return size
}

// runSource reads a run. Its buffer must hold the run's largest record.
type runSource struct {
	run     Run // what is left of it
	buffer  []byte
	advance func(bytes int) error
}

func (s *runSource) read(unread []byte) ([]byte, error) {
	run := &s.run
	if len(run.blocks) > 0 {
		block := run.blocks[0]
		run.blocks = run.blocks[1:]
		return block, s.advance(len(block))
	}
	if run.Length == 0 {
		return nil, io.EOF
	}
	kept := copy(s.buffer, unread)
	n := int(min(int64(len(s.buffer)-kept), run.Length))
	if _, err := run.file.ReadAt(s.buffer[kept:kept+n], run.Offset); n == 0 || errors.Is(err, io.EOF) {
		return nil, errTruncatedRun
	} else if err != nil {
		return nil, fmt.Errorf("read spilled map output: %w", err)
	}
	run.Offset += int64(n)
	run.Length -= int64(n)
	return s.buffer[:kept+n], s.advance(n)
}

func (s *runSource) largestRecord() int { return s.run.LargestRecord }
