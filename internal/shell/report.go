package shell

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/gohadoop/gohadoop/hdfsfs"
	"github.com/gohadoop/gohadoop/internal/options"
)

var reportVerb = &verb{
	name: "report", usage: "[-live] [-dead] [-decommissioning] [-enteringmaintenance] [-inmaintenance]", max: none,
	help:  "Print the cluster's capacity, its blocks that need attention, and its DataNodes:\nall of them, or those in the given states.",
	flags: options.Table{{Name: "live"}, {Name: "dead"}, {Name: "decommissioning"}, {Name: "enteringmaintenance"}, {Name: "inmaintenance"}},
	run:   report,
}

var nodeGroups = []struct {
	title string
	state hdfsfs.DataNodeState
}{
	{"Live", hdfsfs.LiveDataNodes}, {"Dead", hdfsfs.DeadDataNodes}, {"Decommissioning", hdfsfs.DecommissioningDataNodes},
	{"Entering maintenance", hdfsfs.EnteringMaintenanceDataNodes}, {"In maintenance", hdfsfs.InMaintenanceDataNodes},
}

var adminStates = map[string]struct{ report, topology string }{
	"NORMAL":                  {"Normal", "In Service"},
	"DECOMMISSION_INPROGRESS": {"Decommission in progress", "Decommission In Progress"},
	"DECOMMISSIONED":          {"Decommissioned", "Decommissioned"},
	"ENTERING_MAINTENANCE":    {"Entering maintenance", "Entering Maintenance"},
	"IN_MAINTENANCE":          {"In maintenance", "In Maintenance"},
}

// javaDate is the layout of java.util.Date.
const javaDate = "Mon Jan 02 15:04:05 MST 2006"

func report(r *run, _ []string) error {
	client, err := r.cluster()
	if err != nil {
		return err
	}
	status, err := client.Status(r.ctx)
	if err != nil {
		return err
	}
	safeMode, err := client.SafeMode(r.ctx, hdfsfs.SafeModeGet)
	replicated, striped, healthErr := client.BlockHealth(r.ctx)
	if err = cmp.Or(err, healthErr); err != nil {
		return err
	}
	if safeMode {
		r.print("Safe mode is ON\n")
	}
	present := status.Used + status.Remaining
	r.printBytes("Configured Capacity", status.Capacity)
	r.printBytes("Present Capacity", present)
	r.printBytes("DFS Remaining", status.Remaining)
	r.printBytes("DFS Used", status.Used)
	r.printShare("DFS Used%", status.Used, present, "0.00%")
	r.printf("Replicated Blocks:\n\tUnder replicated blocks: %d\n\tBlocks with corrupt replicas: %d\n", replicated.LowRedundancy, replicated.Corrupt)
	r.printf("\tMissing blocks: %d\n\tMissing blocks (with replication factor 1): %d\n", replicated.Missing, replicated.MissingWithOneReplica)
	r.printBacklog(replicated)
	r.printf("Erasure Coded Block Groups: \n\tLow redundancy block groups: %d\n", striped.LowRedundancy)
	r.printf("\tBlock groups with corrupt internal blocks: %d\n\tMissing block groups: %d\n", striped.Corrupt, striped.Missing)
	r.printBacklog(striped)
	r.print("\n" + strings.Repeat("-", 49) + "\n")
	for _, group := range nodeGroups {
		asked := r.has(strings.ToLower(strings.ReplaceAll(group.title, " ", "")))
		if !asked && len(r.flags) > 0 {
			continue
		}
		nodes, err := client.DataNodes(r.ctx, group.state)
		if err != nil && (asked || group.state < hdfsfs.EnteringMaintenanceDataNodes || isUnreachable(err)) {
			return err // Otherwise the server is too old to know of maintenance.
		}
		if asked || len(nodes) > 0 {
			r.printf("%s datanodes (%d):\n\n", group.title, len(nodes))
		}
		for _, node := range nodes {
			r.printNode(node)
		}
	}
	return nil
}

func (r *run) printBacklog(health hdfsfs.BlockHealth) {
	if health.HighestPriority >= 0 {
		r.printf("\tLow redundancy blocks with highest priority to recover: %d\n", health.HighestPriority)
	}
	r.printf("\tPending deletion blocks: %d\n", health.PendingDeletion)
}

func (r *run) printNode(node hdfsfs.DataNode) {
	r.printf("Name: %s\nHostname: %s\n", nodeName(node), node.Host)
	if node.Rack != "" && node.Rack != "/default-rack" {
		r.printf("Rack: %s\n", node.Rack)
	}
	if node.UpgradeDomain != "" {
		r.printf("Upgrade domain: %s\n", node.UpgradeDomain)
	}
	r.printf("Decommission Status : %s\n", adminStates[node.AdminState].report)
	r.printBytes("Configured Capacity", node.Capacity)
	r.printBytes("DFS Used", node.Used)
	r.printBytes("Non DFS Used", node.NonDFSUsed)
	r.printBytes("DFS Remaining", node.Remaining)
	r.printShare("DFS Used%", node.Used, node.Capacity, "100.00%")
	r.printShare("DFS Remaining%", node.Remaining, node.Capacity, "0.00%")
	r.printBytes("Configured Cache Capacity", node.CacheCapacity)
	r.printBytes("Cache Used", node.CacheUsed)
	r.printBytes("Cache Remaining", node.CacheCapacity-node.CacheUsed)
	r.printShare("Cache Used%", node.CacheUsed, node.CacheCapacity, "100.00%")
	r.printShare("Cache Remaining%", node.CacheCapacity-node.CacheUsed, node.CacheCapacity, "0.00%")
	blockReport := "Never"
	if node.LastBlockReport.After(time.UnixMilli(0)) {
		blockReport = node.LastBlockReport.Format(javaDate)
	}
	r.printf("Xceivers: %d\nLast contact: %s\n", node.Transfers, node.LastContact.Format(javaDate))
	r.printf("Last Block Report: %s\nNum of Blocks: %d\n\n\n", blockReport, node.Blocks)
}

// nodeName gives the name that the node registered with, where Hadoop asks DNS.
func nodeName(node hdfsfs.DataNode) string { return fmt.Sprintf("%s (%s)", node.Addr, node.Host) }

func (r *run) printBytes(label string, n int64) {
	r.printf("%s: %d (%s)\n", label, n, binaryPrefix(n, "B", 2))
}

func (r *run) printShare(label string, part, whole int64, ofNothing string) {
	if whole > 0 {
		ofNothing = percent(part, whole, 2)
	}
	r.printf("%s: %s\n", label, ofNothing)
}
