package shell

import (
	"cmp"
	"context"
	"net"
	"slices"
	"strings"

	"github.com/gohadoop/gohadoop/hdfsfs"
	"github.com/gohadoop/gohadoop/internal/options"
)

// DFSAdmin returns hdfs dfsadmin.
func DFSAdmin() *Tool {
	return &Tool{name: "dfsadmin", failure: exitUsage, verbs: []*verb{
		reportVerb, safemodeVerb, saveNamespaceVerb, printTopologyVerb,
		setQuotaVerb, clrQuotaVerb, setSpaceQuotaVerb, clrSpaceQuotaVerb,
		allowSnapshotVerb, disallowSnapshotVerb, helpVerb,
	}}
}

// cluster returns the client of the default file system.
func (r *run) cluster() (*hdfsfs.Client, error) {
	where, err := r.locate("/")
	if err != nil {
		return nil, err
	}
	client, err := at(where.Volume, "/").hdfs("")
	if err != nil {
		return nil, options.Usagef("FileSystem %s is not an HDFS file system", volumeURI(where.Volume))
	}
	return client, nil
}

// eachNameNode acts on the NameNode, or on each of an HA pair. Only then is addr set.
func (r *run) eachNameNode(act func(nameNode *hdfsfs.Client, addr string) error) error {
	client, err := r.cluster()
	if err != nil {
		return err
	}
	nameNodes := client.NameNodes()
	for _, nameNode := range nameNodes {
		addr := ""
		if len(nameNodes) > 1 {
			addr = strings.TrimPrefix(nameNode.URL(), "hdfs://")
		}
		if err := act(nameNode, addr); err != nil && !r.stopped() {
			r.fail(failure(message(err))) // One that is down must not keep us from the other.
		}
		nameNode.Close()
	}
	return nil
}

// naming returns the end of a message about one NameNode of several.
func naming(preposition, addr string) string {
	if addr == "" {
		return "\n"
	}
	host, _, _ := net.SplitHostPort(addr)
	if net.ParseIP(host) == nil {
		if resolved, err := net.ResolveTCPAddr("tcp", addr); err == nil {
			addr = resolved.String()
		}
	}
	return " " + preposition + " " + host + "/" + addr + "\n"
}

var safemodeVerb = &verb{
	name: "safemode", usage: "<enter | leave | get | wait | forceExit>", min: 1, max: 1,
	help: "Change or ask about safe mode, in which the NameNode takes no changes.\nwait returns once it is off.",
	run: func(r *run, args []string) error {
		word := strings.ToLower(args[0])
		action, ok := map[string]hdfsfs.SafeModeAction{
			"enter": hdfsfs.SafeModeEnter, "leave": hdfsfs.SafeModeLeave, "forceexit": hdfsfs.SafeModeForceExit,
			"get": hdfsfs.SafeModeGet, "wait": hdfsfs.SafeModeGet,
		}[word]
		if !ok {
			return options.Usagef("%s is not an action", args[0])
		}
		return r.eachNameNode(func(nameNode *hdfsfs.Client, addr string) error {
			var on bool
			err := r.poll(func() (done bool, err error) {
				on, err = nameNode.SafeMode(r.ctx, action)
				return !on || word != "wait", err
			})
			if err == nil {
				r.print("Safe mode is " + map[bool]string{true: "ON", false: "OFF"}[on] + naming("in", addr))
			}
			return err
		})
	},
}

var saveNamespaceVerb = &verb{
	name: "saveNamespace", max: none, help: "Have the NameNode, which must be in safe mode, write a checkpoint.",
	run: func(r *run, _ []string) error {
		return r.eachNameNode(func(nameNode *hdfsfs.Client, addr string) error {
			err := nameNode.SaveNamespace(r.ctx)
			if err == nil {
				r.print("Save namespace successful" + naming("for", addr))
			}
			return err
		})
	},
}

var printTopologyVerb = &verb{
	name: "printTopology", max: none, help: "Print the racks and their DataNodes.",
	run: func(r *run, _ []string) error {
		client, err := r.cluster()
		if err != nil {
			return err
		}
		nodes, err := client.DataNodes(r.ctx, hdfsfs.AllDataNodes)
		slices.SortFunc(nodes, func(a, b hdfsfs.DataNode) int {
			return cmp.Or(cmp.Compare(a.Rack, b.Rack), cmp.Compare(a.Addr, b.Addr))
		})
		for i, node := range nodes {
			if i == 0 || node.Rack != nodes[i-1].Rack {
				r.print("Rack: " + node.Rack + "\n")
			}
			r.print("   " + nodeName(node) + " " + adminStates[node.AdminState].topology + "\n")
			if i+1 == len(nodes) || node.Rack != nodes[i+1].Rack {
				r.print("\n")
			}
		}
		return err
	},
}

var allowSnapshotVerb = &verb{
	name: "allowSnapshot", usage: "<snapshotDir>", min: 1, max: 1, help: "Let snapshots be taken of a directory.",
	run: func(r *run, args []string) error {
		return r.permitSnapshots(args[0], "Allowing", (*hdfsfs.Client).AllowSnapshots)
	},
}

var disallowSnapshotVerb = &verb{
	name: "disallowSnapshot", usage: "<snapshotDir>", min: 1, max: 1, help: "Undo -allowSnapshot, once the snapshots are deleted.",
	run: func(r *run, args []string) error {
		return r.permitSnapshots(args[0], "Disallowing", (*hdfsfs.Client).DisallowSnapshots)
	},
}

func (r *run) permitSnapshots(arg, doing string, call func(*hdfsfs.Client, context.Context, string) error) error {
	it, err := r.named(arg)
	if err != nil {
		return err
	}
	client, err := it.hdfs("snapshots")
	if err == nil {
		err = call(client, r.ctx, it.name)
	}
	if err == nil {
		r.printf("%s snapshot on %s succeeded\n", doing, arg)
	}
	return err
}
