package shell

import (
	"fmt"
	"strings"

	"github.com/gohadoop/gohadoop/hdfsfs"
)

func (c *checker) checkFile(it *item, blocks []hdfsfs.Block) {
	t, policy := &c.replicated, fmt.Sprintf("replicated: replication=%d", it.Replication)
	if it.ErasureCoding != "" {
		t, policy = &c.striped, "erasure-coded: policy="+it.ErasureCoding
	}
	isOpen := len(blocks) > 0 && blocks[len(blocks)-1].UnderConstruction
	if isOpen && !c.has("openforwrite") {
		t.open.add(len(blocks), it.Size)
		t.openFiles++
		return
	}
	t.all.add(len(blocks), it.Size)
	t.files++
	if isOpen {
		c.printf("%s %d bytes, %s, %d block(s), OPENFORWRITE: ", it.name, it.Size, policy, len(blocks))
	} else {
		c.printIfListing("%s %d bytes, %s, %d block(s): ", it.name, it.Size, policy, len(blocks))
	}
	before := *t
	var lines strings.Builder
	for i, block := range blocks {
		if block.UnderConstruction {
			fmt.Fprintf(&lines, "\nUnder Construction Block:\n%d. %s len=%d Expected_repl=%d%s", i, blockName(block), block.Length, len(block.Replicas), c.locations(block))
		} else {
			fmt.Fprintf(&lines, "%d. %s len=%d %s\n", i, blockName(block), block.Length, c.checkBlock(it, block, t))
		}
	}
	for _, lost := range []struct {
		word        string
		now, before amount
	}{{"MISSING", t.missing, before.missing}, {"CORRUPT", t.corrupt, before.corrupt}} {
		text := fmt.Sprintf("%s %d blocks of total size %d B", lost.word, lost.now.blocks-lost.before.blocks, lost.now.bytes-lost.before.bytes)
		if lost.now != lost.before && c.has("files") {
			c.print(" " + text + "\n")
		} else if lost.now != lost.before {
			c.print("\n" + it.name + ": " + text + ".")
		}
	}
	if t.missing != before.missing || t.corrupt != before.corrupt {
		t.corruptFiles++
	} else if t.under == before.under && t.misplaced == before.misplaced {
		c.printIfListing(" OK\n")
	}
	if c.has("blocks") {
		c.printIfListing("%s\n", lines.String())
	}
}

// checkBlock prints a block's problems, and returns the end of its line under -blocks.
func (c *checker) checkBlock(it *item, block hdfsfs.Block, t *tally) string {
	needed, wanted := redundancy(it, block)
	states, racks := map[string]int{}, map[string]bool{}
	for _, replica := range block.Replicas {
		c.nodes[replica.Addr], c.racks[replica.Rack], racks[replica.Rack] = true, true, true
		if !block.Corrupt {
			states[replica.AdminState]++
		}
	}
	live, retired, retiring := states["NORMAL"], states["DECOMMISSIONED"], states["DECOMMISSION_INPROGRESS"]
	have := live + retired + retiring + states["ENTERING_MAINTENANCE"] + states["IN_MAINTENANCE"]
	t.replicas += have
	t.wantedReplicas += wanted
	problem := func(format string, args ...any) {
		if !c.has("files") {
			c.print("\n" + it.name + ": ")
		}
		c.printf(format, args...)
	}
	switch {
	case block.Corrupt:
		t.corrupt.add(1, block.Length)
		c.printf("\n%s: CORRUPT blockpool %s block blk_%d\n", it.name, block.Pool, block.ID)
	case have < needed:
		t.missing.add(1, block.Length)
		return "MISSING!"
	case have < wanted:
		t.under++
		t.lackingReplicas += wanted - have
		problem(" Under replicated %s. Target Replicas is %d but found %d live replica(s), %d decommissioned replica(s), %d decommissioning replica(s).\n",
			blockName(block), wanted, live, retired, retiring)
	case live > wanted:
		t.over++
	}
	if have >= needed {
		t.readable++
		if len(c.racks) > 1 && wanted > 1 && len(racks) == 1 {
			t.misplaced++
			problem(" Replica placement policy is violated for %s. Block should be additionally replicated on 1 more rack(s). Total number of racks in the cluster: %d\n", blockName(block), len(c.racks))
		}
	}
	return fmt.Sprintf("Live_repl=%d%s", live, c.locations(block))
}

// redundancy returns how many replicas, or parts of a group, a block needs to be read and should have.
func redundancy(it *item, block hdfsfs.Block) (needed, wanted int) {
	var data, parity int
	var cellKiB int64
	numbers := strings.TrimLeft(it.ErasureCoding, "ABCDEFGHIJKLMNOPQRSTUVWXYZ-") // as in RS-6-3-1024k
	if _, err := fmt.Sscanf(numbers, "%d-%d-%dk", &data, &parity, &cellKiB); err != nil || cellKiB <= 0 {
		return 1, it.Replication
	}
	needed = int(min(int64(data), (block.Length-1)/(cellKiB<<10)+1))
	return needed, needed + parity
}

func blockName(b hdfsfs.Block) string {
	return fmt.Sprintf("%s:blk_%d_%d", b.Pool, b.ID, b.GenerationStamp)
}

func (c *checker) locations(block hdfsfs.Block) string {
	if !c.has("locations") && !c.has("racks") {
		return ""
	}
	var names []string
	for _, replica := range block.Replicas {
		if c.has("racks") {
			names = append(names, replica.Rack+"/"+replica.Addr)
		} else {
			names = append(names, fmt.Sprintf("DatanodeInfoWithStorage[%s,%s,%s]", replica.Addr, replica.StorageID, replica.StorageType))
		}
	}
	return "  [" + strings.Join(names, ", ") + "]"
}
