package shuffle

import (
	"encoding/binary"
	"math/bits"
)

// Order says how keys compare. The zero Order compares their bytes.
type Order struct {
	// NewComparator makes a comparator for use by one goroutine.
	NewComparator func() Comparator
	// SlotSize is the memory that the comparator needs for each loaded key.
	SlotSize int
}

// A Comparator decodes each key once, into a numbered slot, and compares slots.
type Comparator interface {
	// Reset empties the comparator and makes room for n slots.
	Reset(n int)
	// Load may borrow key until the slot is next loaded.
	Load(slot int, key []byte)
	Compare(i, j int) int
}

func (o Order) comparator() Comparator {
	if o.NewComparator == nil {
		return nil
	}
	return o.NewComparator()
}

// A prefix is a key's first seven bytes, padded with zeros, and then its length,
// capped at eight:
//
//	63                                        8 7         0
//	| b0 | b1 | b2 | b3 | b4 | b5 | b6         | min(len,8) |
//
// Unequal prefixes order as their keys do. Equal prefixes mean equal keys
// unless the keys go on past them.
type prefix uint64

const (
	prefixBytes = 7
	// goesOn is the length byte of a key with more than prefixBytes bytes.
	goesOn = prefixBytes + 1
	// exhausted sorts after the prefix of every key.
	exhausted = ^prefix(0) &^ goesOn
)

func (p prefix) isWholeKey() bool { return p&goesOn == 0 }

// prefixOf reads up to eight bytes of key's capacity, whatever its length.
func prefixOf(key []byte) prefix {
	var word uint64
	if cap(key) >= 8 {
		word = binary.BigEndian.Uint64(key[:8])
	} else {
		for i, b := range key {
			word |= uint64(b) << (56 - 8*i)
		}
	}
	n := min(len(key), goesOn)
	return prefix(word&prefixMasks[n&15] | uint64(n))
}

var prefixMasks = func() (masks [16]uint64) {
	for n := range goesOn + 1 {
		masks[n] = ^(^uint64(0) >> (8 * min(n, prefixBytes)))
	}
	return masks
}()

// sharedLen returns the number of leading bytes that a and b have in common.
func sharedLen(a, b []byte) int {
	n, i := min(len(a), len(b)), 0
	for ; i+8 <= n; i += 8 {
		if diff := binary.LittleEndian.Uint64(a[i:]) ^ binary.LittleEndian.Uint64(b[i:]); diff != 0 {
			return i + bits.TrailingZeros64(diff)/8
		}
	}
	for i < n && a[i] == b[i] {
		i++
	}
	return i
}
