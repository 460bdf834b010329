package shell

import (
	"encoding/binary"
	"hash/crc32"
	"io"

	"github.com/gohadoop/gohadoop/internal/shell/volume"
)

// localChecksums gathers the .crc file by which Hadoop checks a local file:
//
//	"crc\0" | chunk size: int32 | the CRC-32 of each chunk: int32...
type localChecksums struct {
	sums    []byte
	sum     uint32
	inChunk int
}

const checksumChunk = 512

func (c *localChecksums) Write(p []byte) (int, error) {
	for rest := p; len(rest) > 0; {
		n := min(len(rest), checksumChunk-c.inChunk)
		c.sum, rest = crc32.Update(c.sum, crc32.IEEETable, rest[:n]), rest[n:]
		if c.inChunk += n; c.inChunk == checksumChunk {
			c.endChunk()
		}
	}
	return len(p), nil
}

func (c *localChecksums) endChunk() {
	if c.inChunk > 0 {
		c.sums, c.sum, c.inChunk = binary.BigEndian.AppendUint32(c.sums, c.sum), 0, 0
	}
}

func (r *run) writeChecksums(of *item, c *localChecksums) error {
	c.endChunk()
	options := writeOptions{CreateOptions: volume.CreateOptions{Perm: 0o666, Overwrite: true}}
	return r.writeFile(at(of.vol, volume.ChecksumName(of.name)), options, func(w io.Writer) error {
		_, err := w.Write(append(binary.BigEndian.AppendUint32([]byte("crc\x00"), checksumChunk), c.sums...))
		return err
	})
}
