package hdfsfs

import (
	"context"
	"errors"
	"time"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

// ServerDefaults are the NameNode's own settings.
type ServerDefaults struct {
	BlockSize   int64
	Replication int
	// TrashInterval is zero if the server leaves it to clients.
	TrashInterval       time.Duration
	EncryptDataTransfer bool
}

// ServerDefaults returns the NameNode's settings, which are fetched once.
func (c *Client) ServerDefaults(ctx context.Context) (ServerDefaults, error) {
	if known := c.defaults.Load(); known != nil {
		return *known, nil
	}
	var response hdfspb.ServerDefaultsResponse
	if err := c.call(ctx, "getServerDefaults", nil, &response); err != nil {
		return ServerDefaults{}, err
	}
	d := response.Defaults
	defaults := ServerDefaults{d.GetBlockSize(), int(d.GetReplication()), time.Duration(d.GetTrashInterval()) * time.Minute, d.GetEncryptDataTransfer()}
	c.defaults.Store(&defaults)
	return defaults, nil
}

// TrashInterval returns how long deleted files should stay in the trash, or zero
// if it is off. The server's fs.trash.interval wins over the client's.
func (c *Client) TrashInterval(ctx context.Context) (time.Duration, error) {
	defaults, err := c.ServerDefaults(ctx)
	if err != nil || defaults.TrashInterval != 0 {
		return defaults.TrashInterval, err
	}
	return c.trashInterval, nil
}

// BlockHealth counts the blocks that need attention.
type BlockHealth struct {
	LowRedundancy, Corrupt, Missing, MissingWithOneReplica int64
	InFuture, PendingDeletion                              int64
	// HighestPriority is -1 if the NameNode does not say.
	HighestPriority int64
}

// Status is the state of the whole file system.
type Status struct {
	Capacity, Used, Remaining int64
	Blocks                    BlockHealth
}

// Status returns the size and health of the file system.
func (c *Client) Status(ctx context.Context) (Status, error) {
	var s hdfspb.FsStatsResponse
	err := c.call(ctx, "getFsStats", nil, &s)
	return Status{s.GetCapacity(), s.GetUsed(), s.GetRemaining(), BlockHealth{
		s.GetUnderReplicated(), s.GetCorruptBlocks(), s.GetMissingBlocks(), s.GetMissingReplicationOne(),
		s.GetBlocksInFuture(), s.GetPendingDeletion(), -1,
	}}, err
}

// BlockHealth counts replicated blocks and erasure-coded block groups apart.
func (c *Client) BlockHealth(ctx context.Context) (replicated, erasureCoded BlockHealth, err error) {
	r := hdfspb.ReplicatedBlockStatsResponse{}
	if err := c.call(ctx, "getFsReplicatedBlockStats", nil, &r); errors.Is(err, errors.ErrUnsupported) {
		status, err := c.Status(ctx) // Hadoop 2 has only replicated blocks
		return status.Blocks, BlockHealth{HighestPriority: -1}, err
	} else if err != nil {
		return replicated, erasureCoded, err
	}
	var e hdfspb.BlockGroupStatsResponse
	err = c.call(ctx, "getFsECBlockGroupStats", nil, &e)
	orUnknown := func(n *int64) int64 {
		if n == nil {
			return -1
		}
		return *n
	}
	replicated = BlockHealth{
		r.GetUnderReplicated(), r.GetCorruptBlocks(), r.GetMissingBlocks(), r.GetMissingReplicationOne(),
		r.GetBlocksInFuture(), r.GetPendingDeletion(), orUnknown(r.HighestPriority),
	}
	erasureCoded = BlockHealth{
		e.GetUnderReplicated(), e.GetCorruptBlocks(), e.GetMissingBlocks(), 0,
		e.GetBlocksInFuture(), e.GetPendingDeletion(), orUnknown(e.HighestPriority),
	}
	return replicated, erasureCoded, err
}

// SafeModeAction is what [Client.SafeMode] should do.
type SafeModeAction int

// The actions of hdfs dfsadmin -safemode.
const (
	SafeModeLeave SafeModeAction = iota + 1
	SafeModeEnter
	SafeModeGet
	SafeModeForceExit
)

// SafeMode takes an action, and reports whether the active NameNode is then in
// safe mode. A client from [Client.NameNodes] acts on a standby too.
func (c *Client) SafeMode(ctx context.Context, action SafeModeAction) (on bool, err error) {
	return c.ask(ctx, "setSafeMode", &hdfspb.SafeModeRequest{Action: hdfspb.SafeModeAction(action).Enum(), ActiveOnly: new(len(c.rpc.Addresses) > 1)})
}

// SaveNamespace has the NameNode, which must be in safe mode, write a checkpoint.
func (c *Client) SaveNamespace(ctx context.Context) error {
	return c.call(ctx, "saveNamespace", nil, nil)
}

// NameNodes returns a new client for each NameNode of the nameservice, which
// never fails over. Their URLs are the NameNodes' addresses. The caller closes them.
func (c *Client) NameNodes() []*Client {
	return convert(c.rpc.Addresses, func(addr string) *Client {
		one := c.config
		one.authority, one.rpc.Addresses, one.rpc.Patience = addr, []string{addr}, 0
		return newClient(one)
	})
}

// CorruptFiles returns the files under a path that have a block without any good
// replica, once for each such block. It is for the superuser.
func (c *Client) CorruptFiles(ctx context.Context, name string) ([]string, error) {
	return query(c, "fsck", name, func(abs string) (paths []string, err error) {
		for request := (&hdfspb.CorruptFilesRequest{Path: &abs}); ; {
			var response hdfspb.CorruptFilesResponse
			if err := c.call(ctx, "listCorruptFileBlocks", request, &response); err != nil || len(response.Corrupt.Paths) == 0 {
				return paths, err
			}
			paths, request.Cookie = append(paths, response.Corrupt.Paths...), response.Corrupt.Cookie
		}
	})
}
