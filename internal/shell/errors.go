package shell

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"syscall"

	"github.com/gohadoop/gohadoop/hdfsfs"
)

// A failure is an error in the shell's own words, or rather in Hadoop's.
type failure string

func (f failure) Error() string { return string(f) }

func failuref(format string, args ...any) error { return failure(fmt.Sprintf(format, args...)) }

const (
	noSuchFile      = "No such file or directory"
	fileExists      = "File exists"
	isDirectory     = "Is a directory"
	notDirectory    = "Is not a directory"
	ioError         = "Input/output error"
	otherFileSystem = "Does not match target filesystem"
)

func pathFailure(shown, reason string) error { return failure("`" + shown + "': " + reason) }

func (it *item) failure(reason string) error { return pathFailure(it.shown, reason) }

// noParent is the error for a new entry in a folder that does not exist.
func (it *item) noParent() error {
	uri := it.fullURI()
	if it.looksLikeFolder() && strings.HasPrefix(it.shown, volumeURI(it.vol)) && !strings.HasPrefix(uri, "file:") {
		uri += "/" // Hadoop keeps the slash of a URI that was already whole.
	}
	if it.shown == uri {
		return it.failure(noSuchFile)
	}
	return it.failure(noSuchFile + ": `" + uri + "'")
}

// An outputError means that stdout takes no more.
type outputError struct{ cause error }

func (e outputError) Error() string {
	if errors.Is(e.cause, syscall.EPIPE) {
		return "Unable to write to output stream."
	}
	return "Unable to write to output stream: " + e.cause.Error()
}

func isUnreachable(err error) bool { return errors.Is(err, hdfsfs.ErrUnavailable) }

// message returns the line that Hadoop's shell would print for an error.
func message(err error) string {
	text := err.Error()
	if pathErr, ok := err.(*fs.PathError); ok { //nolint:errorlint // A wrapper has its own words.
		text = "`" + pathErr.Path + "': " + reason(pathErr.Err)
		if _, fromServer := pathErr.Err.(*hdfsfs.RemoteError); fromServer || isUnreachable(err) { //nolint:errorlint // As above.
			text = pathErr.Err.Error()
		}
	}
	line, _, _ := strings.Cut(text, "\n")
	return line
}

func reason(err error) string {
	if errno, ok := err.(syscall.Errno); ok { //nolint:errorlint // As above.
		text := errno.Error()
		return strings.ToUpper(text[:1]) + text[1:]
	}
	switch text := err.Error(); text {
	case fs.ErrNotExist.Error():
		return noSuchFile
	case fs.ErrExist.Error():
		return fileExists
	default:
		return text
	}
}
