package hadoop

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"
)

// WaitReady waits until the NameNode is out of safe mode, and has had a heartbeat from as
// many DataNodes as are running. It fails at once if a daemon has crashed.
func (h *HDFS) WaitReady(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
	defer cancel()
	for {
		for _, d := range h.daemons() {
			if err := d.crash(); err != nil {
				return err
			}
		}
		notYet := h.checkReady(ctx)
		if notYet == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("HDFS is not ready: %w", notYet)
		case <-time.After(100 * time.Millisecond):
		}
	}
}

func (h *HDFS) checkReady(ctx context.Context) error {
	info, err := h.nameNodeInfo(ctx)
	if err != nil {
		return err
	}
	if info.Safemode != "" {
		return errors.New(info.Safemode)
	}
	var live map[string]struct{ Capacity int64 }
	if err := json.Unmarshal([]byte(info.LiveNodes), &live); err != nil {
		return err
	}
	var running, reported int64
	for _, d := range h.DataNodes {
		if d.process != nil {
			running++
		}
	}
	// Hadoop 2 lists one DataNode for each host. All share one disk, so count them by capacity.
	for _, node := range live {
		if node.Capacity > 0 {
			reported = info.Total / node.Capacity
		}
	}
	if reported < running {
		return fmt.Errorf("%d of %d DataNodes have reported", reported, running)
	}
	return nil
}

type nameNodeInfo struct {
	Safemode  string // empty when off
	LiveNodes string // JSON
	Total     int64  // the capacity of all DataNodes
}

func (h *HDFS) nameNodeInfo(ctx context.Context) (nameNodeInfo, error) {
	url := "http://" + h.webAddr + "/jmx?qry=Hadoop:service=NameNode,name=NameNodeInfo"
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nameNodeInfo{}, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nameNodeInfo{}, err
	}
	defer response.Body.Close()
	var reply struct{ Beans []nameNodeInfo }
	if err := json.NewDecoder(response.Body).Decode(&reply); err != nil {
		return nameNodeInfo{}, err
	}
	if len(reply.Beans) == 0 {
		return nameNodeInfo{}, errors.New("the NameNode is starting")
	}
	return reply.Beans[0], nil
}
