package datanode

import (
	"encoding/binary"
	"errors"

	"github.com/gohadoop/gohadoop/internal/datatransfer"
	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

// Repair cuts a replica that was being written at a crash back to the bytes
// that its sums cover. A replica that is past repair is marked corrupt.
func (n *Node) Repair(id uint64) {
	r, err := n.lock(id)
	if err != nil {
		return
	}
	defer r.mu.Unlock()
	opened, err := n.volume.open(r, true)
	if err != nil {
		r.corrupt = true
		return
	}
	defer opened.close()
	if files, ok := opened.(*folderContent); ok {
		length, err := files.trim(r.length)
		n.used.Add(length - r.length)
		r.length, r.corrupt = length, err != nil
	}
}

func (f *folderContent) trim(length int64) (int64, error) {
	if f.kind.Type == hdfspb.ChecksumType_CHECKSUM_NULL {
		return length, nil
	}
	info, err := f.meta.Stat()
	if err != nil {
		return length, err
	}
	chunkSize := int64(f.kind.ChunkSize)
	chunks := min(info.Size()-metaHeaderSize, f.kind.SumsLength(length)) / datatransfer.SumSize
	covered := int64(0)
	if chunks > 0 {
		// The last sum may be older than its chunk, and cover only the start.
		start := (chunks - 1) * chunkSize
		chunk, sum := make([]byte, min(chunkSize, length-start)), make([]byte, datatransfer.SumSize)
		if err := errors.Join(f.readData(chunk, start), f.readSums(sum, f.kind.SumsLength(start))); err != nil {
			return length, err
		}
		crc := uint32(0)
		for i := range chunk {
			if crc = f.kind.Update(crc, chunk[i:i+1]); crc == binary.BigEndian.Uint32(sum) {
				covered = start + int64(i) + 1
			}
		}
		if covered == 0 {
			return length, datatransfer.ErrChecksum
		}
	}
	return covered, errors.Join(f.data.Truncate(covered), f.meta.Truncate(metaHeaderSize+f.kind.SumsLength(covered)))
}
