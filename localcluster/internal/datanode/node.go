// Package datanode stores blocks, and serves them over Hadoop's block transfer
// protocol.
//
// The DataNodes of a cluster share a process. So the first node of a write
// pipeline hands packets to the others by a call, and the NameNode asks a node
// what it holds instead of waiting for its report. Clients cannot tell.
package datanode

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/ipc"
	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
	"github.com/gohadoop/gohadoop/localcluster/internal/port"
)

// Cluster is what a DataNode asks of the rest of the cluster.
type Cluster interface {
	// DataNode returns the node with an id, or nil.
	DataNode(uuid string) *Node
	// HasBlock reports whether a block belongs to any file.
	HasBlock(id uint64) bool
}

// Config describes one DataNode.
type Config struct {
	UUID, Rack, Host string
	// Dir holds the replicas. If it is empty, up to MemorySize bytes are kept in memory.
	Dir        string
	MemorySize int64
	// PeerTimeout is how long a pipeline waits for a node further down.
	PeerTimeout time.Duration
}

// Node is a DataNode. Its replicas outlast Stop.
type Node struct {
	config  Config
	cluster Cluster
	volume  volume
	used    atomic.Int64

	replicasMu sync.RWMutex
	replicas   map[uint64]*replica

	run atomic.Pointer[run] // the latest, even if it has stopped
}

// run is a node's life from one Start to the next Stop.
type run struct {
	info          *hdfspb.DatanodeInfo
	transfer, rpc *port.Port
	ctx           context.Context
	stop          context.CancelFunc
	resumed       atomic.Pointer[chan struct{}] // set while the node hangs
}

var errStopped = errors.New("the DataNode has stopped")

// Open returns a node that has not started yet.
func Open(config Config) (*Node, error) {
	n := &Node{config: config, volume: memoryVolume(config.MemorySize), replicas: map[uint64]*replica{}}
	if config.Dir != "" {
		var err error
		if n.volume, n.replicas, err = openFolder(config.Dir); err != nil {
			return nil, err
		}
	}
	for _, r := range n.replicas {
		n.used.Add(r.length)
	}
	return n, nil
}

// Start opens the node's ports: the ones that it had before, if they are free.
// Start, Stop, Hang and Resume must not be called at the same time.
func (n *Node) Start(cluster Cluster) error {
	n.Stop()
	if n.cluster == nil {
		n.cluster = cluster
	}
	var before *hdfspb.DatanodeID
	if last := n.run.Load(); last != nil {
		before = last.info.Id
	}
	r := new(run)
	r.ctx, r.stop = context.WithCancel(context.Background())
	var err error
	r.transfer, err = n.listen(before.GetTransferPort(), func(_ context.Context, conn net.Conn) { n.serveTransfers(r, conn) })
	if err != nil {
		return err
	}
	if r.rpc, err = n.listen(before.GetIpcPort(), n.rpcServer(r).ServeConn); err != nil {
		r.transfer.Close()
		return err
	}
	ip := r.transfer.Addr().IP.String()
	r.info = &hdfspb.DatanodeInfo{Rack: &n.config.Rack, Id: &hdfspb.DatanodeID{
		IpAddr: &ip, HostName: &n.config.Host, Uuid: &n.config.UUID, InfoPort: new(uint32),
		TransferPort: new(uint32(r.transfer.Addr().Port)), IpcPort: new(uint32(r.rpc.Addr().Port)),
	}}
	n.run.Store(r)
	return nil
}

func (n *Node) listen(preferred uint32, serve func(context.Context, net.Conn)) (*port.Port, error) {
	p, err := port.Listen(n.config.Host, int(preferred), serve)
	if err != nil && preferred != 0 {
		return port.Listen(n.config.Host, 0, serve)
	}
	return p, err
}

// Stop closes the node's ports and connections, as a crash would.
func (n *Node) Stop() {
	if r := n.run.Load(); r != nil && r.ctx.Err() == nil {
		r.stop()
		r.transfer.Close()
		r.rpc.Close()
	}
}

// Close stops the node for good.
func (n *Node) Close() error {
	n.Stop()
	return n.volume.close()
}

// Hang makes the node accept connections but do nothing, until Resume or Stop.
func (n *Node) Hang() { n.run.Load().resumed.CompareAndSwap(nil, new(make(chan struct{}))) }

// Resume ends a Hang.
func (n *Node) Resume() {
	if resumed := n.run.Load().resumed.Swap(nil); resumed != nil {
		close(*resumed)
	}
}

// Responsive reports whether the node has neither stopped nor hung.
func (n *Node) Responsive() bool {
	r := n.run.Load()
	return r.ctx.Err() == nil && r.resumed.Load() == nil
}

// await waits while the node hangs, or until ctx ends.
func (r *run) await(ctx context.Context) error {
	if resumed := r.resumed.Load(); resumed != nil {
		select {
		case <-*resumed:
		case <-r.ctx.Done():
		case <-ctx.Done():
			return fmt.Errorf("the DataNode does not answer: %w", ctx.Err())
		}
	}
	if r.ctx.Err() != nil {
		return errStopped
	}
	return nil
}

// Info returns the node's address and rack. The caller must not change it.
func (n *Node) Info() *hdfspb.DatanodeInfo { return n.run.Load().info }

// UUID returns the id that the node keeps for life.
func (n *Node) UUID() string { return n.config.UUID }

// Rack returns the node's rack, such as /default-rack.
func (n *Node) Rack() string { return n.config.Rack }

// Addr returns the host and port for block transfers.
func (n *Node) Addr() string { return n.run.Load().transfer.Addr().String() }

// Full reports whether the node is known to have no room for a new block. A
// folder's disk is not asked: if it is full, the write says so.
func (n *Node) Full() bool { return n.config.Dir == "" && n.used.Load() >= n.config.MemorySize }

// Report returns Info with the node's use of space.
func (n *Node) Report() *hdfspb.DatanodeInfo {
	used := n.used.Load()
	size, free := n.volume.space(used)
	n.replicasMu.RLock()
	blocks := uint32(len(n.replicas))
	n.replicasMu.RUnlock()
	report := proto.CloneOf(n.Info())
	report.Capacity, report.Remaining, report.NonDfsUsed = &size, &free, new(max(0, size-free-used))
	report.DfsUsed, report.BlockPoolUsed, report.NumBlocks = &used, &used, &blocks
	return report
}

// rpcServer answers the one call that readers make: how much of a block that is
// still being written they may read.
func (n *Node) rpcServer(r *run) *ipc.Server {
	const replicaNotFound ipc.Exception = "org.apache.hadoop.hdfs.server.datanode.ReplicaNotFoundException"
	visibleLength := func(call *ipc.Call, request *hdfspb.ReplicaLengthRequest) (proto.Message, error) {
		if r.await(call.Context()) != nil {
			return nil, ipc.ErrHangUp
		}
		found, ok := n.Replica(request.Block.GetBlockId())
		if !ok {
			return nil, replicaNotFound.Errorf("Replica not found for %s", BlockName(request.Block))
		}
		if found.Stamp < request.Block.GetGenerationStamp() {
			return nil, ipc.IOException.Errorf("The replica of %s is stale: its generation stamp is %d", BlockName(request.Block), found.Stamp)
		}
		return &hdfspb.Int64Response{Value: &found.Length}, nil
	}
	return &ipc.Server{Protocols: map[string]ipc.Protocol{
		"org.apache.hadoop.hdfs.protocol.ClientDatanodeProtocol": {"getReplicaVisibleLength": ipc.Handle(visibleLength)},
	}}
}

// BlockName returns a block's name as Hadoop prints it.
func BlockName(b *hdfspb.ExtendedBlock) string {
	return fmt.Sprintf("%s:blk_%d_%d", b.GetPoolId(), b.GetBlockId(), b.GetGenerationStamp())
}

// transferAddr returns a node's address as Java clients spell it.
func transferAddr(id *hdfspb.DatanodeID) string {
	return id.GetIpAddr() + ":" + strconv.Itoa(int(id.GetTransferPort()))
}
