package streaming

import (
	"math"
	"unsafe"

	"github.com/gohadoop/gohadoop/writable"
)

// HashPartition returns the reducer that Hadoop's HashPartitioner picks for a
// Text. A Partition function calls it on the part of a key that makes a group.
func HashPartition(text string, reducers int) int {
	hash := writable.HashBytes(unsafe.Slice(unsafe.StringData(text), len(text)))
	return int(hash&math.MaxInt32) % reducers
}
