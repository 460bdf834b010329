package datanode

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
)

var errNoReplica = errors.New("replica not found")

// replica is a DataNode's copy of a block. Its lock is taken after the
// NameNode's and after Node.replicasMu, never before.
type replica struct {
	mu     sync.Mutex
	id     uint64
	stamp  uint64 // the generation stamp; zero while a copy is under way
	length int64
	writer *writer        // the only one that may add to it
	memory *memoryContent // nil in a folder
	// corrupt is set once a reader has reported it or a copy has failed on it.
	corrupt bool
	removed bool
}

// Replica is what a DataNode knows of its copy of a block.
type Replica struct {
	Stamp   uint64
	Length  int64
	Corrupt bool
}

// lock returns a replica with its lock held.
func (n *Node) lock(id uint64) (*replica, error) {
	n.replicasMu.RLock()
	r := n.replicas[id]
	n.replicasMu.RUnlock()
	if r != nil {
		if r.mu.Lock(); !r.removed {
			return r, nil
		}
		r.mu.Unlock()
	}
	return nil, errNoReplica
}

// Replica describes the node's copy of a block, even while the node is stopped.
func (n *Node) Replica(id uint64) (Replica, bool) {
	r, err := n.lock(id)
	if err != nil {
		return Replica{}, false
	}
	defer r.mu.Unlock()
	return Replica{Stamp: r.stamp, Length: r.length, Corrupt: r.corrupt}, true
}

// Blocks returns the ids of all blocks that the node has a copy of.
func (n *Node) Blocks() []uint64 {
	n.replicasMu.RLock()
	defer n.replicasMu.RUnlock()
	return slices.Collect(maps.Keys(n.replicas))
}

// Delete removes a replica that is of no more use. A client that is still
// writing it may go on, and learns of the deletion from the NameNode.
func (n *Node) Delete(id uint64) {
	r, err := n.lock(id)
	if err != nil {
		return
	}
	n.removeLocked(r)
	r.mu.Unlock()

	n.replicasMu.Lock()
	defer n.replicasMu.Unlock()
	if n.replicas[id] == r {
		delete(n.replicas, id)
	}
}

func (n *Node) removeLocked(r *replica) {
	if !r.removed {
		r.removed = true
		n.used.Add(-r.length)
		_ = n.volume.remove(r) // what stays is found, and removed again, at the next start
	}
}

// MarkCorrupt notes that a reader found the replica with this stamp to be bad.
func (n *Node) MarkCorrupt(id, stamp uint64) {
	if r, err := n.lock(id); err == nil {
		r.corrupt = r.corrupt || r.stamp == stamp
		r.mu.Unlock()
	}
}

// Damage inverts the first byte of a replica, and tells no one.
func (n *Node) Damage(id uint64) error {
	r, err := n.lock(id)
	if err != nil {
		return err
	}
	defer r.mu.Unlock()
	if r.length == 0 {
		return errors.New("the replica is empty")
	}
	opened, err := n.volume.open(r, true)
	if err != nil {
		return err
	}
	defer opened.close()
	return opened.flip(0)
}

// Fence shuts out the replica's writer, so that its length is final.
func (n *Node) Fence(id uint64) {
	if r, err := n.lock(id); err == nil {
		r.writer = nil
		r.mu.Unlock()
	}
}

// Seal ends a recovery: it gives a replica of b's length b's newer stamp, and
// shuts out a writer that has come back since Fence.
func (n *Node) Seal(b Block) error {
	r, err := n.lock(b.ID)
	if err != nil {
		return err
	}
	defer r.mu.Unlock()
	r.writer = nil
	if r.length != b.Length {
		return fmt.Errorf("the replica has %d bytes, not %d", r.length, b.Length)
	}
	return n.restampLocked(r, b.Stamp)
}

func (n *Node) restampLocked(r *replica, stamp uint64) error {
	if stamp < r.stamp {
		return fmt.Errorf("generation stamp %d is older than the replica's, %d", stamp, r.stamp)
	}
	if stamp > r.stamp {
		if err := n.volume.restamp(r, stamp); err != nil {
			return err
		}
		r.stamp = stamp
	}
	return nil
}
