package shuffle

import "math/bits"

// mergeSort sorts entries stably by the comparator's slots that their prefixes
// name. Calls to the comparator are nearly all of the cost, and a merge sort makes
// the fewest. spare must start as a copy of entries.
func mergeSort(entries, spare []entry, comparator Comparator) {
	if len(entries) < 2 {
		return
	}
	half := len(entries) / 2
	if len(entries) > 2 {
		mergeSort(spare[:half], entries[:half], comparator)
		mergeSort(spare[half:], entries[half:], comparator)
	}
	if len(entries) >= 32 && comparator.Compare(int(spare[half].prefix), int(spare[half-1].prefix)) >= 0 {
		copy(entries, spare)
		return
	}
	left, right, out := 0, half, 0
	for ; left < half && right < len(spare); out++ {
		// The outcome is a coin toss, so it picks an index and not a branch.
		fromRight := comparator.Compare(int(spare[right].prefix), int(spare[left].prefix)) >> (bits.UintSize - 1)
		entries[out] = spare[left^(left^right)&fromRight]
		left, right = left+1+fromRight, right-fromRight
	}
	out += copy(entries[out:], spare[left:half])
	copy(entries[out:], spare[right:])
}
