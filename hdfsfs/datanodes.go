package hdfsfs

import (
	"context"
	"time"

	"github.com/gohadoop/gohadoop/internal/datatransfer"
	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

// DataNode is what the NameNode knows of a DataNode.
type DataNode struct {
	// Addr is the IP address and port for block transfers.
	Addr                      string
	Host, UUID                string
	Rack, UpgradeDomain       string
	Capacity, Used, Remaining int64
	NonDFSUsed, BlockPoolUsed int64
	CacheCapacity, CacheUsed  int64
	Transfers, Blocks         int
	// AdminState is NORMAL, DECOMMISSION_INPROGRESS, DECOMMISSIONED,
	// ENTERING_MAINTENANCE or IN_MAINTENANCE.
	AdminState  string
	LastContact time.Time
	// LastBlockReport is the zero time.Time if there was none, or the NameNode does not say.
	LastBlockReport time.Time
}

// DataNodeState chooses DataNodes for a report.
type DataNodeState int

// The states that a report can ask for. The last two need Hadoop 2.9.
const (
	AllDataNodes DataNodeState = iota + 1
	LiveDataNodes
	DeadDataNodes
	DecommissioningDataNodes
	EnteringMaintenanceDataNodes
	InMaintenanceDataNodes
)

// DataNodes reports on the DataNodes in a state. It is for the superuser.
func (c *Client) DataNodes(ctx context.Context, state DataNodeState) ([]DataNode, error) {
	var response hdfspb.DatanodeReportResponse
	err := c.call(ctx, "getDatanodeReport", &hdfspb.DatanodeReportRequest{Type: hdfspb.DatanodeReportType(state).Enum()}, &response)
	return convert(response.Nodes, dataNodeOf), err
}

func dataNodeOf(n *hdfspb.DatanodeInfo) DataNode {
	node := DataNode{
		Addr: datatransfer.Addr(n), Host: n.Id.GetHostName(), UUID: n.Id.GetUuid(),
		Rack: n.GetRack(), UpgradeDomain: n.GetUpgradeDomain(),
		Capacity: n.GetCapacity(), Used: n.GetDfsUsed(), Remaining: n.GetRemaining(),
		NonDFSUsed: n.GetNonDfsUsed(), BlockPoolUsed: n.GetBlockPoolUsed(),
		CacheCapacity: n.GetCacheCapacity(), CacheUsed: n.GetCacheUsed(),
		Transfers: int(n.GetTransferCount()), Blocks: int(n.GetNumBlocks()),
		AdminState: n.GetAdminState().String(), LastContact: time.UnixMilli(n.GetLastUpdate()),
	}
	if n.NonDfsUsed == nil {
		node.NonDFSUsed = max(0, node.Capacity-node.Used-node.Remaining) // as Hadoop 2.6 reckons it
	}
	if n.GetLastBlockReport() != 0 {
		node.LastBlockReport = time.UnixMilli(n.GetLastBlockReport())
	}
	return node
}
