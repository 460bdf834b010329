package streaming

import (
	"fmt"
	"strings"
)

// An InputFormat cuts a job's input into splits, and reads their records. It is
// used by many tasks at once.
type InputFormat[K, V any] interface {
	// Splits returns the splits in input order. A format of files gets them from
	// [Task.FileSplits].
	Splits(t *Task) ([]Split, error)
	// Read passes each record of a split to yield, until that returns false. It
	// must never change a key or value that it has passed.
	Read(t *Task, split Split, yield func(K, V) bool) error
}

// A Split is the piece of the input that a mapper is called for. It may be read
// in another process.
type Split struct {
	// Path is the URI of a file, of which the split is Length bytes from Start.
	// Without a Path, Length is any measure of the split's size.
	Path          string
	Start, Length int64
	// Data is whatever else the format needs to find the records.
	Data []byte
}

// String names the split as Hadoop does: PATH:START+LENGTH.
func (s Split) String() string {
	if s.Path == "" {
		return fmt.Sprintf("split %d+%d", s.Start, s.Length)
	}
	return fmt.Sprintf("%s:%d+%d", s.fileName(), s.Start, s.Length)
}

func (s Split) fileName() string { return strings.TrimPrefix(s.Path, "file:") }

// SetPosition is for an [InputFormat] to call in Read. If the mapper or the format
// fails, describe is asked where the current record is, such as "a.txt:12". That
// happens after Read has returned.
func (t *Task) SetPosition(describe func() string) { t.position = describe }
