package namenode

import (
	"slices"

	"github.com/gohadoop/gohadoop/localcluster/internal/datanode"
)

// writableNodes returns the live nodes with room that are not excluded. The list
// starts at a node that turn picks, so that blocks spread evenly.
func (ns *Namesystem) writableNodes(excluded []*datanode.Node, turn uint64) []*datanode.Node {
	nodes := make([]*datanode.Node, 0, len(ns.DataNodes))
	for _, node := range ns.DataNodes {
		if ns.alive(node) && !node.Full() && !slices.Contains(excluded, node) {
			nodes = append(nodes, node)
		}
	}
	if len(nodes) < 2 {
		return nodes
	}
	first := turn % uint64(len(nodes))
	return slices.Concat(nodes[first:], nodes[:first])
}

// place adds candidates to chosen until there are count, by Hadoop's rule: the
// second replica goes to another rack, the third beside the second, and the rest
// to the racks that have fewest. Ties go to the earlier candidate.
func place(chosen, candidates []*datanode.Node, count int) []*datanode.Node {
	for len(chosen) < count {
		var best *datanode.Node
		bestCost := 0
		for _, node := range candidates {
			cost := onRack(chosen, node.Rack())
			if len(chosen) == 2 && cost == 1 && node.Rack() == chosen[1].Rack() {
				cost = -1
			}
			if (best == nil || cost < bestCost) && !slices.Contains(chosen, node) {
				best, bestCost = node, cost
			}
		}
		if best == nil {
			break
		}
		chosen = append(chosen, best)
	}
	return chosen
}

// surplus picks the nodes to drop so that count remain, from the fullest racks.
func surplus(nodes []*datanode.Node, count int) []*datanode.Node {
	var dropped []*datanode.Node
	for nodes = slices.Clone(nodes); len(nodes) > count; {
		worst := slices.MaxFunc(nodes, func(a, b *datanode.Node) int { return onRack(nodes, a.Rack()) - onRack(nodes, b.Rack()) })
		dropped = append(dropped, worst)
		nodes = slices.DeleteFunc(nodes, func(n *datanode.Node) bool { return n == worst })
	}
	return dropped
}

func onRack(nodes []*datanode.Node, rack string) (count int) {
	for _, node := range nodes {
		if node.Rack() == rack {
			count++
		}
	}
	return count
}
