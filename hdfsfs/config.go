package hdfsfs

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/user"
	"path"
	"strings"
	"time"

	"github.com/colinmarc/hdfs/v2"
	"github.com/colinmarc/hdfs/v2/hadoopconf"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/datatransfer"
	"github.com/gohadoop/gohadoop/internal/ipc"
)

const (
	clientProtocol = "org.apache.hadoop.hdfs.protocol.ClientProtocol"
	defaultPort    = "8020"
)

// config is what a client takes from its options and settings.
type config struct {
	authority string
	home      string
	umask     fs.FileMode
	rpc       ipc.ClientConfig
	transfer  datatransfer.DialerConfig
	writing   writeConfig

	trashInterval time.Duration
	compositeCRC  bool
	// protection is what the settings demand of connections to DataNodes, or "".
	protection string
	// locateAhead is how much of a file one call locates.
	locateAhead int64
	// leaseRenewal is half of the time after which others may take a writer's files.
	leaseRenewal time.Duration
	// patience is how long to wait for a NameNode, or for DataNodes to report to it.
	patience time.Duration
	// suspicion is how long a DataNode that has failed is avoided.
	suspicion time.Duration
	// readRounds is how often a read tries all of a block's replicas.
	readRounds int
	// readPause is the longest wait before the next round.
	readPause time.Duration
}

func readConfig(options Options) (c config, err error) {
	settings := options.Settings
	if settings == nil {
		if settings, err = conf.FromEnvironment(); err != nil {
			return c, err
		}
	}
	r := settings.Reader()
	var connection hdfs.ClientOptions
	if options.Connection != nil {
		if connection = *options.Connection; len(connection.Addresses) == 0 {
			return c, errors.New("the connection options have no NameNode address")
		}
		c.authority = connection.Addresses[0]
	} else {
		url := cmp.Or(options.URL, r.Trimmed("fs.defaultFS", ""))
		if c.authority, err = authorityOf(url); err != nil {
			return c, err
		}
		if connection = connectionTo(c.authority, settings, r); len(connection.Addresses) == 0 {
			return c, fmt.Errorf("the nameservice %[1]s has no NameNode: set dfs.ha.namenodes.%[1]s and dfs.namenode.rpc-address.%[1]s.*", c.authority)
		}
	}
	if connection.KerberosClient != nil || connection.Token != nil {
		return c, unsupported("Kerberos and delegation tokens (hadoop.security.authentication) are not supported")
	}
	if connection.User, err = userName(cmp.Or(connection.User, options.User)); err != nil {
		return c, err
	}

	c.home = path.Join("/", r.Trimmed("dfs.user.home.dir.prefix", "/user"), connection.User)
	c.trashInterval = time.Duration(r.Float("fs.trash.interval", 0) * float64(time.Minute))
	c.patience = r.Duration("gohadoop.hdfs.retry.timeout", 2*time.Minute, time.Millisecond)
	c.suspicion = r.Duration("dfs.client.write.exclude.nodes.cache.expiry.interval.millis", 10*time.Minute, time.Millisecond)
	c.readRounds = 1 + max(0, r.Int("dfs.client.max.block.acquire.failures", 3))
	c.readPause = r.Duration("dfs.client.retry.window.base", 3*time.Second, time.Millisecond)
	c.protection, c.locateAhead, c.leaseRenewal = connection.DataTransferProtection, 2<<30, 30*time.Second
	c.setConnection(connection, r)

	var errs [3]error
	c.umask, errs[0] = parseUmask(r.Trimmed("fs.permissions.umask-mode", "022"))
	c.writing, errs[1] = readWriteConfig(r)
	switch mode := r.Trimmed("dfs.checksum.combine.mode", "MD5MD5CRC"); mode {
	case "MD5MD5CRC", "COMPOSITE_CRC":
		c.compositeCRC = mode == "COMPOSITE_CRC"
	default:
		errs[2] = fmt.Errorf("dfs.checksum.combine.mode is %q, not MD5MD5CRC or COMPOSITE_CRC", mode)
	}
	return c, cmp.Or(r.Err(), errors.Join(errs[:]...))
}

func (c *config) setConnection(connection hdfs.ClientOptions, r *conf.Reader) {
	// Hadoop's timeouts take zero to mean none.
	timeout := func(key string, def time.Duration) time.Duration {
		return cmp.Or(max(0, r.Duration(key, def, time.Millisecond)), 365*24*time.Hour)
	}
	c.rpc = ipc.ClientConfig{
		Service:     "NameNode",
		Protocol:    clientProtocol,
		User:        connection.User,
		Dial:        dialOrDefault(connection.NamenodeDialFunc),
		Probe:       "getServerDefaults",
		Silence:     timeout("ipc.client.connect.timeout", 20*time.Second),
		CallTimeout: cmp.Or(connection.NamenodeReadTimeout, timeout("ipc.client.rpc-timeout.ms", 2*time.Minute)),
		Patience:    c.patience,
	}
	for _, addr := range connection.Addresses {
		if _, _, err := net.SplitHostPort(addr); err != nil {
			addr = net.JoinHostPort(strings.Trim(addr, "[]"), defaultPort)
		}
		c.rpc.Addresses = append(c.rpc.Addresses, addr)
	}
	c.transfer = datatransfer.DialerConfig{
		Dial:        dialOrDefault(connection.DatanodeDialFunc),
		UseHostname: connection.UseDatanodeHostname,
		Timeout:     timeout("dfs.client.socket-timeout", time.Minute),
		TimeoutStep: 5 * time.Second,
		IdleTimeout: r.Duration("dfs.client.socketcache.expiryMsec", 3*time.Second, time.Millisecond),
	}
}

func dialOrDefault(dial ipc.DialFunc) ipc.DialFunc {
	if dial == nil {
		return new(net.Dialer).DialContext
	}
	return dial
}

func authorityOf(url string) (string, error) {
	if url == "" {
		return "", errors.New("no HDFS is named: give a URL such as hdfs://HOST:8020, or set fs.defaultFS in $HADOOP_CONF_DIR")
	}
	scheme, rest, found := strings.Cut(url, "://")
	if !found {
		scheme, rest = "hdfs", url // Hadoop still takes a bare HOST:PORT
	}
	authority, _, _ := strings.Cut(rest, "/")
	if !strings.EqualFold(scheme, "hdfs") || authority == "" || strings.HasSuffix(authority, ":") {
		return "", fmt.Errorf("%s is not of the form hdfs://HOST:PORT or hdfs://NAMESERVICE", url)
	}
	return authority, nil
}

// connectionTo lets colinmarc/hdfs interpret the settings, with their variables expanded.
func connectionTo(authority string, settings *conf.Configuration, r *conf.Reader) hdfs.ClientOptions {
	expanded := hadoopconf.HadoopConf{"fs.defaultFS": "hdfs://" + authority}
	for key := range settings.All() {
		if strings.HasPrefix(key, "dfs.") || key == "hadoop.security.authentication" {
			expanded[key] = r.Trimmed(key, "")
		}
	}
	// With a URL that it cannot parse, it would turn to this other NameNode.
	expanded["dfs.namenode.rpc-address"] = authority
	return hdfs.ClientOptionsFromConf(expanded)
}

func userName(given string) (string, error) {
	if name := cmp.Or(given, os.Getenv("HADOOP_USER_NAME")); name != "" {
		return name, nil
	}
	account, err := user.Current()
	if err != nil {
		return "", fmt.Errorf("cannot tell who the user is; set HADOOP_USER_NAME: %w", err)
	}
	return account.Username[strings.LastIndexByte(account.Username, '\\')+1:], nil // without a Windows domain
}
