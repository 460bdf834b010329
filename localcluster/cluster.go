// Package localcluster runs HDFS inside the calling process, for tests and for
// learning. Real Hadoop clients can use it, since it speaks Hadoop's protocols
// on real ports. It is not production storage.
//
//	cluster := localcluster.Start(t)
//	client := cluster.Client(t)
//
// docs/local-cluster.md lists its settings, and what it does not model.
package localcluster

import (
	"cmp"
	"errors"
	"fmt"
	"sync"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/ipc"
	"github.com/gohadoop/gohadoop/localcluster/internal/datanode"
	"github.com/gohadoop/gohadoop/localcluster/internal/namenode"
	"github.com/gohadoop/gohadoop/localcluster/internal/port"
	"github.com/gohadoop/gohadoop/localcluster/internal/web"
)

// Options describes a cluster. The zero value gives one NameNode and one
// DataNode, in memory, on free ports of 127.0.0.1.
type Options struct {
	// DataNodes is how many to start. Zero means as many as Racks lists or Dir
	// already holds, and at least one.
	DataNodes int
	// Racks are given to the DataNodes in turn. Each is a path, such as /rack1.
	Racks []string
	// Dir is the folder that keeps the cluster's files from one run to the next.
	// It must be new, empty or a cluster's. Without it, they are kept in memory.
	Dir string
	// HA adds a standby NameNode.
	HA bool
	// Settings holds Hadoop's settings by name, such as dfs.blocksize.
	Settings map[string]string

	// Host is the address to listen on, and that clients are told to connect to.
	// The cluster has no authentication, so anyone who can reach it owns its files.
	Host string
	// Port and WebPort are those of the first NameNode and of the web page.
	Port, WebPort int
}

// Cluster is a running HDFS. Its methods are safe for concurrent use.
type Cluster struct {
	host       string
	settings   *conf.Configuration
	folder     *folder
	namesystem *namenode.Namesystem
	dataNodes  []*datanode.Node
	nameNodes  []*nameNode
	web        *web.Server
	faults     faults

	mu     sync.Mutex // held while anything starts or stops
	closed bool
}

// nameNode keeps its address when it restarts.
type nameNode struct {
	server *ipc.Server
	port   *port.Port
	addr   string
}

var errClosed = errors.New("the cluster is closed")

// New starts a cluster, which is ready for clients when New returns. The caller
// must Close it. Tests use [Start] instead.
func New(options Options) (*Cluster, error) {
	c := &Cluster{host: cmp.Or(options.Host, "127.0.0.1")}
	if err := c.start(options); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

func (c *Cluster) start(options Options) (err error) {
	if err := options.check(); err != nil {
		return err
	}
	if c.settings, err = newSettings(options.Settings); err != nil {
		return err
	}
	nameConfig, dataConfig, err := readConfigs(c.settings)
	if err != nil {
		return err
	}
	if c.folder, err = openFolder(options.Dir); err != nil {
		return err
	}
	count := cmp.Or(options.DataNodes, max(1, len(options.Racks), c.folder.dataNodes))
	if count < c.folder.dataNodes {
		return fmt.Errorf("%s holds %d DataNodes, and with %d some files would be missing", options.Dir, c.folder.dataNodes, count)
	}
	nameConfig.FitReplication(count)

	for i := range count {
		dataConfig.Host, dataConfig.Rack = c.host, options.rack(i)
		dataConfig.UUID, dataConfig.Dir = c.folder.dataNode(i)
		node, err := datanode.Open(dataConfig)
		if err != nil {
			return err
		}
		c.dataNodes = append(c.dataNodes, node)
	}
	nameConfig.BlockPool, nameConfig.Dir = c.folder.nameNode()
	nameConfig.DataNodes = c.dataNodes
	if c.namesystem, err = namenode.Open(nameConfig); err != nil {
		return err
	}
	for _, node := range c.dataNodes {
		if err := node.Start(c.namesystem); err != nil {
			return err
		}
	}
	c.namesystem.Start()

	if err := c.addNameNode(options.Port); err != nil {
		return err
	}
	if options.HA {
		if err := c.addNameNode(0); err != nil {
			return err
		}
	}
	c.addClientSettings()
	webUser := c.settings.Reader().Trimmed("hadoop.http.staticuser.user", "dr.who")
	c.web, err = web.Listen(c.host, options.WebPort, web.Site{Namesystem: c.namesystem, URL: c.URL(), User: webUser})
	return err
}

func (c *Cluster) addNameNode(number int) error {
	server := &ipc.Server{Protocols: c.namesystem.Protocols(len(c.nameNodes)), Intercept: c.faults.intercept}
	p, err := port.Listen(c.host, number, server.ServeConn)
	if err != nil {
		return err
	}
	c.nameNodes = append(c.nameNodes, &nameNode{server: server, port: p, addr: p.Addr().String()})
	return nil
}

// Close stops the cluster, and waits until its ports are free and its goroutines
// have ended. Later calls do nothing.
func (c *Cluster) Close() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return nil
	}
	c.closed = true
	if c.web != nil {
		c.web.Close()
	}
	for _, nn := range c.nameNodes {
		nn.port.Close()
	}
	for _, node := range c.dataNodes {
		node.Stop()
	}
	var err error
	if c.namesystem != nil {
		err = c.namesystem.Close()
	}
	for _, node := range c.dataNodes {
		err = errors.Join(err, node.Close())
	}
	if c.folder != nil {
		err = errors.Join(err, c.folder.close())
	}
	return err
}

// Addr returns the host and port of the active NameNode.
func (c *Cluster) Addr() string { return c.nameNodes[max(0, c.namesystem.Active())].addr }

// URL returns the cluster's fs.defaultFS: hdfs://HOST:PORT, or for an HA pair
// hdfs://localcluster, which needs [Cluster.Settings].
func (c *Cluster) URL() string {
	if len(c.nameNodes) > 1 {
		return "hdfs://" + nameservice
	}
	return "hdfs://" + c.nameNodes[0].addr
}

// WebURL returns the address of the read-only web page.
func (c *Cluster) WebURL() string { return c.web.URL() }

// Superuser returns the name of the user who started the cluster: that in
// HADOOP_USER_NAME, or else the operating system's.
func (c *Cluster) Superuser() string { return c.namesystem.Superuser }
