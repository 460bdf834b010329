package datanode

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/gohadoop/gohadoop/internal/datatransfer"
)

var errFenced = errors.New("the replica has been taken over by a recovery")

// writer adds to one replica, until another writer or a recovery takes over.
type writer struct {
	node    *Node
	replica *replica
	content content
	sums    []byte
}

// create starts a replica. It replaces one that is there if that is empty, or if
// replaces says so.
func (n *Node) create(id, stamp uint64, checksum datatransfer.Checksum, replaces func(*replica) bool) (*writer, error) {
	r := &replica{id: id, stamp: stamp}
	if err := n.install(r, replaces); err != nil {
		return nil, err
	}
	defer r.mu.Unlock()
	created, err := n.volume.create(r, checksum)
	if err != nil {
		n.removeLocked(r)
		return nil, err
	}
	r.writer = &writer{node: n, replica: r, content: created}
	return r.writer, nil
}

// install lists a new replica, and returns with its lock held.
func (n *Node) install(r *replica, replaces func(*replica) bool) error {
	n.replicasMu.Lock()
	defer n.replicasMu.Unlock()
	if old := n.replicas[r.id]; old != nil {
		old.mu.Lock()
		defer old.mu.Unlock()
		if !old.removed && old.length > 0 && !replaces(old) {
			return errors.New("the replica already exists")
		}
		old.writer = nil
		n.removeLocked(old)
	}
	r.mu.Lock()
	n.replicas[r.id] = r
	return nil
}

// reopen takes over a replica for an append or a pipeline recovery.
func (n *Node) reopen(id, stamp, newStamp uint64, minLength int64) (*writer, error) {
	r, err := n.lock(id)
	if err != nil {
		return nil, err
	}
	defer r.mu.Unlock()
	if r.stamp < stamp || r.length < minLength {
		return nil, fmt.Errorf("the replica is stale: it has generation stamp %d and %d bytes, not %d and %d", r.stamp, r.length, stamp, minLength)
	}
	if err := n.restampLocked(r, newStamp); err != nil {
		return nil, err
	}
	opened, err := n.volume.open(r, true)
	if err != nil {
		return nil, err
	}
	r.writer = &writer{node: n, replica: r, content: opened}
	return r.writer, nil
}

// write adds the part of a verified packet that the replica lacks. Clients send
// bytes again after a flush in mid-chunk, and after a recovery.
func (w *writer) write(p datatransfer.Packet, sent datatransfer.Checksum) error {
	r := w.replica
	r.mu.Lock()
	defer r.mu.Unlock()
	known := r.length - p.Offset
	switch {
	case r.writer != w:
		return errFenced
	case r.removed:
		return nil
	case known < 0:
		return fmt.Errorf("a packet at offset %d is out of order: the replica has %d bytes", p.Offset, r.length)
	case known >= int64(len(p.Data)):
		return nil
	}
	data, stored := p.Data[known:], w.content.checksum()
	chunkSize := int64(stored.ChunkSize)
	sumsOffset := stored.SumsLength(r.length - r.length%chunkSize)
	sums := p.Sums
	if known > 0 || r.length%chunkSize != 0 || sent != stored {
		var err error
		if sums, err = w.computeSums(data, sumsOffset); err != nil {
			return err
		}
	}
	if err := w.content.write(data, r.length, sums, sumsOffset); err != nil {
		return err
	}
	r.length += int64(len(data))
	w.node.used.Add(int64(len(data)))
	return nil
}

// computeSums returns the sums for data at the replica's end. It extends the
// stored sum of a partial chunk, so that old damage is not summed as good.
func (w *writer) computeSums(data []byte, sumsOffset int64) ([]byte, error) {
	stored := w.content.checksum()
	w.sums = w.sums[:0]
	if stored.SumsLength(w.replica.length) > sumsOffset {
		var last [datatransfer.SumSize]byte
		if err := w.content.readSums(last[:], sumsOffset); err != nil {
			return nil, err
		}
		chunkSize := int64(stored.ChunkSize)
		n := min(int64(len(data)), chunkSize-w.replica.length%chunkSize)
		w.sums = binary.BigEndian.AppendUint32(w.sums, stored.Update(binary.BigEndian.Uint32(last[:]), data[:n]))
		data = data[n:]
	}
	w.sums = stored.AppendSums(w.sums, data)
	return w.sums, nil
}

// publish gives a finished copy its generation stamp.
func (w *writer) publish(stamp uint64) error {
	r := w.replica
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.writer != w || r.removed {
		return errFenced
	}
	return w.node.restampLocked(r, stamp)
}

func (w *writer) close() {
	w.replica.mu.Lock()
	if w.replica.writer == w {
		w.replica.writer = nil
	}
	w.replica.mu.Unlock()
	w.content.close()
}
