package namenode

import (
	"slices"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
	"github.com/gohadoop/gohadoop/localcluster/internal/acl"
	"github.com/gohadoop/gohadoop/localcluster/internal/datanode"
)

// recoveryHolder holds a file that has been taken from its writer, but cannot be
// closed until a DataNode comes back.
const recoveryHolder = "HDFS_NameNode"

// writer is the client that has a file open.
type writer struct{ holder, machine string }

// lease covers all the files that one client has open.
type lease struct {
	renewed time.Time
	files   int
}

func (ns *Namesystem) addWriter(file *inode, holder, machine string) {
	ns.writers[file] = &writer{holder, machine}
	if ns.leases[holder] == nil {
		ns.leases[holder] = new(lease)
	}
	ns.leases[holder].files++
	ns.renew(holder)
}

func (ns *Namesystem) dropWriter(file *inode) {
	if w := ns.writers[file]; w != nil {
		delete(ns.writers, file)
		if ns.leases[w.holder].files--; ns.leases[w.holder].files == 0 {
			delete(ns.leases, w.holder)
		}
	}
}

func (ns *Namesystem) renew(holder string) {
	if l := ns.leases[holder]; l != nil {
		l.renewed = time.Now()
	}
}

func (o *op) renewLease(request *hdfspb.RenewLeaseRequest) (proto.Message, error) {
	o.renew(request.GetClientName())
	return done(nil)
}

// leased returns a file that holder has open. It goes by the id, if the client
// gave one, since the file may have been renamed. An inode that exists is
// returned even with an error.
func (o *op) leased(action, path string, id uint64, holder string) (*inode, error) {
	if err := o.checkWritable(action, path); err != nil {
		return nil, err
	}
	file := o.inodes[id]
	if id == 0 {
		t, err := o.resolve(path)
		if err != nil {
			return nil, err
		}
		file = t.node
	}
	switch w := o.writers[file]; {
	case file == nil:
		return nil, leaseExpired.Errorf("No lease on %s (inode %d): File does not exist.", path, id)
	case w == nil:
		return file, leaseExpired.Errorf("No lease on %s (inode %d): File is not open for writing.", path, id)
	case w.holder != holder:
		return file, leaseExpired.Errorf("Lease mismatch on %s (inode %d) owned by %s but is accessed by %s", path, id, w.holder, holder)
	}
	return file, nil
}

// takeOver makes sure that a file is closed, which it does for a writer that has
// let its lease pass the soft limit.
func (o *op) takeOver(t target, action, holder string) error {
	w := o.writers[t.node]
	const refusal = "Failed to %s %s for %s on %s because "
	switch {
	case w == nil:
		return nil
	case w.holder == holder:
		return alreadyBeingCreated.Errorf(refusal+"%s is already the current lease holder.", action, t.path, holder, o.machine, holder)
	case w.holder != recoveryHolder && time.Since(o.leases[w.holder].renewed) < o.leaseSoftLimit:
		return alreadyBeingCreated.Errorf(refusal+"this file lease is currently owned by %s on %s", action, t.path, holder, o.machine, w.holder, w.machine)
	case !o.recoverFile(t.node):
		return recoveryInProgress.Errorf(refusal+"lease recovery is in progress. Try again later.", action, t.path, holder, o.machine)
	}
	return nil
}

func (o *op) recoverLease(request *hdfspb.RecoverLeaseRequest) (proto.Message, error) {
	t, err := existingFile(o.resolveForWrite("recover the lease of", request.GetPath()))
	if err != nil {
		return nil, err
	}
	if o.writers[t.node] == nil {
		return answer(true)
	}
	if err := o.check(t.node, t.path, acl.Write); err != nil {
		return nil, err
	}
	return answer(o.recoverFile(t.node))
}

// recoverFile closes a file without its writer, and reports whether it could.
//
// Replicas with the block's stamp are all beginnings of the same bytes, so the
// longest is kept, and nothing that a reader may have seen is taken back. A new
// stamp makes the others stale.
func (o *op) recoverFile(file *inode) bool {
	open := file.openBlock()
	if open == nil {
		o.closeFile(file, 0)
		return true
	}
	for _, node := range o.DataNodes {
		node.Fence(open.id)
	}
	found := o.replicasOf(open)
	if nodes := open.pipeline.nodes; nodes != nil {
		// Not every client takes a new stamp to append, so a node that was left out may look up to date.
		found.good = slices.DeleteFunc(found.good, func(node *datanode.Node) bool { return !slices.Contains(nodes, node) })
	}
	if len(found.good) == 0 {
		found.good = found.corrupt // most of their bytes are likely to be right
	}
	var length int64
	var longest []*datanode.Node
	for _, node := range found.good {
		switch r, _ := node.Replica(open.id); {
		case !node.Responsive() || r.Length < length:
		case r.Length > length:
			length, longest = r.Length, []*datanode.Node{node}
		default:
			longest = append(longest, node)
		}
	}
	stamp, restamped := o.newStamp(), false
	for _, node := range longest {
		restamped = node.Seal(datanode.Block{ID: open.id, Stamp: stamp, Length: length}) == nil || restamped
	}
	switch held := o.longestReplica(open); {
	case restamped:
		open.stamp = stamp
	case held > 0 && held >= open.length:
		if w := o.writers[file]; w.holder != recoveryHolder {
			o.update(file, func() {
				o.dropWriter(file)
				o.addWriter(file, recoveryHolder, w.machine)
			})
		}
		return false
	}
	o.closeFile(file, max(length, open.length))
	return true
}

func (o *op) expireLeases() error {
	if err := o.checkWritable("recover", "leases"); err != nil {
		return err
	}
	for file, w := range o.writers {
		if w.holder == recoveryHolder || time.Since(o.leases[w.holder].renewed) >= o.leaseHardLimit {
			o.recoverFile(file)
		}
	}
	return nil
}

// SetLeaseLimits sets how long after its last renewal a writer's files may be
// taken by another client (soft), and are closed by the NameNode (hard).
func (ns *Namesystem) SetLeaseLimits(soft, hard time.Duration) {
	ns.mu.Lock()
	ns.leaseSoftLimit, ns.leaseHardLimit = soft, hard
	ns.mu.Unlock()
	_ = ns.asSuperuser((*op).expireLeases) // it is tried again at the next tick
}
