//go:build !linux

package port

import "syscall"

func tuneLoopback(string, string, syscall.RawConn) error { return nil }
