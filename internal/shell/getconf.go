package shell

import (
	"cmp"
	"net"
	"slices"
	"strings"

	"github.com/gohadoop/gohadoop/conf"
)

// GetConf returns hdfs getconf.
func GetConf() *Tool {
	key := func(name, key, help string) *verb {
		return &verb{name: name, help: help, max: none, run: func(r *run, _ []string) error { return r.printSetting(key) }}
	}
	hosts := func(name, help string, addresses func(*conf.Reader) []string) *verb {
		return &verb{name: name, help: help, max: none, run: func(r *run, _ []string) error { return r.printAddresses(addresses, false) }}
	}
	daemons := func(key, def string) func(*conf.Reader) []string {
		return func(s *conf.Reader) []string { return daemonAddresses(s, def, key) }
	}
	return &Tool{name: "getconf", failure: exitUsage, verbs: []*verb{
		hosts("namenodes", "Print the hosts of the NameNodes.", nameNodeAddresses),
		hosts("secondaryNameNodes", "Print the hosts of the secondary NameNodes.", daemons(secondaryKey, Defaults[secondaryKey])),
		hosts("backupNodes", "Print the hosts of the backup nodes.", daemons(backupKey, Defaults[backupKey])),
		hosts("journalNodes", "Print the hosts of the JournalNodes.", journalAddresses),
		key("includeFile", "dfs.hosts", "Print the path of the list of DataNodes that may join."),
		key("excludeFile", "dfs.hosts.exclude", "Print the path of the list of DataNodes to decommission."),
		{
			name: "nnRpcAddresses", help: "Print the RPC address of each NameNode.", max: none,
			run: func(r *run, _ []string) error { return r.printAddresses(nameNodeAddresses, true) },
		},
		{
			name: "confKey", usage: "<key>", help: "Print a setting.", min: 1, max: 1,
			run: func(r *run, args []string) error { return r.printSetting(args[0]) },
		},
		helpVerb,
	}}
}

const (
	secondaryKey = "dfs.namenode.secondary.http-address"
	backupKey    = "dfs.namenode.backup.address"
)

// Defaults are those of Hadoop 3 for the settings that scripts ask getconf about.
var Defaults = map[string]string{
	"fs.defaultFS": "file:///", "fs.trash.interval": "0", "fs.trash.checkpoint.interval": "0", "fs.permissions.umask-mode": "022",
	"hadoop.security.authentication": "simple", "hadoop.rpc.protection": "authentication", "io.file.buffer.size": "4096",
	"dfs.replication": "3", "dfs.replication.max": "512", "dfs.blocksize": "134217728",
	"dfs.bytes-per-checksum": "512", "dfs.checksum.type": "CRC32C", "dfs.checksum.combine.mode": "MD5MD5CRC",
	"dfs.permissions.enabled": "true", "dfs.permissions.superusergroup": "supergroup", "dfs.namenode.acls.enabled": "true",
	"dfs.user.home.dir.prefix": "/user", "dfs.client.use.datanode.hostname": "false", "dfs.http.policy": "HTTP_ONLY",
	"dfs.ha.automatic-failover.enabled": "false", "dfs.namenode.fs-limits.min-block-size": "1048576",
	"dfs.namenode.http-address": "0.0.0.0:9870", "dfs.datanode.address": "0.0.0.0:9866", "dfs.datanode.http.address": "0.0.0.0:9864",
	secondaryKey: "0.0.0.0:9868", backupKey: "0.0.0.0:50100",
}

func (r *run) printSetting(key string) error {
	settings := r.Settings.Reader()
	def, hasDefault := Defaults[key]
	if value := settings.Trimmed(key, def); settings.Err() != nil {
		return settings.Err()
	} else if hasDefault || settings.Has(key) {
		r.print(value + "\n")
		return nil
	}
	r.tell("Configuration " + key + " is missing.")
	r.exitCode = exitUsage
	return nil
}

func (r *run) printAddresses(find func(*conf.Reader) []string, withPorts bool) error {
	settings := r.Settings.Reader()
	addresses := find(settings)
	if settings.Err() != nil || addresses == nil {
		return cmp.Or[error](settings.Err(), failure("no NameNode is configured: set fs.defaultFS or dfs.namenode.rpc-address"))
	}
	separator := "\n"
	for i, address := range addresses {
		host, port, err := net.SplitHostPort(address)
		if err != nil {
			host, port = address, "8020"
		}
		if addresses[i] = net.JoinHostPort(host, port); !withPorts {
			addresses[i], separator = host, " "
		}
	}
	r.print(strings.Join(addresses, separator) + "\n")
	return nil
}

func nameNodeAddresses(s *conf.Reader) []string {
	rest, isHDFS := strings.CutPrefix(s.Trimmed("fs.defaultFS", ""), "hdfs://")
	authority, _, _ := strings.Cut(rest, "/")
	if !isHDFS {
		authority = ""
	}
	return daemonAddresses(s, authority, "dfs.namenode.servicerpc-address", "dfs.namenode.rpc-address")
}

func journalAddresses(s *conf.Reader) []string {
	addresses := []string{}
	for _, uri := range daemonAddresses(s, "", "dfs.namenode.shared.edits.dir") {
		if rest, ok := strings.CutPrefix(uri, "qjournal://"); ok {
			quorum, _, _ := strings.Cut(rest, "/")
			for address := range strings.SplitSeq(quorum, ";") {
				host, _, _ := strings.Cut(address, ":")
				addresses = append(addresses, host)
			}
		}
	}
	slices.Sort(addresses)
	return slices.Compact(addresses)
}

// daemonAddresses returns, for each NameNode of each nameservice, the first of the keys that is set:
// with the suffixes .SERVICE.NODE, else with .SERVICE, else bare.
func daemonAddresses(s *conf.Reader, def string, keys ...string) (addresses []string) {
	services := s.Strings("dfs.internal.nameservices")
	if len(services) == 0 {
		services = s.Strings("dfs.nameservices")
	}
	for _, service := range orElse(services, "") {
		for _, node := range orElse(s.Strings("dfs.ha.namenodes."+service), "") {
			var values []string
			for _, suffix := range []string{"." + service + "." + node, "." + service, ""} {
				for _, key := range keys {
					values = append(values, s.Trimmed(key+suffix, ""))
				}
			}
			if address := cmp.Or(append(values, def)...); address != "" && !slices.Contains(addresses, address) {
				addresses = append(addresses, address)
			}
		}
	}
	return addresses
}
