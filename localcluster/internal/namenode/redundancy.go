package namenode

import (
	"context"
	"slices"
	"time"

	"github.com/gohadoop/gohadoop/localcluster/internal/datanode"
)

// repairs is what can be done now for a block's replicas.
type repairs struct {
	source  *datanode.Node
	targets []*datanode.Node
	// unwanted replicas go only when there is nothing left to copy.
	unwanted []*datanode.Node
}

func (r repairs) none() bool { return len(r.targets)+len(r.unwanted) == 0 }

// diagnose also keeps the set of unhealthy blocks right.
func (ns *Namesystem) diagnose(b *block) (plan repairs) {
	if b.refs == 0 || b.pipeline != nil {
		delete(ns.unhealthy, b)
		return plan
	}
	found, want := ns.replicasOf(b), int(b.replication)
	bad := slices.Concat(found.corrupt, found.stale)
	if len(found.good) == want && len(bad) == 0 {
		delete(ns.unhealthy, b)
		return plan
	}
	ns.unhealthy[b] = true

	silent := func(node *datanode.Node) bool { return !node.Responsive() }
	sources := slices.DeleteFunc(slices.Clone(found.good), silent)
	if len(sources) == 0 {
		return plan // bad replicas are all that is left, so they stay
	}
	// A bad replica is overwritten only if no other node is free.
	chosen := place(found.good, slices.DeleteFunc(ns.writableNodes(bad, b.id), silent), want)
	chosen = place(chosen, slices.DeleteFunc(slices.Clone(bad), silent), want)
	plan.source, plan.targets = sources[0], chosen[len(found.good):]
	if len(plan.targets) == 0 {
		plan.unwanted = slices.Concat(slices.DeleteFunc(bad, silent), surplus(sources, want))
	}
	return plan
}

// review queues those of the blocks for which something can be done.
func (ns *Namesystem) review(blocks ...*block) {
	for _, b := range blocks {
		if !ns.diagnose(b).none() {
			ns.toMend = append(ns.toMend, b)
			ns.wakeMaintenance()
		}
	}
}

// ReviewBlocks looks at every block again, as after a DataNode has resumed.
func (ns *Namesystem) ReviewBlocks() {
	ns.mu.Lock()
	defer ns.mu.Unlock()
	for _, b := range ns.blocks {
		ns.review(b)
	}
}

// SetAlive tells the NameNode that a DataNode has died or come back.
func (ns *Namesystem) SetAlive(node *datanode.Node, alive bool) {
	ns.mu.Lock()
	if alive {
		delete(ns.dead, node)
	} else if ns.alive(node) {
		ns.dead[node] = time.Now()
	}
	ns.mu.Unlock()
	ns.ReviewBlocks()
}

// Settled reports whether nothing is waiting to be copied or deleted.
func (ns *Namesystem) Settled() bool {
	ns.mu.RLock()
	defer ns.mu.RUnlock()
	return len(ns.doomed) == 0 && (len(ns.toMend) == 0 || ns.safeMode)
}

// mendBlocks works through the queue. A block leaves it only when it is done.
func (ns *Namesystem) mendBlocks(ctx context.Context) {
	for ctx.Err() == nil {
		ns.mu.Lock()
		if len(ns.toMend) == 0 || ns.safeMode {
			ns.mu.Unlock()
			return
		}
		b := ns.toMend[0]
		plan, whole := ns.diagnose(b), b.whole()
		for _, node := range plan.unwanted {
			node.Delete(b.id) // under the lock, or an append could be given this replica
		}
		ns.mu.Unlock()

		progress := len(plan.unwanted) > 0
		for _, target := range plan.targets {
			progress = plan.source.Copy(whole, target, whole) == nil || progress
		}

		ns.mu.Lock()
		ns.toMend = ns.toMend[1:]
		// A copy that fails may have found its source corrupt. Any other failure,
		// such as a full disk, would only happen again.
		if progress || ns.diagnose(b).source != plan.source {
			ns.review(b)
		}
		ns.mu.Unlock()
	}
}

// deleteDoomed deletes the replicas of blocks that no file has any more.
func (ns *Namesystem) deleteDoomed() {
	ns.mu.RLock()
	doomed := ns.doomed
	ns.mu.RUnlock()
	if len(doomed) == 0 {
		return
	}
	// Until the journal has the deletion, a crash would bring the file back.
	if ns.sync() == nil {
		for _, id := range doomed {
			for _, node := range ns.DataNodes {
				node.Delete(id)
			}
		}
	}
	ns.mu.Lock()
	defer ns.mu.Unlock()
	ns.doomed = slices.Clone(ns.doomed[len(doomed):])
}
