package namenode

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
	"github.com/gohadoop/gohadoop/localcluster/internal/acl"
	"github.com/gohadoop/gohadoop/localcluster/internal/datanode"
)

// Overview is the state of the whole cluster.
type Overview struct {
	Health
	Started                               time.Time
	SafeMode                              bool
	Files, Directories, Blocks, OpenFiles int64
	Live, Dead                            []*hdfspb.DatanodeInfo
}

// Overview returns the state of the whole cluster.
func (ns *Namesystem) Overview() Overview {
	ns.mu.RLock()
	defer ns.mu.RUnlock()
	total := ns.root.usage()
	return Overview{
		Health: ns.health(), Started: ns.started, SafeMode: ns.safeMode,
		Files: total.files, Directories: total.dirs, Blocks: int64(len(ns.blocks)), OpenFiles: int64(len(ns.writers)),
		Live: ns.reports(true), Dead: ns.reports(false),
	}
}

// Stat returns what a user may read at a path, with a file's block locations. Its
// errors, and those of List, are *ipc.RemoteError.
func (ns *Namesystem) Stat(user, path string) (*hdfspb.FileStatus, error) {
	o := ns.newOp(user, "")
	ns.mu.RLock()
	defer ns.mu.RUnlock()
	t, err := o.permitted(acl.Read)(existing(o.resolve(path)))
	if err != nil {
		return nil, err
	}
	return status(t.node, t.node.name, o.locationsOf(t.node, true)), nil
}

// List returns a page of a directory, or nil if it does not exist.
func (ns *Namesystem) List(user, path, after string) (*hdfspb.DirectoryListing, error) {
	o := ns.newOp(user, "")
	ns.mu.RLock()
	defer ns.mu.RUnlock()
	encoded, err := o.list(path, after, false)
	return mustUnmarshal(encoded, new(hdfspb.ListingResponse)).Listing, err
}

// WriteBlocksTo writes up to limit verified bytes of the blocks that Stat found,
// and goes on from another replica where one fails.
func (ns *Namesystem) WriteBlocksTo(w io.Writer, blocks []*hdfspb.LocatedBlock, limit int64) error {
	for _, located := range blocks {
		b := located.Block
		part := datanode.Block{ID: b.GetBlockId(), Stamp: b.GetGenerationStamp(), Length: min(b.GetNumBytes(), limit-located.GetOffset())}
		out := &progress{w: w}
		err := errors.New("no DataNode that holds it answers")
		for _, node := range ns.nodesOf(located.Locations) {
			if out.written < part.Length && out.err == nil && node.Responsive() {
				err = node.WriteBlockTo(out, part, out.written)
			}
		}
		if out.written < part.Length {
			return fmt.Errorf("cannot read %s: %w", datanode.BlockName(b), err)
		}
	}
	return nil
}

// progress notes how far a write got, and whether it was w that failed.
type progress struct {
	w       io.Writer
	written int64
	err     error
}

func (p *progress) Write(b []byte) (n int, err error) {
	n, p.err = p.w.Write(b)
	p.written += int64(n)
	return n, p.err
}
