package hdfsfs

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"syscall"

	"github.com/colinmarc/hdfs/v2"

	"github.com/gohadoop/gohadoop/internal/datatransfer"
	"github.com/gohadoop/gohadoop/internal/ipc"
	"github.com/gohadoop/gohadoop/internal/proto/commonpb"
)

// Errors to test for with errors.Is. What this package or the server cannot do
// matches errors.ErrUnsupported.
var (
	// ErrChecksum means that no good replica was found, and at least one was damaged.
	ErrChecksum = datatransfer.ErrChecksum
	// ErrUnavailable means that no active NameNode answered in time.
	ErrUnavailable = ipc.ErrUnavailable
	// ErrSafeMode means that the NameNode takes no changes for now.
	ErrSafeMode = errors.New("the NameNode is in safe mode")
	// ErrQuota means that a folder's limit on names or space has been reached.
	ErrQuota = errors.New("quota exceeded")
	// ErrNoXAttrs is how Hadoop 2 says that a path has no extended attributes at all.
	ErrNoXAttrs = errors.New("no extended attributes")
	// ErrBusy means that another writer holds the file.
	ErrBusy = errors.New("the file is being written")
)

var (
	errClientClosed = describedError{"the HDFS client is closed", fs.ErrClosed}
	errNotYet       = errors.New("the DataNodes have not yet reported the file's blocks to the NameNode")
)

// describedError has words of its own for a general error.
type describedError struct {
	text string
	kind error
}

func (e describedError) Error() string { return e.text }
func (e describedError) Unwrap() error { return e.kind }

func unsupported(format string, args ...any) error {
	return describedError{fmt.Sprintf(format, args...), errors.ErrUnsupported}
}

// RemoteError is an exception that a server threw. It satisfies the Error
// interface of colinmarc/hdfs.
type RemoteError struct {
	method string
	thrown *ipc.RemoteError
}

var _ hdfs.Error = (*RemoteError)(nil)

func remoteError(method string, err error) error {
	if thrown, ok := errors.AsType[*ipc.RemoteError](err); ok {
		return &RemoteError{method, thrown}
	}
	return err
}

// Error returns the server's message, without its Java stack trace.
func (e *RemoteError) Error() string {
	text, _, _ := strings.Cut(e.Message(), "\n\tat ")
	return cmp.Or(strings.TrimSpace(text), e.Exception())
}

// Method returns the name of the call that failed, such as getFileInfo.
func (e *RemoteError) Method() string { return e.method }

// Desc returns the RPC layer's code, such as ERROR_APPLICATION.
func (e *RemoteError) Desc() string { return e.thrown.Code.String() }

// Exception returns the full name of the Java class.
func (e *RemoteError) Exception() string { return string(e.thrown.Class) }

// Message returns all that the server said, with any stack trace.
func (e *RemoteError) Message() string { return e.thrown.Message }

// Is matches the errors of io/fs and of this package, and syscall's EISDIR,
// ENOTDIR and ENOTEMPTY.
func (e *RemoteError) Is(target error) bool {
	kind := e.kind()
	return kind != nil && errors.Is(kind, target)
}

func (e *RemoteError) kind() error {
	if e.lacksMethod() {
		return errors.ErrUnsupported
	}
	switch e.class() {
	case "FileNotFoundException":
		if strings.HasPrefix(e.Message(), "Path is not a file") {
			return syscall.EISDIR
		}
		return fs.ErrNotExist
	case "FileAlreadyExistsException":
		if strings.HasPrefix(e.Message(), "Parent path is not a directory") {
			return syscall.ENOTDIR // Hadoop 2.6
		}
		return fs.ErrExist
	case "IOException":
		if e.method == "rename2" && (strings.HasSuffix(e.Error(), "must both be directories") || strings.HasPrefix(e.Error(), "rename destination directory is not empty")) {
			return fs.ErrExist
		}
	case "AccessControlException", "SnapshotAccessControlException", "AuthorizationException":
		return fs.ErrPermission
	case "ParentNotDirectoryException", "PathIsNotDirectoryException":
		return syscall.ENOTDIR
	case "PathIsNotEmptyDirectoryException":
		return syscall.ENOTEMPTY
	case "InvalidPathException", "HadoopIllegalArgumentException", "IllegalArgumentException":
		return fs.ErrInvalid
	case "UnsupportedOperationException", "UnsupportedActionException":
		return errors.ErrUnsupported
	case "SafeModeException":
		return ErrSafeMode
	case "NSQuotaExceededException", "DSQuotaExceededException", "QuotaByStorageTypeExceededException":
		return ErrQuota
	case "AlreadyBeingCreatedException", "RecoveryInProgressException":
		return ErrBusy
	}
	return nil
}

// class returns the exception's name without its package, which differs between versions.
func (e *RemoteError) class() string {
	return e.Exception()[strings.LastIndexByte(e.Exception(), '.')+1:]
}

func isException(err error, class string) bool {
	remote, ok := errors.AsType[*RemoteError](err)
	return ok && remote.class() == class
}

func (e *RemoteError) lacksMethod() bool {
	return e.thrown.Code == commonpb.ErrorCode_ERROR_NO_SUCH_METHOD
}
