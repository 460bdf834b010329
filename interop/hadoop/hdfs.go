package hadoop

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strconv"

	"github.com/gohadoop/gohadoop/conf"
)

// HDFSOptions describes a cluster. The zero value gives one DataNode.
type HDFSOptions struct {
	DataNodes int
	// HA adds a standby NameNode.
	HA bool
	// Settings go into the site files, over the harness's own.
	Settings map[string]string
}

// HDFS is a real NameNode and its DataNodes, all on loopback. The user who started it is its
// superuser.
type HDFS struct {
	// Addr is the host and port of the NameNode's RPC server. It stays across restarts.
	Addr string
	// ConfDir holds the site files. Give it to Java with [JVM.WithClasspath], and to other
	// clients as HADOOP_CONF_DIR.
	ConfDir string

	NameNode *Daemon
	// Standby is nil without HDFSOptions.HA.
	Standby   *Daemon
	DataNodes []*Daemon

	webAddr                     string
	standbyAddr, standbyWebAddr string
}

// StartHDFS formats and starts a cluster in the empty folder dir, and waits until it is ready.
// ctx bounds only the start: the caller ends the cluster with Close.
func (j JVM) StartHDFS(ctx context.Context, dir string, opts HDFSOptions) (*HDFS, error) {
	j, err := j.Compile(ctx, daemonSources)
	if err != nil {
		return nil, err
	}
	addrs, err := freeAddrs(4)
	if err != nil {
		return nil, err
	}
	h := &HDFS{Addr: addrs[0], webAddr: addrs[1], ConfDir: filepath.Join(dir, "conf")}
	dataNodes := cmp.Or(opts.DataNodes, 1)
	settings := h.settings(dataNodes)
	if opts.HA {
		h.standbyAddr, h.standbyWebAddr = addrs[2], addrs[3]
		maps.Copy(settings, h.pairSettings(dir))
	}
	maps.Copy(settings, opts.Settings)
	// hdfs-default.xml would override HDFS's settings in core-site.xml.
	for _, name := range []string{"core-site.xml", "hdfs-site.xml"} {
		if err := WriteSiteFile(filepath.Join(h.ConfDir, name), settings); err != nil {
			return nil, err
		}
	}

	daemon := func(name, class string) *Daemon {
		return &Daemon{Dir: filepath.Join(dir, name), jvm: j.WithClasspath(h.ConfDir), class: "org.apache.hadoop.hdfs.server." + class}
	}
	h.NameNode = daemon("namenode", "namenode.NameNode")
	for i := range dataNodes {
		h.DataNodes = append(h.DataNodes, daemon("datanode"+strconv.Itoa(i), "datanode.DataNode"))
	}
	if err = h.start(ctx); err == nil && opts.HA {
		h.Standby = daemon("standby", "namenode.NameNode")
		err = h.startStandby(ctx)
	}
	if err != nil {
		h.Close()
		return nil, err
	}
	return h, nil
}

func (h *HDFS) settings(dataNodes int) map[string]string {
	const anyPort = "127.0.0.1:0"
	return map[string]string{
		"fs.defaultFS":              h.URL(),
		"dfs.replication":           strconv.Itoa(min(dataNodes, 3)),
		"dfs.namenode.http-address": h.webAddr,
		"dfs.namenode.name.dir":     "${daemon.dir}/name",
		"dfs.datanode.data.dir":     "${daemon.dir}/data",
		"dfs.datanode.hostname":     "127.0.0.1",
		"dfs.datanode.address":      anyPort,
		"dfs.datanode.ipc.address":  anyPort,
		"dfs.datanode.http.address": anyPort,

		"dfs.namenode.datanode.registration.ip-hostname-check": "false",
		"dfs.namenode.fs-limits.min-block-size":                "0",
		"dfs.namenode.acls.enabled":                            "true",
		"dfs.namenode.safemode.extension":                      "0",
		"dfs.heartbeat.interval":                               "1",
	}
}

func (h *HDFS) start(ctx context.Context) error {
	for _, d := range h.daemons() {
		if err := d.Start(); err != nil {
			return err
		}
	}
	return h.WaitReady(ctx)
}

// URL returns hdfs://HOST:PORT, or for an HA pair hdfs://NAMESERVICE.
func (h *HDFS) URL() string {
	if h.standbyAddr != "" {
		return "hdfs://" + nameservice
	}
	return "hdfs://" + h.Addr
}

// Close kills the daemons. It leaves their folders.
func (h *HDFS) Close() {
	for _, d := range h.daemons() {
		d.Kill()
	}
}

func (h *HDFS) daemons() []*Daemon {
	daemons := append([]*Daemon{h.NameNode}, h.DataNodes...)
	if h.Standby != nil {
		daemons = append(daemons, h.Standby)
	}
	return daemons
}

// WriteSiteFile writes settings as Hadoop's XML, and makes the folder if need be.
func WriteSiteFile(name string, settings map[string]string) error {
	site := conf.New()
	for key, value := range settings {
		site.Set(key, value)
	}
	var xml bytes.Buffer
	if err := errors.Join(site.WriteXML(&xml), os.MkdirAll(filepath.Dir(name), 0o755)); err != nil {
		return err
	}
	return os.WriteFile(name, xml.Bytes(), 0o644)
}
