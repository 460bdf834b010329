package hdfsfs_test

import (
	"fmt"
	"testing"

	"github.com/gohadoop/gohadoop/localcluster"
)

// Every size round a chunk, a packet and a block.
var sizes = []int{0, 1, 511, 512, 513, 8191, 8192, 8193, blockSize - 1, blockSize, blockSize + 1, 2 * blockSize, 3*blockSize + 700}

func TestWriteAndAppendRoundEveryBoundary(t *testing.T) {
	f := start(t, localcluster.Options{DataNodes: 3})
	for _, first := range sizes {
		for _, added := range sizes {
			name, data := fmt.Sprintf("/%d+%d", first, added), random(first+added)
			f.put(name, data[:first])
			w := f.append(name)
			f.write(w, data[first:])
			f.ok(w.Close())
			f.holds(name, data)
		}
	}
}
