package namenode

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/proto/commonpb"
	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

func (o *op) getServerDefaults(*commonpb.Empty) (proto.Message, error) {
	return &hdfspb.ServerDefaultsResponse{Defaults: o.defaults}, nil
}

// Health sums up the cluster's space and blocks.
type Health struct {
	Capacity, Used, Remaining int64
	// Each of these counts blocks. Corrupt ones have at least one corrupt replica,
	// and missing ones have no good one.
	UnderReplicated, LastReplica, Corrupt, Missing, MissingOfOne, PendingDeletion int64
}

func (ns *Namesystem) health() Health {
	h := Health{PendingDeletion: int64(len(ns.doomed))}
	for _, node := range ns.reports(true) {
		h.Capacity += node.GetCapacity()
		h.Used += node.GetDfsUsed()
		h.Remaining += node.GetRemaining()
	}
	count := func(counter *int64, yes bool) {
		if yes {
			*counter++
		}
	}
	for b := range ns.unhealthy {
		if b.pipeline == nil {
			found := ns.replicasOf(b)
			good := len(found.good)
			count(&h.UnderReplicated, good < int(b.replication))
			count(&h.LastReplica, good == 1 && b.replication > 1)
			count(&h.Corrupt, len(found.corrupt) > 0)
			count(&h.Missing, good == 0)
			count(&h.MissingOfOne, good == 0 && b.replication == 1)
		}
	}
	return h
}

func (o *op) getFsStats(*commonpb.Empty) (proto.Message, error) {
	h := o.health()
	return &hdfspb.FsStatsResponse{
		Capacity: &h.Capacity, Used: &h.Used, Remaining: &h.Remaining, UnderReplicated: &h.UnderReplicated,
		CorruptBlocks: &h.Corrupt, MissingBlocks: &h.Missing, MissingReplicationOne: &h.MissingOfOne, PendingDeletion: &h.PendingDeletion,
	}, nil
}

func (o *op) getFsReplicatedBlockStats(*commonpb.Empty) (proto.Message, error) {
	h := o.health()
	return &hdfspb.ReplicatedBlockStatsResponse{
		UnderReplicated: &h.UnderReplicated, CorruptBlocks: &h.Corrupt, MissingBlocks: &h.Missing, MissingReplicationOne: &h.MissingOfOne,
		BlocksInFuture: new(int64), PendingDeletion: &h.PendingDeletion, HighestPriority: &h.LastReplica,
	}, nil
}

// getFsECBlockGroupStats has nothing to count, but dfsadmin -report needs it.
func (*op) getFsECBlockGroupStats(*commonpb.Empty) (proto.Message, error) {
	none := new(int64)
	return &hdfspb.BlockGroupStatsResponse{
		UnderReplicated: none, CorruptBlocks: none, MissingBlocks: none, BlocksInFuture: none, PendingDeletion: none, HighestPriority: none,
	}, nil
}

// reports describes the live DataNodes, or the dead ones.
func (ns *Namesystem) reports(live bool) []*hdfspb.DatanodeInfo {
	var reports []*hdfspb.DatanodeInfo
	for _, node := range ns.DataNodes {
		if ns.alive(node) == live {
			report := node.Report()
			report.LastUpdate = new(cmp.Or(ns.dead[node], time.Now()).UnixMilli())
			reports = append(reports, report)
		}
	}
	return reports
}

func (o *op) getDatanodeReport(request *hdfspb.DatanodeReportRequest) (proto.Message, error) {
	response := new(hdfspb.DatanodeReportResponse)
	switch request.GetType() {
	case hdfspb.DatanodeReportType_ALL:
		response.Nodes = append(o.reports(true), o.reports(false)...)
	case hdfspb.DatanodeReportType_LIVE:
		response.Nodes = o.reports(true)
	case hdfspb.DatanodeReportType_DEAD:
		response.Nodes = o.reports(false)
	default: // no node is ever decommissioned or in maintenance
	}
	return response, o.checkSuperuser()
}

// listCorruptFileBlocks names a file once for each block that it is missing. The
// cookie counts the names that earlier pages gave.
func (o *op) listCorruptFileBlocks(request *hdfspb.CorruptFilesRequest) (proto.Message, error) {
	t, err := o.resolve(request.GetPath())
	if err = cmp.Or(o.checkSuperuser(), err); err != nil {
		return nil, err
	}
	skip, _ := strconv.Atoi(request.GetCookie())
	paths, seen := []string{}, 0
	if t.node != nil {
		for n := range t.node.tree() {
			for _, b := range n.blocks {
				if o.unhealthy[b] && len(paths) < o.listLimit && len(o.replicasOf(b).good) == 0 {
					if seen++; seen > skip {
						paths = append(paths, n.path())
					}
				}
			}
		}
	}
	return &hdfspb.CorruptFilesResponse{Corrupt: &hdfspb.CorruptFiles{Paths: paths, Cookie: new(fmt.Sprint(seen))}}, nil
}

func (o *op) listOpenFiles(request *hdfspb.OpenFilesRequest) (proto.Message, error) {
	const allOpenFiles = 1
	var files []*hdfspb.OpenFile
	for file, w := range o.writers {
		path := file.path()
		if file.id > request.GetAfterId() && strings.HasPrefix(path, request.GetPath()) && (request.Types == nil || slices.Contains(request.Types, allOpenFiles)) {
			files = append(files, &hdfspb.OpenFile{Id: new(file.id), Path: &path, ClientName: &w.holder, ClientMachine: &w.machine})
		}
	}
	slices.SortFunc(files, func(a, b *hdfspb.OpenFile) int { return cmp.Compare(a.GetId(), b.GetId()) })
	page := files[:min(len(files), o.listLimit)]
	return &hdfspb.OpenFilesResponse{Files: page, HasMore: new(len(page) < len(files)), Types: request.Types}, o.checkSuperuser()
}

func (o *op) saveNamespace(*commonpb.Empty) (proto.Message, error) {
	if err := o.checkSuperuser(); err != nil {
		return nil, err
	}
	if !o.safeMode {
		return nil, ioException.Errorf("Safe mode should be turned ON in order to create namespace image.")
	}
	if err := o.saveImage(); err != nil {
		return nil, err
	}
	return answer(true)
}
