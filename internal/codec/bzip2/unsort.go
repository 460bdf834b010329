package bzip2

import "slices"

// An unsorter inverts the Burrows-Wheeler transform.
//
// That means following a chain of links in random order, where each step waits for a cache miss. So
// the chain is cut at every index that is a multiple of pathSpacing, several of the paths between
// the cuts are followed at once, and the paths are then copied out in the chain's order.
type unsorter struct {
	links []uint32 // a byte and, above it, the index of the next link
	paths []path   // by their first index, over pathSpacing
	bytes []byte   // of the paths; each lane fills its own share
}

const (
	pathSpacing = 1024
	lanes       = 8
)

type path struct {
	start, end int    // in bytes
	next       uint32 // the index that follows
}

func (u *unsorter) unsort(data []byte, origin int) {
	u.link(data)
	u.followPaths()
	index := uint32(origin)
	for len(data) > 0 {
		if n := int(index / pathSpacing); index%pathSpacing == 0 && n < len(u.paths) && u.paths[n].end > u.paths[n].start {
			p := u.paths[n]
			data, index = data[copy(data, u.bytes[p.start:p.end]):], p.next
		} else {
			link := u.links[index]
			data[0] = byte(link)
			data, index = data[1:], link>>8
		}
	}
}

func (u *unsorter) link(data []byte) {
	var starts [256]uint32
	for _, c := range data {
		starts[c]++
	}
	var sum uint32
	for c, count := range &starts {
		starts[c] = sum
		sum += count
	}
	links := slices.Grow(u.links[:0], len(data))[:len(data)]
	for i, c := range data {
		links[starts[c]] = uint32(i)<<8 | uint32(c)
		starts[c]++
	}
	u.links = links
}

// followPaths follows paths for as long as there is one for every lane. It leaves the last ones
// unfinished.
func (u *unsorter) followPaths() {
	links, count := u.links, len(u.links)/pathSpacing
	u.paths = u.paths[:0]
	if count < lanes {
		return
	}
	u.bytes = slices.Grow(u.bytes[:0], len(links))[:len(links)]
	bytes, share := u.bytes, len(links)/lanes
	var index [lanes]uint32
	var following [lanes]int
	begin := func(lane, at int) {
		following[lane], index[lane] = len(u.paths), uint32(len(u.paths)*pathSpacing)
		u.paths = append(u.paths, path{start: at})
	}
	finish := func(lane, at int) { u.paths[following[lane]].end, u.paths[following[lane]].next = at, index[lane] }

	for lane := range lanes {
		begin(lane, lane*share)
	}
	step := 0
	for ; step < share && len(u.paths)+lanes <= count; step++ {
		for lane := range lanes {
			at, link := lane*share+step, links[index[lane]]
			bytes[at], index[lane] = byte(link), link>>8
			if link>>8%pathSpacing == 0 {
				finish(lane, at+1)
				begin(lane, at+1)
			}
		}
	}
	for lane := range lanes {
		finish(lane, lane*share+step)
	}
}
