package namenode

import (
	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/ipc"
	"github.com/gohadoop/gohadoop/internal/proto/commonpb"
	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

// ClientProtocol is the Java name of the protocol that file system clients speak.
const ClientProtocol = "org.apache.hadoop.hdfs.protocol.ClientProtocol"

func clientMethods() map[string]method {
	return map[string]method{
		"getFileInfo":           define(reads, (*op).getFileInfo),
		"getFileLinkInfo":       define(reads, (*op).getFileInfo),
		"getLocatedFileInfo":    define(reads, (*op).getLocatedFileInfo),
		"getListing":            define(reads, (*op).getListing),
		"getBlockLocations":     define(reads, (*op).getBlockLocations),
		"getPreferredBlockSize": define(reads, (*op).getPreferredBlockSize),
		"isFileClosed":          define(reads, (*op).isFileClosed),
		"checkAccess":           define(reads, (*op).checkAccess),

		"mkdirs":  define(writes, (*op).mkdirs),
		"delete":  define(writes|once, (*op).delete),
		"rename":  define(writes|once, (*op).rename),
		"rename2": define(writes|once, (*op).rename2),

		"create":                 define(writes|once|unsynced, (*op).create),
		"append":                 define(writes|once, (*op).append),
		"addBlock":               define(writes|unsynced, (*op).addBlock),
		"abandonBlock":           define(writes, (*op).abandonBlock),
		"getAdditionalDatanode":  define(reads, (*op).getAdditionalDatanode),
		"updateBlockForPipeline": define(writes|unsynced, (*op).updateBlockForPipeline),
		"updatePipeline":         define(writes|once, (*op).updatePipeline),
		"fsync":                  define(writes, (*op).fsync),
		"complete":               define(writes, (*op).complete),
		"truncate":               define(writes|once, (*op).truncate),
		"concat":                 define(writes|once, (*op).concat),
		"renewLease":             define(writes|unsynced, (*op).renewLease),
		"recoverLease":           define(writes, (*op).recoverLease),
		"reportBadBlocks":        define(writes|unsynced, (*op).reportBadBlocks),

		"setPermission":  define(writes, (*op).setPermission),
		"setOwner":       define(writes, (*op).setOwner),
		"setTimes":       define(writes, (*op).setTimes),
		"setReplication": define(writes, (*op).setReplication),

		"getAclStatus":     define(reads, (*op).getACLStatus),
		"setAcl":           define(writes, (*op).setACL),
		"modifyAclEntries": define(writes, (*op).modifyACLEntries),
		"removeAclEntries": define(writes, (*op).removeACLEntries),
		"removeDefaultAcl": define(writes, (*op).removeDefaultACL),
		"removeAcl":        define(writes, (*op).removeACL),

		"getXAttrs":   define(reads, (*op).getXAttrs),
		"listXAttrs":  define(reads, (*op).listXAttrs),
		"setXAttr":    define(writes|once, (*op).setXAttr),
		"removeXAttr": define(writes|once, (*op).removeXAttr),

		"getContentSummary": define(reads, (*op).getContentSummary),
		"getQuotaUsage":     define(reads, (*op).getQuotaUsage),
		"setQuota":          define(writes, (*op).setQuota),

		"allowSnapshot":              define(writes, (*op).allowSnapshot),
		"disallowSnapshot":           define(writes, (*op).disallowSnapshot),
		"createSnapshot":             define(writes|once, (*op).createSnapshot),
		"renameSnapshot":             define(writes|once, (*op).renameSnapshot),
		"deleteSnapshot":             define(writes|once, (*op).deleteSnapshot),
		"getSnapshottableDirListing": define(reads, (*op).getSnapshottableDirListing),
		"getSnapshotListing":         define(reads, (*op).getSnapshotListing),
		"getSnapshotDiffReport":      define(reads, (*op).getSnapshotDiffReport),

		"getServerDefaults":         define(reads, (*op).getServerDefaults),
		"getFsStats":                define(reads, (*op).getFsStats),
		"getFsReplicatedBlockStats": define(reads, (*op).getFsReplicatedBlockStats),
		"getFsECBlockGroupStats":    define(reads, (*op).getFsECBlockGroupStats),
		"getDatanodeReport":         define(reads, (*op).getDatanodeReport),
		"listCorruptFileBlocks":     define(reads, (*op).listCorruptFileBlocks),
		"listOpenFiles":             define(reads, (*op).listOpenFiles),
		"saveNamespace":             define(writes|evenStandby, (*op).saveNamespace),
		"setSafeMode":               (*NameNode).setSafeMode,
		"getHAServiceState":         (*NameNode).serviceStatus,

		// A cluster without security, encryption zones or erasure coding answers these with nothing.
		"getDelegationToken":       define(reads, (*op).nothing),
		"getDataEncryptionKey":     define(reads, (*op).nothing),
		"getEZForPath":             define(reads, (*op).nothing),
		"getErasureCodingPolicy":   define(reads, (*op).nothing),
		"getErasureCodingPolicies": define(reads, (*op).nothing),
		"getSlowDatanodeReport":    define(reads, (*op).nothing),
		"msync":                    define(reads, (*op).nothing),
	}
}

func (*op) nothing(*commonpb.Empty) (proto.Message, error) { return done(nil) }

// NameNode is one RPC endpoint of a Namesystem. An HA pair has two.
type NameNode struct {
	ns    *Namesystem
	index int
}

// Protocols returns the calls of the NameNode with an index. Number 0 starts active.
func (ns *Namesystem) Protocols(index int) map[string]ipc.Protocol {
	nn := &NameNode{ns, index}
	client := ipc.Protocol{}
	for name, bind := range clientMethods() {
		client[name] = bind(nn)
	}
	return map[string]ipc.Protocol{
		ClientProtocol: client,
		"org.apache.hadoop.tools.GetUserMappingsProtocol": {"getGroupsForUser": ipc.Handle(ns.getGroupsForUser)},
		"org.apache.hadoop.ha.HAServiceProtocol": {
			"getServiceStatus":    nn.serviceStatus(),
			"monitorHealth":       define(writes|evenStandby, (*op).nothing)(nn),
			"transitionToActive":  nn.transition(true),
			"transitionToStandby": nn.transition(false),
		},
	}
}

func (nn *NameNode) checkActive(category string) error {
	if nn.ns.active != nn.index {
		return ipc.StandbyException.Errorf("Operation category %s is not supported in state standby", category)
	}
	return nil
}

func (nn *NameNode) serviceStatus() ipc.Handler {
	return func(*ipc.Call) (proto.Message, error) {
		state := commonpb.HAState_STANDBY
		if nn.ns.Active() == nn.index {
			state = commonpb.HAState_ACTIVE
		}
		return &commonpb.HAStatusResponse{State: &state, ReadyToBecomeActive: new(true)}, nil
	}
}

func (nn *NameNode) transition(active bool) ipc.Handler {
	return define(writes|evenStandby, func(o *op, _ *commonpb.Empty) (proto.Message, error) {
		if err := o.checkSuperuser(); err != nil {
			return nil, err
		}
		if active {
			o.activate(nn.index)
		} else if o.active == nn.index {
			o.active = -1
		}
		return done(nil)
	})(nn)
}

func (nn *NameNode) setSafeMode() ipc.Handler {
	return define(writes|evenStandby, func(o *op, request *hdfspb.SafeModeRequest) (proto.Message, error) {
		if request.GetActiveOnly() {
			if err := nn.checkActive("READ"); err != nil {
				return nil, err
			}
		}
		if action := request.GetAction(); action != hdfspb.SafeModeAction_SAFEMODE_GET {
			if err := o.checkSuperuser(); err != nil {
				return nil, err
			}
			o.safeMode = action == hdfspb.SafeModeAction_SAFEMODE_ENTER
			o.wakeMaintenance()
		}
		return answer(o.safeMode)
	})(nn)
}

// Active returns the index of the active NameNode, or -1 if there is none.
func (ns *Namesystem) Active() int {
	ns.mu.RLock()
	defer ns.mu.RUnlock()
	return ns.active
}

// Activate makes one NameNode active, as a failover or a restart does.
func (ns *Namesystem) Activate(index int) {
	ns.mu.Lock()
	defer ns.mu.Unlock()
	ns.safeMode = false
	ns.activate(index)
	ns.wakeMaintenance()
}

func (ns *Namesystem) activate(index int) {
	ns.active = index
	for holder := range ns.leases {
		ns.renew(holder)
	}
}
