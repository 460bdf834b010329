package shuffle

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
	"unsafe"

	"github.com/gohadoop/gohadoop/internal/padded"
)

// A slot holds a short key itself, so that most look-ups touch one cache line.
//
//	short key: | low: bytes 0-7 | high: bytes 8-14, then length+1 |
//	long key:  | low: its hash  | high: place in the key heap, then 0xff |
//	empty:     high is zero
type slot[V any] struct {
	low, high uint64
	value     V
}

const (
	maxShortKey = 15
	longKeyTag  = 0xff << 56

	batchSize       = 128
	firstTableSlots = 1 << 10
	// judgedKeys is how many keys the table takes before it may give up early.
	judgedKeys = 1 << 17
	// bypassFactor is how many records go round a table that did not pay, for
	// each that went into it.
	bypassFactor = 16
)

// A Table folds the values of equal keys as they come. When it is full it
// passes its contents on, and while keys hardly repeat it stands aside. V must
// hold no pointers. It is not safe for concurrent use.
type Table[V any] struct {
	slots []slot[V]
	shift uint // takes a hash to a slot
	keys  int
	taken int // records since the last flush
	skip  int // records still to pass on untouched

	batch   [batchSize]slot[V] // records with short keys, waiting to go in
	batched int
	touched uint64 // keeps the compiler from dropping addBatch's loads

	// Slots double back and forth between the ends of slotArena.
	slotArena []byte
	atEnd     bool
	keyHeap   []byte // each long key after its length

	seeds    [2]uint64
	longSeed maphash.Seed
	fold     func(a, b V) V
	next     func(key []byte, value V) error
}

// NewTable returns a table that works in arena, or nil if V is too large for
// that. It passes records to next, which may only borrow the key.
func NewTable[V any](arena []byte, fold func(a, b V) V, next func(key []byte, value V) error) *Table[V] {
	keyHeap, slotArena := Cut(arena, len(arena)/4)
	slotArena, _ = Cut(slotArena, len(slotArena))
	t := padded.New(Table[V]{
		slotArena: slotArena, keyHeap: keyHeap[:0],
		seeds: [2]uint64{rand.Uint64(), rand.Uint64()}, longSeed: maphash.MakeSeed(),
		fold: fold, next: next,
	})
	if !t.resize(firstTableSlots) {
		return nil
	}
	return t
}

// Add folds value into the key's earlier values.
func (t *Table[V]) Add(key []byte, value V) error {
	if t.skip > 0 {
		t.skip--
		return t.next(key, value)
	}
	if len(key) > maxShortKey {
		return t.addLong(key, value)
	}
	// Loads that overlap cover every length with few branches.
	var low, high uint64
	switch n := uint(len(key)); {
	case n >= 8:
		low, high = binary.LittleEndian.Uint64(key), binary.LittleEndian.Uint64(key[n-8:])>>(8*(16-n))
	case n >= 4:
		low = uint64(binary.LittleEndian.Uint32(key)) | uint64(binary.LittleEndian.Uint32(key[n-4:]))<<(8*(n-4)&63)
	case n > 0:
		low = uint64(key[0]) | uint64(key[n/2])<<(8*(n/2)&63) | uint64(key[n-1])<<(8*(n-1)&63)
	}
	t.batch[t.batched] = slot[V]{low, high | uint64(len(key)+1)<<56, value}
	if t.batched++; t.batched < len(t.batch) {
		return nil
	}
	t.addBatch()
	return t.makeRoom()
}

// addBatch first touches the slots of all waiting records, so that their cache
// misses overlap, and then folds them in.
func (t *Table[V]) addBatch() {
	batch, slots := t.batch[:t.batched], t.slots
	var homes [batchSize]int
	var touched uint64
	for i := range batch {
		homes[i] = t.home(batch[i].low, batch[i].high)
	}
	for _, home := range homes[:len(batch)] {
		touched += slots[home].low + slots[(home+1)&(len(slots)-1)].high
	}
	for n := range batch {
		record := &batch[n]
		for i := homes[n]; ; i = (i + 1) & (len(slots) - 1) {
			s := &slots[i]
			if s.low == record.low && s.high == record.high {
				s.value = t.fold(s.value, record.value)
				break
			}
			if s.high == 0 {
				*s = *record
				t.keys++
				break
			}
		}
	}
	t.taken, t.batched, t.touched = t.taken+len(batch), 0, touched
}

func (t *Table[V]) addLong(key []byte, value V) error {
	t.taken++
	hash := maphash.Bytes(t.longSeed, key)
	for i := t.home(hash, longKeyTag); ; i = (i + 1) & (len(t.slots) - 1) {
		switch s := &t.slots[i]; {
		case s.low == hash && s.high >= longKeyTag && bytes.Equal(t.longKey(s.high), key):
			s.value = t.fold(s.value, value)
			return nil
		case s.high != 0:
		case 4+len(key) <= cap(t.keyHeap)-len(t.keyHeap):
			*s = slot[V]{hash, longKeyTag | uint64(len(t.keyHeap)), value}
			t.keyHeap = append(binary.LittleEndian.AppendUint32(t.keyHeap, uint32(len(key))), key...)
			t.keys++
			return t.makeRoom()
		default:
			if err := t.overflow(); err != nil {
				return err
			}
			return t.next(key, value)
		}
	}
}

func (t *Table[V]) longKey(high uint64) []byte {
	stored := t.keyHeap[high&^longKeyTag:]
	return stored[4 : 4+binary.LittleEndian.Uint32(stored)]
}

// home returns the first slot to try. Taking the hash's top bits keeps slots in
// order when the table doubles, so that growing it writes memory in sequence.
func (t *Table[V]) home(low, high uint64) int {
	upper, lower := bits.Mul64(low^t.seeds[0], high^t.seeds[1])
	return int((upper ^ lower) * 0x9e3779b97f4a7c15 >> (t.shift & 63))
}

// makeRoom keeps the table half empty, give or take a batch.
func (t *Table[V]) makeRoom() error {
	if t.keys <= len(t.slots)/2 {
		return nil
	}
	hopeless := t.keys >= judgedKeys && t.taken < t.keys+t.keys/32
	if hopeless || !t.resize(2*len(t.slots)) {
		return t.overflow()
	}
	return nil
}

// overflow empties a table that can or should take no more.
func (t *Table[V]) overflow() error {
	if t.taken < t.keys+t.keys/4 {
		t.skip = bypassFactor * t.taken
	}
	return t.Flush()
}

// resize moves the contents to n slots, if the arena has room for old and new.
func (t *Table[V]) resize(n int) bool {
	slotSize := int(unsafe.Sizeof(slot[V]{}))
	if (n+len(t.slots))*slotSize > len(t.slotArena) {
		return false
	}
	old, place := t.slots, t.slotArena
	if t.atEnd {
		place = place[len(place)-n*slotSize:]
	}
	t.slots, t.shift, t.atEnd = overlay[slot[V]](place, n), uint(bits.LeadingZeros64(uint64(n-1))), !t.atEnd
	clear(t.slots)
	for j := range old {
		if s := &old[j]; s.high != 0 {
			i := t.home(s.low, min(s.high, longKeyTag))
			for t.slots[i].high != 0 {
				i = (i + 1) & (n - 1)
			}
			t.slots[i] = *s
		}
	}
	return true
}

// Flush passes on everything that the table holds, and empties it.
func (t *Table[V]) Flush() error {
	t.addBatch()
	short := make([]byte, maxShortKey+1)
	for i := 0; t.keys > 0; i++ {
		s := &t.slots[i]
		var key []byte
		switch {
		case s.high == 0:
			continue
		case s.high >= longKeyTag:
			key = t.longKey(s.high)
		default:
			binary.LittleEndian.PutUint64(short, s.low)
			binary.LittleEndian.PutUint64(short[8:], s.high)
			key = short[:s.high>>56-1]
		}
		s.high = 0
		t.keys--
		if err := t.next(key, s.value); err != nil {
			return err
		}
	}
	t.taken, t.keyHeap = 0, t.keyHeap[:0]
	return nil
}
