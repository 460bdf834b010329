package hadoop

import (
	"context"
	"net"
	"os"
	"os/user"
	"path/filepath"
	"time"

	"github.com/gohadoop/gohadoop/internal/ipc"
	"github.com/gohadoop/gohadoop/internal/proto/commonpb"
)

const nameservice = "pair"

// pairSettings describes two NameNodes that share their journal through a folder.
// Each goes by the name of its own folder.
func (h *HDFS) pairSettings(dir string) map[string]string {
	return map[string]string{
		"fs.defaultFS":                  h.URL(),
		"dfs.nameservices":              nameservice,
		"dfs.ha.namenode.id":            "${daemon.name}",
		"dfs.namenode.shared.edits.dir": "file://" + filepath.ToSlash(filepath.Join(dir, "journal")),

		"dfs.ha.namenodes." + nameservice:                        "namenode,standby",
		"dfs.namenode.rpc-address." + nameservice + ".namenode":  h.Addr,
		"dfs.namenode.http-address." + nameservice + ".namenode": h.webAddr,
		"dfs.namenode.rpc-address." + nameservice + ".standby":   h.standbyAddr,
		"dfs.namenode.http-address." + nameservice + ".standby":  h.standbyWebAddr,
		"dfs.client.failover.proxy.provider." + nameservice:      "org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider",
	}
}

// startStandby gives the second NameNode the first one's empty image, and makes the first active.
func (h *HDFS) startStandby(ctx context.Context) error {
	const image = "name/current"
	if err := os.CopyFS(filepath.Join(h.Standby.Dir, image), os.DirFS(filepath.Join(h.NameNode.Dir, image))); err != nil {
		return err
	}
	if err := h.Standby.Start(); err != nil {
		return err
	}
	if err := h.activate(ctx); err != nil {
		return err
	}
	standby := *h
	standby.webAddr = h.standbyWebAddr
	return standby.WaitReady(ctx)
}

// FailOver kills the active NameNode and makes the standby active. The two swap their
// fields, so Standby.Start brings the killed one back.
func (h *HDFS) FailOver(ctx context.Context) error {
	h.NameNode.Kill()
	h.NameNode, h.Standby = h.Standby, h.NameNode
	h.Addr, h.standbyAddr = h.standbyAddr, h.Addr
	h.webAddr, h.standbyWebAddr = h.standbyWebAddr, h.webAddr
	return h.activate(ctx)
}

// activate does the work of hdfs haadmin -transitionToActive, without starting a JVM.
func (h *HDFS) activate(ctx context.Context) error {
	account, err := user.Current()
	if err != nil {
		return err
	}
	admin := ipc.NewClient(ipc.ClientConfig{
		Service: "NameNode", Protocol: "org.apache.hadoop.ha.HAServiceProtocol", Addresses: []string{h.Addr},
		User: account.Username, Dial: new(net.Dialer).DialContext, Probe: "getServiceStatus", Silence: 5 * time.Minute,
	})
	defer admin.Close()
	request := &commonpb.TransitionRequest{Origin: &commonpb.TransitionRequest_Origin{Source: new(uint32)}}
	return admin.Call(ctx, "transitionToActive", request, nil)
}
