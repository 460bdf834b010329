// Package namenode holds HDFS's namespace, and answers its client protocol.
//
// One lock guards everything, as in Hadoop. A change goes through the few
// functions of tree.go, which keep the totals right and record it for the
// journal; the caller then waits for the journal outside the lock. Where a
// block's replicas are is never stored: the DataNodes are asked each time.
//
// Error messages are worded as Hadoop 2.7's are, since programs match on them.
package namenode

import (
	"context"
	"errors"
	"sync"
	"time"
	"unique"

	"github.com/gohadoop/gohadoop/internal/proto/storepb"
	"github.com/gohadoop/gohadoop/localcluster/internal/datanode"
	"github.com/gohadoop/gohadoop/localcluster/internal/journal"
)

// Ids start where Hadoop's do.
const (
	rootID       = 16385
	firstBlockID = 1<<30 + 1
	firstStamp   = 1001
)

// Config describes a Namesystem.
type Config struct {
	Settings
	Superuser string
	BlockPool string
	// Dir is a folder that [journal.Format] has prepared, or empty for none.
	Dir       string
	DataNodes []*datanode.Node
}

// Namesystem is the state that the NameNodes of a cluster share.
type Namesystem struct {
	Config
	started time.Time
	users   userCache
	journal *journal.Journal // nil in memory

	mu            sync.RWMutex
	root          *inode
	inodes        map[uint64]*inode // without those of snapshots
	blocks        map[uint64]*block
	snapshottable map[*inode]bool
	writers       map[*inode]*writer
	leases        map[string]*lease
	replies       retryCache
	dead          map[*datanode.Node]time.Time
	safeMode      bool
	active        int // which NameNode, or -1 for none

	lastInodeID, lastBlockID, lastStamp uint64
	nextSnapshotID                      uint32

	logging bool              // false in memory, and while loading
	changes []*storepb.Change // of the call in progress
	scratch []byte

	doomed    []uint64        // blocks whose replicas are still to be deleted
	unhealthy map[*block]bool // blocks with too few, too many or bad replicas
	toMend    []*block

	wake        chan struct{}
	stop        context.CancelFunc
	maintenance sync.WaitGroup
}

// Open loads the namespace. Call Start once the DataNodes have started.
func Open(config Config) (*Namesystem, error) {
	ns := &Namesystem{
		Config:        config,
		started:       time.Now(),
		inodes:        map[uint64]*inode{},
		blocks:        map[uint64]*block{},
		snapshottable: map[*inode]bool{},
		writers:       map[*inode]*writer{},
		leases:        map[string]*lease{},
		dead:          map[*datanode.Node]time.Time{},
		unhealthy:     map[*block]bool{},
		lastInodeID:   rootID,
		lastBlockID:   firstBlockID - 1,
		lastStamp:     firstStamp - 1,
		wake:          make(chan struct{}, 1),
		stop:          func() {},
	}
	if config.Dir != "" {
		var err error
		if ns.journal, err = journal.Open(config.Dir, (&loader{Namesystem: ns}).load); err != nil {
			return nil, err
		}
		ns.logging = true
	}
	if ns.root == nil {
		root := &inode{id: rootID, dir: newDirectory()}
		root.attributes = attributes{owner: unique.Make(config.Superuser), group: unique.Make(config.supergroup), mode: 0o755}
		root.dir.nameQuota = rootQuota
		ns.add(nil, root)
		ns.commit(nil)
	}
	ns.reconcile()
	return ns, nil
}

// reconcile deals with what a crash may have left on the DataNodes.
func (ns *Namesystem) reconcile() {
	ns.doomed = nil
	for _, node := range ns.DataNodes {
		for _, id := range node.Blocks() {
			switch b := ns.blocks[id]; {
			case b == nil:
				node.Delete(id)
			case b.pipeline != nil:
				node.Repair(id)
			}
		}
	}
}

// Start begins the work that no client asks for.
func (ns *Namesystem) Start() {
	var ctx context.Context
	ctx, ns.stop = context.WithCancel(context.Background())
	ns.ReviewBlocks()
	ns.maintenance.Go(func() { ns.maintain(ctx) })
}

// Close must come after the last call has returned.
func (ns *Namesystem) Close() error {
	ns.stop()
	ns.maintenance.Wait()
	if ns.journal == nil {
		return nil
	}
	ns.deleteDoomed()
	return errors.Join(ns.checkpoint(), ns.journal.Close())
}

func (ns *Namesystem) maintain(ctx context.Context) {
	tick := time.NewTicker(time.Second)
	defer tick.Stop()
	lastEmptied := time.Now()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ns.wake:
			ns.deleteDoomed()
			ns.mendBlocks(ctx)
		case now := <-tick.C:
			_ = ns.asSuperuser((*op).expireLeases) // it also syncs the journal, and is tried again at the next tick
			if ns.trashInterval > 0 && now.Sub(lastEmptied) >= ns.trashCheckpoint {
				lastEmptied = now
				_ = ns.asSuperuser((*op).emptyTrash)
			}
		}
		if ns.journal != nil && ns.journal.CheckpointDue() {
			_ = ns.checkpoint() // the journal still holds everything
		}
	}
}

func (ns *Namesystem) wakeMaintenance() {
	select {
	case ns.wake <- struct{}{}:
	default:
	}
}

// DataNode returns the node with an id, or nil.
func (ns *Namesystem) DataNode(uuid string) *datanode.Node {
	for _, node := range ns.DataNodes {
		if node.UUID() == uuid {
			return node
		}
	}
	return nil
}

// HasBlock reports whether a block belongs to any file.
func (ns *Namesystem) HasBlock(id uint64) bool {
	ns.mu.RLock()
	defer ns.mu.RUnlock()
	return ns.blocks[id] != nil
}
