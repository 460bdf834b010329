package localcluster

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net"
	"os"
	"os/user"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/localcluster/internal/datanode"
	"github.com/gohadoop/gohadoop/localcluster/internal/namenode"
)

const (
	nameservice  = "localcluster"
	maxDataNodes = 1000
	// generatedKey marks site files that may be overwritten.
	generatedKey = "gohadoop.cluster.generated"
)

func (o Options) check() error {
	if o.DataNodes < 0 || o.DataNodes > maxDataNodes {
		return fmt.Errorf("%d DataNodes is not between 1 and %d", o.DataNodes, maxDataNodes)
	}
	if ip := net.ParseIP(o.Host); ip != nil && ip.IsUnspecified() {
		return fmt.Errorf("clients cannot be sent to the host %s: give an address of this machine that they can reach", o.Host)
	}
	for _, rack := range o.Racks {
		if !strings.HasPrefix(rack, "/") || rack == "/" {
			return fmt.Errorf("the rack %q is not a path such as /rack1", rack)
		}
	}
	return nil
}

func (o Options) rack(i int) string {
	if len(o.Racks) == 0 {
		return "/default-rack"
	}
	return o.Racks[i%len(o.Racks)]
}

func newSettings(values map[string]string) (*conf.Configuration, error) {
	settings := conf.New()
	for _, key := range slices.Sorted(maps.Keys(values)) {
		settings.Set(key, values[key])
	}
	r := settings.Reader()
	if r.Has("fs.defaultFS") {
		return nil, errors.New("fs.defaultFS is the cluster's to set: choose its host and port instead")
	}
	// Going on without these would leave data less safe than the user asked for.
	for key, asked := range map[string]bool{
		"hadoop.security.authentication": !strings.EqualFold(r.Trimmed("hadoop.security.authentication", "simple"), "simple"),
		"dfs.data.transfer.protection":   r.Trimmed("dfs.data.transfer.protection", "") != "",
		"dfs.encrypt.data.transfer":      r.Bool("dfs.encrypt.data.transfer", false),
		"dfs.block.access.token.enable":  r.Bool("dfs.block.access.token.enable", false),
	} {
		if asked {
			return nil, fmt.Errorf("%s cannot be honoured: the local cluster has no authentication or encryption", key)
		}
	}
	return settings, r.Err()
}

func readConfigs(settings *conf.Configuration) (name namenode.Config, data datanode.Config, err error) {
	if name.Settings, err = namenode.ReadSettings(settings); err != nil {
		return name, data, err
	}
	if name.Superuser = os.Getenv("HADOOP_USER_NAME"); name.Superuser == "" {
		account, err := user.Current()
		if err != nil {
			return name, data, fmt.Errorf("cannot tell who the superuser is; set HADOOP_USER_NAME: %w", err)
		}
		name.Superuser = account.Username[strings.LastIndexByte(account.Username, '\\')+1:] // without a Windows domain
	}
	r := settings.Reader()
	data.MemorySize = r.Bytes("gohadoop.cluster.datanode.memory", 8<<30)
	data.PeerTimeout = r.Duration("dfs.client.socket-timeout", time.Minute, time.Millisecond)
	return name, data, r.Err()
}

func (c *Cluster) addClientSettings() {
	c.settings.Set("fs.defaultFS", c.URL())
	c.settings.Set("dfs.replication", strconv.Itoa(c.namesystem.Replication()))
	if len(c.nameNodes) > 1 {
		c.settings.Set("dfs.nameservices", nameservice)
		c.settings.Set("dfs.ha.namenodes."+nameservice, "nn0,nn1")
		c.settings.Set("dfs.client.failover.proxy.provider."+nameservice, "org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider")
		for i, nn := range c.nameNodes {
			c.settings.Set(fmt.Sprintf("dfs.namenode.rpc-address.%s.nn%d", nameservice, i), nn.addr)
		}
	}
}

// Settings returns a copy of what a client needs: Options.Settings, with the
// cluster's address and a default replication that its DataNodes can meet.
func (c *Cluster) Settings() *conf.Configuration { return c.settings.Clone() }

// WriteConfDir writes Settings as core-site.xml and hdfs-site.xml, so that dir can
// serve as HADOOP_CONF_DIR. It replaces only files that it wrote itself.
func (c *Cluster) WriteConfDir(dir string) error {
	core, hdfs := conf.New(), conf.New()
	for key, value := range c.settings.All() {
		if strings.HasPrefix(key, "dfs.") {
			hdfs.Set(key, value)
		} else {
			core.Set(key, value)
		}
	}
	sites := map[string]*conf.Configuration{filepath.Join(dir, "core-site.xml"): core, filepath.Join(dir, "hdfs-site.xml"): hdfs}
	for name := range sites {
		switch old, err := os.ReadFile(name); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return err
		case len(old) > 0 && !bytes.Contains(old, []byte(generatedKey)):
			return fmt.Errorf("%s was not written by a local cluster, and would be lost: choose another folder", name)
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for name, site := range sites {
		site.Set(generatedKey, "true")
		var xml bytes.Buffer
		if err := site.WriteXML(&xml); err != nil {
			return err
		}
		if err := os.WriteFile(name, xml.Bytes(), 0o666); err != nil {
			return err
		}
	}
	return nil
}
