package datanode

import (
	"io"

	"github.com/gohadoop/gohadoop/internal/datatransfer"
)

// volume is where a DataNode keeps its replicas: memory or a folder. The caller
// holds the lock of any replica that it passes.
type volume interface {
	create(*replica, datatransfer.Checksum) (content, error)
	open(r *replica, write bool) (content, error)
	restamp(r *replica, stamp uint64) error
	remove(*replica) error
	// space returns the volume's size and its free bytes.
	space(used int64) (size, free int64)
	close() error
}

// content is an open replica. Data only grows, and of the sums only the last is
// ever rewritten, so readers need not wait for a writer.
type content interface {
	checksum() datatransfer.Checksum
	readData(p []byte, offset int64) error
	readSums(p []byte, offset int64) error
	// send writes head, and then n bytes of data.
	send(w io.Writer, head []byte, offset, n int64) error
	write(data []byte, offset int64, sums []byte, sumsOffset int64) error
	// flip inverts one byte of data, and leaves its sum.
	flip(offset int64) error
	sync() error
	close()
}
