package datatransfer

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

// SumSize is the length of one chunk's CRC, which is stored big-endian.
const SumSize = 4

// ErrChecksum is wrapped by the error for data that does not match its sums.
var ErrChecksum = errors.New("checksum error")

// Checksum says how a block is summed: one CRC for each chunk of ChunkSize
// bytes, and one for a shorter last chunk. CHECKSUM_NULL has no sums.
type Checksum struct {
	Type      hdfspb.ChecksumType
	ChunkSize int32
}

// NewChecksum checks a type and chunk size that came from outside.
func NewChecksum(kind hdfspb.ChecksumType, chunkSize uint32) (Checksum, error) {
	if _, ok := hdfspb.ChecksumType_name[int32(kind)]; !ok {
		return Checksum{}, fmt.Errorf("unknown checksum type %d", kind)
	}
	if chunkSize == 0 || chunkSize > MaxPacketSize/2 {
		return Checksum{}, fmt.Errorf("%d bytes per checksum is not between 1 and %d", chunkSize, MaxPacketSize/2)
	}
	return Checksum{Type: kind, ChunkSize: int32(chunkSize)}, nil
}

// Proto returns the form that messages carry.
func (c Checksum) Proto() *hdfspb.Checksum {
	return &hdfspb.Checksum{Type: c.Type.Enum(), BytesPerChecksum: new(uint32(c.ChunkSize))}
}

// SumsLength returns how many bytes of sums cover n bytes of data.
func (c Checksum) SumsLength(n int64) int64 {
	if c.Type == hdfspb.ChecksumType_CHECKSUM_NULL {
		return 0
	}
	return (n + int64(c.ChunkSize) - 1) / int64(c.ChunkSize) * SumSize
}

// Update extends a CRC, which starts at zero, over more data.
func (c Checksum) Update(crc uint32, data []byte) uint32 {
	return crc32.Update(crc, c.table(), data)
}

// AppendSums appends the sums of data, which starts a chunk.
func (c Checksum) AppendSums(sums, data []byte) []byte {
	if c.Type == hdfspb.ChecksumType_CHECKSUM_NULL {
		return sums
	}
	table := c.table()
	for len(data) > 0 {
		n := min(len(data), int(c.ChunkSize))
		sums = binary.BigEndian.AppendUint32(sums, crc32.Checksum(data[:n], table))
		data = data[n:]
	}
	return sums
}

// Verify checks data, which starts a chunk, against its sums. An error names
// the bad chunk by its place in the block, where data starts at offset.
func (c Checksum) Verify(data, sums []byte, offset int64) error {
	if want := c.SumsLength(int64(len(data))); int64(len(sums)) != want {
		return fmt.Errorf("%w: %d bytes of sums for %d bytes at offset %d, not %d", ErrChecksum, len(sums), len(data), offset, want)
	}
	table := c.table()
	for ; len(sums) > 0; sums = sums[SumSize:] {
		n := min(len(data), int(c.ChunkSize))
		if crc32.Checksum(data[:n], table) != binary.BigEndian.Uint32(sums) {
			return fmt.Errorf("%w at offset %d", ErrChecksum, offset)
		}
		data, offset = data[n:], offset+int64(n)
	}
	return nil
}

func (c Checksum) table() *crc32.Table {
	if c.Type == hdfspb.ChecksumType_CHECKSUM_CRC32 {
		return crc32.IEEETable
	}
	return crc32.MakeTable(crc32.Castagnoli) // built once, on first use
}
