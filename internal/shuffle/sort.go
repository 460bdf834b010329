package shuffle

import (
	"bytes"
	"math/bits"
)

// An entry stands for a record while it is sorted.
type entry struct {
	prefix prefix // of the part of the key that is being sorted on
	offset uint32 // of the key in the arena
	keyLen uint32 // with repeatsKey set once the key is known to equal the one before
}

const repeatsKey = 1 << 31

// key returns the key from its byte number depth on.
func (e entry) key(arena []byte, depth uint32) []byte {
	return arena[e.offset+depth : e.offset+e.keyLen&^repeatsKey]
}

// sortByBytes sorts entries whose keys agree in their first depth bytes, and
// whose prefixes hold what follows. It marks the repeated keys.
func sortByBytes(arena []byte, entries, scratch []entry, depth uint32) {
	radixSort(entries, scratch[:len(entries)], true)
	for start := 0; start < len(entries); {
		end, tied := start+1, entries[start].prefix
		for end < len(entries) && entries[end].prefix == tied {
			end++
		}
		switch ties := entries[start:end]; {
		case len(ties) == 1:
		case tied.isWholeKey():
			for i := 1; i < len(ties); i++ {
				ties[i].keyLen |= repeatsKey
			}
		default:
			sortByBytes(arena, ties, scratch, loadNextPrefixes(arena, ties, depth+prefixBytes))
		}
		start = end
	}
}

// loadNextPrefixes skips the bytes that all keys share from depth on, loads the
// prefixes from there, and returns the new depth.
func loadNextPrefixes(arena []byte, entries []entry, depth uint32) uint32 {
	shared := entries[0].key(arena, depth)
	for i := 1; i < len(entries) && len(shared) > 0; i++ {
		shared = shared[:sharedLen(shared, entries[i].key(arena, depth))]
	}
	depth += uint32(len(shared))
	for i := range entries {
		entries[i].prefix = prefixOf(entries[i].key(arena, depth))
	}
	return depth
}

const (
	insertionSortMax = 32
	maxDigitBits     = 11
)

// radixSort sorts src stably by prefix, most significant digit first, into src
// itself if inPlace and into spare otherwise. The two swap roles at each level.
func radixSort(src, spare []entry, inPlace bool) {
	result := spare
	if inPlace {
		result = src
	}
	if len(src) <= insertionSortMax {
		insertionSort(result, src)
		return
	}
	var varying prefix
	for i := range src {
		varying |= src[i].prefix ^ src[0].prefix
	}
	if varying == 0 {
		if !inPlace {
			copy(spare, src)
		}
		return
	}

	// The digit starts at the highest bit that varies, and is no wider than
	// so few entries can fill.
	top := bits.Len64(uint64(varying))
	width := min(top, maxDigitBits, bits.Len(uint(len(src))))
	shift := uint(top-width) & 63
	var ends []uint32
	if width <= 8 {
		ends = make([]uint32, 1<<8)[:1<<width]
	} else {
		ends = make([]uint32, 1<<maxDigitBits)[:1<<width]
	}
	mask := prefix(len(ends) - 1)
	for i := range src {
		ends[src[i].prefix>>shift&mask]++
	}
	var total uint32
	for digit, count := range ends {
		ends[digit] = total
		total += count
	}
	for _, e := range src {
		end := &ends[e.prefix>>shift&mask]
		spare[*end] = e
		*end++
	}

	// Neighbouring small buckets are finished in one go: their entries are
	// already near their places.
	var small, start uint32
	for _, end := range ends {
		if end-start > insertionSortMax {
			insertionSort(result[small:start], spare[small:start])
			radixSort(spare[start:end], src[start:end], !inPlace)
			small = end
		}
		start = end
	}
	insertionSort(result[small:], spare[small:])
}

// insertionSort sorts src by prefix into dst, which may be the same slice.
func insertionSort(dst, src []entry) {
	for i, e := range src {
		for ; i > 0 && dst[i-1].prefix > e.prefix; i-- {
			dst[i] = dst[i-1]
		}
		dst[i] = e
	}
}

// sortByComparator sorts in a custom order, and marks the repeated keys.
func sortByComparator(arena []byte, entries, scratch []entry, comparator Comparator) {
	// Prefixes say nothing about a custom order, so they hold the slots.
	comparator.Reset(len(entries))
	for i := range entries {
		entries[i].prefix = prefix(i)
		comparator.Load(i, entries[i].key(arena, 0))
	}
	mergeSort(entries, append(scratch[:0], entries...), comparator)
	for i := 1; i < len(entries); i++ {
		if bytes.Equal(entries[i].key(arena, 0), entries[i-1].key(arena, 0)) {
			entries[i].keyLen |= repeatsKey
		}
	}
}
