package shell

import (
	"fmt"
	"slices"
	"sync"

	"github.com/gohadoop/gohadoop/hdfsfs"
	"github.com/gohadoop/gohadoop/internal/options"
	"github.com/gohadoop/gohadoop/internal/shell/volume"
)

var setrepVerb = &verb{
	name: "setrep", usage: "[-R] [-w] <rep> <path> ...", min: 2,
	help: "Set how many replicas files have, for a directory in its whole tree.",
	flags: options.Table{
		{Name: "R", Help: "changes nothing"},
		{Name: "w", Help: "wait until every block has that many"},
	},
	run: setrep,
}

func setrep(r *run, args []string) error {
	replication, err := parseNumber(args[0], 16)
	if err != nil {
		r.warn("Illegal replication, a positive integer expected")
		return err
	}
	if replication < 1 {
		return options.Usagef("replication must be >= 1")
	}
	var mu sync.Mutex
	var changed []*item
	err = r.change(args[1:], true, func(it *item) (string, error) {
		switch {
		case it.isFolder():
			return "", nil
		case it.ErasureCoding != "":
			return "Did not set replication for: " + it.shown + ", because it's an erasure coded file.\n", nil
		}
		err := it.vol.SetReplication(r.ctx, it.name, int(replication))
		if err == nil && r.has("w") {
			mu.Lock()
			defer mu.Unlock()
			changed = append(changed, it)
		}
		return fmt.Sprintf("Replication %d set: %s\n", replication, it.shown), err
	})
	r.wait()
	sortByName(changed)
	r.each(changed, func(it *item) error { return r.awaitReplicas(it, int(replication)) })
	return err
}

func (r *run) awaitReplicas(it *item, replication int) error {
	r.print("Waiting for " + it.shown + " ...")
	if hdfs, ok := it.vol.(*volume.HDFS); ok {
		err := r.poll(func() (bool, error) {
			blocks, err := hdfs.Client.Blocks(r.ctx, it.name)
			return !slices.ContainsFunc(blocks, func(b hdfsfs.Block) bool { return len(b.Replicas) != replication }), err
		})
		if err != nil {
			r.print("\n")
			return err
		}
	}
	r.print(" done\n")
	return nil
}
