package datanode

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"github.com/gohadoop/gohadoop/internal/datatransfer"
)

// packetSize is about how much data goes into a packet that we send.
const packetSize = 256 << 10

// reader sees a replica as it was when opened.
type reader struct {
	content
	replica *replica
	kind    datatransfer.Checksum
	length  int64
	lastSum []byte // of a partial last chunk, which a writer may rewrite
}

// openReader opens a replica that is at least as new as stamp.
func (n *Node) openReader(id, stamp uint64) (*reader, error) {
	r, err := n.lock(id)
	if err != nil {
		return nil, err
	}
	defer r.mu.Unlock()
	if r.stamp < stamp {
		return nil, fmt.Errorf("%w: its generation stamp is %d, not %d", errNoReplica, r.stamp, stamp)
	}
	opened, err := n.volume.open(r, false)
	if err != nil {
		r.corrupt = r.corrupt || isDamage(err)
		return nil, err
	}
	in := &reader{content: opened, replica: r, kind: opened.checksum(), length: r.length}
	if end := in.kind.SumsLength(r.length); end > 0 && r.length%int64(in.kind.ChunkSize) != 0 {
		in.lastSum = make([]byte, datatransfer.SumSize)
		if err := opened.readSums(in.lastSum, end-datatransfer.SumSize); err != nil {
			r.corrupt = r.corrupt || isDamage(err)
			opened.close()
			return nil, err
		}
	}
	return in, nil
}

// limit hides what the replica holds past length, as when a block has grown
// since a snapshot.
func (in *reader) limit(length int64) error {
	if length >= in.length {
		return nil
	}
	var lastSum []byte
	err := in.scan(length-length%int64(in.kind.ChunkSize), length, func(p datatransfer.Packet) error {
		lastSum = slices.Clone(p.Sums)
		return nil
	})
	in.length, in.lastSum = length, lastSum
	return err
}

// isDamage tells a replica that is bad from one that cannot be read just now.
func isDamage(err error) bool {
	return errors.Is(err, datatransfer.ErrChecksum) || errors.Is(err, io.EOF) || errors.Is(err, fs.ErrNotExist)
}

// step returns the length of a packet: a whole number of chunks.
func (in *reader) step() int64 {
	chunkSize := int64(in.kind.ChunkSize)
	return max(1, packetSize/chunkSize) * chunkSize
}

// chunkEnd rounds an offset up to the end of its chunk, or of the replica.
func (in *reader) chunkEnd(offset int64) int64 {
	chunkSize := int64(in.kind.ChunkSize)
	return min(in.length, (offset+chunkSize-1)/chunkSize*chunkSize)
}

// appendSums appends the sums of n bytes, which are whole chunks.
func (in *reader) appendSums(dst []byte, offset, n int64) ([]byte, error) {
	start := len(dst)
	dst = append(dst, make([]byte, in.kind.SumsLength(n))...)
	if err := in.readSums(dst[start:], in.kind.SumsLength(offset)); err != nil {
		return nil, err
	}
	if offset+n == in.length && n > 0 {
		copy(dst[len(dst)-len(in.lastSum):], in.lastSum)
	}
	return dst, nil
}

// scan verifies the data from offset, which starts a chunk, up to end, and
// passes it to use as packets that are valid during the call.
func (in *reader) scan(offset, end int64, use func(datatransfer.Packet) error) error {
	if end > in.length {
		return fmt.Errorf("the replica has %d bytes, not %d", in.length, end)
	}
	var sums []byte
	buf := make([]byte, max(0, min(in.step(), in.chunkEnd(end)-offset)))
	for ; offset < end; offset += in.step() {
		data := buf[:min(in.step(), in.chunkEnd(end)-offset)]
		var err error
		if sums, err = in.appendSums(sums[:0], offset, int64(len(data))); err == nil {
			err = in.readData(data, offset)
		}
		if err == nil {
			err = in.kind.Verify(data, sums, offset)
		}
		if err != nil {
			in.replica.mu.Lock()
			in.replica.corrupt = in.replica.corrupt || isDamage(err)
			in.replica.mu.Unlock()
			return err
		}
		if offset+int64(len(data)) > end {
			data = data[:end-offset]
			sums = in.kind.AppendSums(sums[:0], data)
		}
		if err := use(datatransfer.Packet{Header: datatransfer.Header{Offset: offset}, Sums: sums, Data: data}); err != nil {
			return err
		}
	}
	return nil
}

// Block names some or all of a block.
type Block struct {
	ID, Stamp uint64
	Length    int64
}

// WriteBlockTo writes a block's verified bytes to w, from an offset on.
func (n *Node) WriteBlockTo(w io.Writer, b Block, from int64) error {
	in, err := n.openReader(b.ID, b.Stamp)
	if err != nil {
		return err
	}
	defer in.close()
	return in.scan(from-from%int64(in.kind.ChunkSize), b.Length, func(p datatransfer.Packet) error {
		_, err := w.Write(p.Data[max(0, from-p.Offset):])
		return err
	})
}

// Copy makes the block dst on target, which may be n, from the start of src.
// Until it is whole, the copy has a stamp that no one accepts.
func (n *Node) Copy(src Block, target *Node, dst Block) error {
	in, err := n.openReader(src.ID, src.Stamp)
	if err != nil {
		return err
	}
	defer in.close()
	// A bad replica may hold bytes that src has lost, so it gives way only to a sound one.
	if old, _ := target.Replica(dst.ID); old.Length > 0 {
		if err := in.scan(0, dst.Length, func(datatransfer.Packet) error { return nil }); err != nil {
			return err
		}
	}
	out, err := target.create(dst.ID, 0, in.kind, func(old *replica) bool { return old != in.replica && old.stamp <= dst.Stamp })
	if err != nil {
		return err
	}
	defer out.close()
	if err := in.scan(0, dst.Length, func(p datatransfer.Packet) error { return out.write(p, in.kind) }); err != nil {
		return err
	}
	// The source may have been synced, and may be deleted next.
	if err := out.content.sync(); err != nil {
		return err
	}
	// The source may have been hsynced, and may be deleted next.
	if err := out.content.sync(); err != nil {
		return err
	}
	return out.publish(dst.Stamp)
}
