package localcluster

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gohadoop/gohadoop/localcluster/internal/datanode"
	"github.com/gohadoop/gohadoop/localcluster/internal/port"
)

// DataNode controls one of a cluster's DataNodes.
type DataNode struct {
	cluster *Cluster
	node    *datanode.Node
}

// DataNodes returns all of the cluster's DataNodes, stopped or not.
func (c *Cluster) DataNodes() []DataNode {
	nodes := make([]DataNode, len(c.dataNodes))
	for i, node := range c.dataNodes {
		nodes[i] = DataNode{c, node}
	}
	return nodes
}

// Addr returns the host and port on which the node transfers blocks.
func (d DataNode) Addr() string { return d.node.Addr() }

// Rack returns the node's rack.
func (d DataNode) Rack() string { return d.node.Rack() }

// Stop closes the node's ports and connections. The NameNode knows at once, and
// starts to copy its blocks to other nodes.
func (d DataNode) Stop() {
	d.cluster.mu.Lock()
	defer d.cluster.mu.Unlock()
	d.node.Stop()
	d.cluster.namesystem.SetAlive(d.node, false)
}

// Crash is like Stop, but the NameNode goes on sending clients to the node, as a
// real one does for ten minutes. A later Stop tells it.
func (d DataNode) Crash() {
	d.cluster.mu.Lock()
	defer d.cluster.mu.Unlock()
	d.node.Stop()
}

// Restart starts the node again with the replicas that it had, and on the same
// ports if they are still free. A node that is running is stopped first.
func (d DataNode) Restart() error {
	d.cluster.mu.Lock()
	defer d.cluster.mu.Unlock()
	if d.cluster.closed {
		return errClosed
	}
	if err := d.node.Start(d.cluster.namesystem); err != nil {
		return err
	}
	d.cluster.namesystem.SetAlive(d.node, true)
	return nil
}

// Hang makes the node accept connections but answer nothing, like a frozen
// process. The NameNode goes on sending clients to it.
func (d DataNode) Hang() { d.node.Hang() }

// Resume ends a Hang.
func (d DataNode) Resume() {
	d.node.Resume()
	d.cluster.namesystem.ReviewBlocks()
}

// Corrupt damages the first byte of the node's replica of a file's block,
// counted from 0. Nothing notices until the replica is read.
func (d DataNode) Corrupt(path string, block int) error {
	blocks, err := d.cluster.Blocks(path)
	if err != nil {
		return err
	}
	if block < 0 || block >= len(blocks) {
		return fmt.Errorf("%s has %d blocks, so no block %d", path, len(blocks), block)
	}
	if err := d.node.Damage(blocks[block].ID); err != nil {
		return fmt.Errorf("block %d of %s on %s: %w", block, path, d.Addr(), err)
	}
	return nil
}

// Block is one block of a file.
type Block struct {
	ID             uint64
	Offset, Length int64
	// Replicas are where the NameNode sends a reader, in order. For a block that
	// is being written, they are its pipeline.
	Replicas []DataNode
}

// Blocks returns the blocks of a file.
func (c *Cluster) Blocks(path string) ([]Block, error) {
	status, err := c.namesystem.Stat(c.Superuser(), path)
	if err != nil {
		return nil, err
	}
	if status.Locations == nil {
		return nil, fmt.Errorf("%s is a directory", path)
	}
	var blocks []Block
	for _, located := range status.Locations.Blocks {
		b := Block{ID: located.Block.GetBlockId(), Offset: located.GetOffset(), Length: located.Block.GetNumBytes()}
		for _, location := range located.Locations {
			b.Replicas = append(b.Replicas, DataNode{c, c.namesystem.DataNode(location.Id.GetUuid())})
		}
		blocks = append(blocks, b)
	}
	return blocks, nil
}

// Settle waits until the NameNode has copied and deleted all the replicas that it can.
func (c *Cluster) Settle(ctx context.Context) error {
	for !c.namesystem.Settled() {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(time.Millisecond):
		}
	}
	return nil
}

// SetLeaseLimits sets how long a writer may go without renewing its lease before
// another client may take its files (soft), and before the NameNode closes them (hard).
func (c *Cluster) SetLeaseLimits(soft, hard time.Duration) { c.namesystem.SetLeaseLimits(soft, hard) }

// RestartNameNode drops the active NameNode's connections, takes it out of safe
// mode, and opens its port again. Files, leases and the retry cache are kept.
func (c *Cluster) RestartNameNode() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return errClosed
	}
	active := max(0, c.namesystem.Active())
	nn := c.nameNodes[active]
	nn.port.Close()
	c.namesystem.Activate(active)
	reopened, err := port.Listen(c.host, nn.port.Addr().Port, nn.server.ServeConn)
	if err == nil {
		nn.port = reopened
	}
	return err
}

// FailOver swaps the active and standby NameNodes of a cluster with Options.HA.
func (c *Cluster) FailOver() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.nameNodes) == 1 {
		return errors.New("the cluster has no standby NameNode: start it with Options.HA")
	}
	c.namesystem.Activate((c.namesystem.Active() + 1) % len(c.nameNodes))
	return nil
}
