package datatransfer

import (
	"errors"
	"net"
	"os"
	"time"
)

const (
	batchSize = 512 << 10
	// batchWait is far more than a batch takes on a link where batches matter.
	batchWait = 20 * time.Millisecond
)

// batchReader reads from a socket, and is woken only when much of what is due has
// arrived. A DataNode sends even a small read in four pieces, and waking for each
// costs both ends more than checking the bytes does.
type batchReader struct {
	socket  net.Conn
	timeout time.Duration
	// due is how many more bytes the socket should get, or fewer.
	due int64

	// setLowWater is nil if the socket cannot batch, or has been too slow for it.
	setLowWater func(int)
	lowWater    int
}

func newBatchReader(socket net.Conn) *batchReader {
	return &batchReader{socket: socket, setLowWater: lowWaterSetter(socket), lowWater: 1}
}

func (r *batchReader) Read(p []byte) (int, error) {
	if r.wakeAt(int(max(1, min(r.due, batchSize)))); r.lowWater > 1 {
		if n, err := r.readWithin(p, batchWait); !errors.Is(err, os.ErrDeadlineExceeded) {
			return n, err
		}
		r.wakeAt(1)
		r.setLowWater = nil
	}
	return r.readWithin(p, r.timeout)
}

func (r *batchReader) wakeAt(n int) {
	if r.setLowWater != nil && n != r.lowWater {
		r.lowWater = n
		r.setLowWater(n)
	}
}

func (r *batchReader) readWithin(p []byte, timeout time.Duration) (int, error) {
	if err := r.socket.SetReadDeadline(time.Now().Add(timeout)); err != nil {
		return 0, err
	}
	n, err := r.socket.Read(p)
	r.due -= int64(n)
	return n, err
}
