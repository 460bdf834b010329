//go:build !linux

package disk

import "os"

// SyncData puts a file's content on disk.
func SyncData(file *os.File) error { return file.Sync() }
