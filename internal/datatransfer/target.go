package datatransfer

import (
	"fmt"
	"net"
	"strconv"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

// Target is a place for a replica: a DataNode, and one of its disks.
type Target struct {
	Node        *hdfspb.DatanodeInfo
	StorageType hdfspb.StorageType
	StorageID   string
}

// Targets returns the places of a block's replicas.
func Targets(block *hdfspb.LocatedBlock) []Target {
	targets := make([]Target, len(block.Locations))
	for i, node := range block.Locations {
		targets[i] = Target{Node: node, StorageType: hdfspb.StorageType_DISK}
		if i < len(block.StorageTypes) {
			targets[i].StorageType = block.StorageTypes[i]
		}
		if i < len(block.StorageIds) {
			targets[i].StorageID = block.StorageIds[i]
		}
	}
	return targets
}

// Columns returns targets as messages carry them.
func Columns(targets []Target) (nodes []*hdfspb.DatanodeInfo, types []hdfspb.StorageType, ids []string) {
	for _, t := range targets {
		nodes, types, ids = append(nodes, t.Node), append(types, t.StorageType), append(ids, t.StorageID)
	}
	return nodes, types, ids
}

// Addr returns the IP address and transfer port, by which Hadoop names a DataNode.
func Addr(node *hdfspb.DatanodeInfo) string {
	return joinHostPort(node.Id.GetIpAddr(), node.Id.GetTransferPort())
}

func joinHostPort(host string, port uint32) string {
	return net.JoinHostPort(host, strconv.Itoa(int(port)))
}

// NodeError lays a failure at one DataNode's door.
type NodeError struct {
	Node *hdfspb.DatanodeInfo
	Err  error
}

func (e *NodeError) Error() string { return fmt.Sprintf("DataNode %s: %v", Addr(e.Node), e.Err) }
func (e *NodeError) Unwrap() error { return e.Err }

// StatusError is a DataNode's refusal.
type StatusError struct {
	Status  hdfspb.Status
	Message string
}

func (e *StatusError) Error() string {
	if e.Message == "" {
		return "status " + e.Status.String()
	}
	return e.Message
}
