package seqfile

import (
	"errors"
	"fmt"
	"io"

	"github.com/gohadoop/gohadoop/internal/codec"
)

// What is wrong with a file, for errors.Is. A file that is cut short matches [io.ErrUnexpectedEOF].
var (
	ErrNotSequenceFile = errors.New("not a SequenceFile")
	ErrCorrupt         = errors.New("the file is damaged")
	ErrTooLarge        = errors.New("over the size limit")
)

// An Error says where reading failed.
type Error struct {
	Name   string // of the file, if known
	Offset int64  // of the header, record or block that could not be read
	Err    error
}

func (e *Error) Error() string {
	name := e.Name
	if name == "" {
		name = "seqfile"
	}
	if errors.Is(e.Err, ErrNotSequenceFile) {
		return fmt.Sprintf("%s: %v", name, e.Err)
	}
	return fmt.Sprintf("%s: at offset %d: %v", name, e.Offset, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

var errCut = fmt.Errorf("the file is cut short: %w", io.ErrUnexpectedEOF)

func corruptf(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrCorrupt, fmt.Sprintf(format, args...))
}

func tooLarge(what string, size int64, limit int) error {
	return fmt.Errorf("a %s of %d bytes is %w of %d", what, size, ErrTooLarge, limit)
}

// decompressError explains a codec's failure on bytes that were all there, so it is never a cut.
func decompressError(err error, limit int) error {
	if errors.Is(err, codec.ErrTooLarge) {
		return fmt.Errorf("the decompressed data is %w of %d bytes", ErrTooLarge, limit)
	}
	return corruptf("%v", err)
}

// isDamage tells faults of the file, which can be skipped, from failures to read it.
func isDamage(err error) bool {
	return errors.Is(err, ErrCorrupt) || errors.Is(err, ErrTooLarge) || errors.Is(err, errCut)
}
