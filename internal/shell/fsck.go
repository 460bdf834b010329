package shell

import (
	"cmp"
	"errors"
	"io/fs"
	"time"

	"github.com/gohadoop/gohadoop/hdfsfs"
	"github.com/gohadoop/gohadoop/internal/options"
	"github.com/gohadoop/gohadoop/internal/shell/volume"
)

// Fsck returns hdfs fsck. Hadoop's asks the NameNode's web server for a report; this one makes the
// same report from listings, so it needs only the RPC port.
func Fsck() *Tool {
	return &Tool{name: "fsck", failure: exitUsage, only: &verb{
		name: "fsck", usage: "<path> [-list-corruptfileblocks | [-openforwrite] [-files [-blocks [-locations | -racks]]]]", ownParsing: true,
		help: "Check that each block under a path has its replicas. Exit with 1 if any has none.",
		flags: options.Table{
			{Name: "files", Help: "print each file"},
			{Name: "blocks", Help: "and its blocks"},
			{Name: "locations", Help: "and their DataNodes"},
			{Name: "racks", Help: "or their racks and DataNodes"},
			{Name: "openforwrite", Help: "check the files that are being written too"},
			{Name: "list-corruptfileblocks", Help: "print only the blocks that have no good replica"},
			{Name: "showprogress"},
		},
		run: fsck,
	}}
}

// A checker adds up the state of a tree.
type checker struct {
	walker
	nodes, racks        map[string]bool
	folders, symlinks   int
	replicated, striped tally
}

func fsck(r *run, args []string) error {
	args, err := r.parseAnywhere(args)
	if err = cmp.Or(err, refuseFlags(args), countOperands(args, 0, 1)); err != nil {
		return err
	}
	root, err := r.named(orElse(args, "/")[0])
	if err != nil {
		return err
	} else if !root.exists() {
		return root.failure(noSuchFile)
	}
	client, err := root.hdfs("fsck")
	if err != nil {
		return err
	}
	c := &checker{walker: walker{run: r, ahead: true, toRead: true}, nodes: map[string]bool{}, racks: map[string]bool{}}
	if !root.isFolder() {
		for root.Remote, err = range client.ListWithBlocks(r.ctx, root.name) {
			if err != nil {
				return err
			}
		}
	}
	if r.has("list-corruptfileblocks") {
		return c.listCorrupt(root)
	}
	return c.report(client, root)
}

func (c *checker) report(client *hdfsfs.Client, root *item) error {
	start := time.Now()
	defaults, err := client.ServerDefaults(c.ctx)
	nodes, nodesErr := client.DataNodes(c.ctx, hdfsfs.LiveDataNodes)
	if errors.Is(nodesErr, fs.ErrPermission) {
		nodesErr = nil // Only the nodes that hold the tree's blocks are counted, then.
	}
	if err = cmp.Or(err, nodesErr); err != nil {
		return err
	}
	for _, node := range nodes {
		c.nodes[node.Addr], c.racks[node.Rack] = true, true
	}
	c.printf("FSCK started by %s for path %s at %s\n\n", client.User(), root.name, start.Format(javaDate))
	if err := c.tree(root, c.check); err != nil || c.failures > 0 {
		return err
	}
	status := "HEALTHY"
	if c.replicated.corruptFiles+c.striped.corruptFiles > 0 {
		status, c.exitCode = "CORRUPT", exitFailure
	}
	c.printf("\nStatus: %s\n Number of data-nodes:\t%d\n Number of racks:\t\t%d\n", status, len(c.nodes), len(c.racks))
	c.printf(" Total dirs:\t\t\t%d\n Total symlinks:\t\t%d\n", c.folders, c.symlinks)
	c.print("\nReplicated Blocks:\n" + c.replicated.summary(replicaWords, defaults.Replication))
	c.print("\nErasure Coded Block Groups:\n" + c.striped.summary(stripeWords, 0))
	c.printf("FSCK ended at %s in %d milliseconds\n", time.Now().Format(javaDate), time.Since(start).Milliseconds())
	c.printf("\n\nThe filesystem under path '%s' is %s\n", root.name, status)
	return nil
}

func (c *checker) printIfListing(format string, args ...any) {
	if c.has("files") {
		c.printf(format, args...)
	}
}

func (c *checker) check(it *item) error {
	switch it.Kind {
	case volume.Folder:
		c.folders++
		c.printIfListing("%s <dir>\n", it.name)
	case volume.Symlink:
		c.symlinks++
		c.printIfListing("%s <symlink>\n", it.name)
	default:
		c.checkFile(it, it.Remote.Blocks())
	}
	return nil
}

func (c *checker) listCorrupt(root *item) error {
	found := 0
	err := c.tree(root, func(it *item) error {
		for _, block := range it.Remote.Blocks() {
			if needed, _ := redundancy(it, block); block.UnderConstruction || !block.Corrupt && len(block.Replicas) >= needed {
				continue
			}
			if found++; found == 1 {
				c.printf("The list of corrupt blocks under path '%s' are:\n", root.shown)
			}
			c.printf("blk_%d\t%d\t%s\n", block.ID, it.Replication, it.name)
		}
		return nil
	})
	if err != nil || c.failures > 0 {
		return err
	}
	c.printf("The filesystem under path '%s' has %d CORRUPT blocks\n", root.shown, found)
	if found > 0 {
		c.exitCode = exitUsage
	}
	return nil
}
