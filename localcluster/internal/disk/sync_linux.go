package disk

import (
	"os"

	"golang.org/x/sys/unix"
)

// SyncData puts a file's content on disk, without waiting for its times.
func SyncData(file *os.File) error {
	return os.NewSyscallError("fdatasync", unix.Fdatasync(int(file.Fd())))
}
