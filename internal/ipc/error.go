package ipc

import (
	"fmt"

	"github.com/gohadoop/gohadoop/internal/proto/commonpb"
)

// RemoteError is a Java exception as it crosses the wire.
type RemoteError struct {
	Class   Exception
	Message string
	// Code is zero for an error of the service, and otherwise says what went
	// wrong in the RPC layer.
	Code commonpb.ErrorCode
}

func (e *RemoteError) Error() string { return e.Message }

// fatal reports whether the error ends the connection, and not just one call.
func (e *RemoteError) fatal() bool { return e.Code >= commonpb.ErrorCode_FATAL_UNKNOWN }

// Exception is the full name of a Java exception class.
type Exception string

// Exceptions that any Hadoop service may throw.
const (
	IOException            Exception = "java.io.IOException"
	AccessControlException Exception = "org.apache.hadoop.security.AccessControlException"
	StandbyException       Exception = "org.apache.hadoop.ipc.StandbyException"

	noSuchMethodException   Exception = "org.apache.hadoop.ipc.RpcNoSuchMethodException"
	noSuchProtocolException Exception = "org.apache.hadoop.ipc.RpcNoSuchProtocolException"
	serverException         Exception = "org.apache.hadoop.ipc.RpcServerException"
	versionMismatch         Exception = "org.apache.hadoop.ipc.RPC$VersionMismatch"
)

// Errorf returns a *RemoteError of this class.
func (class Exception) Errorf(format string, args ...any) error {
	return class.coded(0, format, args...)
}

func (class Exception) coded(code commonpb.ErrorCode, format string, args ...any) error {
	return &RemoteError{Class: class, Message: fmt.Sprintf(format, args...), Code: code}
}
