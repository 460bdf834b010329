package shuffle

import (
	"bytes"
	"encoding/binary"
	"io"
	"unsafe"

	"github.com/gohadoop/gohadoop/internal/padded"
)

// The sorter's arena holds records as they came. Their index is built behind
// them only when it is time to sort, so adding a record is a single append.
//
//	| record | record | ... | entries | scratch entries |
//
//	record: | key length u32 | value length u32 | partition u32 | key | value |
const (
	recordHeaderSize = 12
	entrySize        = int(unsafe.Sizeof(entry{}))

	// maxSortArena keeps offsets and lengths within an entry's fields.
	maxSortArena = 1 << 30

	// A sorter starts with a part of its arena that stays in the processor's
	// cache, and doubles that now and then so as not to make too many runs.
	firstSortSize     = 4 << 20
	spillsPerDoubling = 32
	minRecordsPerRun  = 256
)

// A SpillFunc receives one partition's share of a full sorter, in order. The
// source is valid only during the call.
type SpillFunc func(partition int, records Source) error

// A Sorter gathers one task's records, and spills them sorted. It is not safe
// for concurrent use.
type Sorter struct {
	arena      []byte
	size       int // of the part of the arena that is in use
	spills     int
	used       int // bytes of records
	free       int // bytes not promised to a record or to its entries
	overhead   int // bytes that each record needs besides its key and value
	counts     []int
	comparator Comparator
	spill      SpillFunc
	block      []byte
}

// NewSorter returns a sorter that works in arena.
func NewSorter(arena []byte, partitions int, order Order, spill SpillFunc) *Sorter {
	size := min(len(arena), maxSortArena)
	s := padded.New(Sorter{
		arena:      arena[:size:size],
		size:       min(size, firstSortSize),
		overhead:   recordHeaderSize + 2*entrySize + order.SlotSize,
		counts:     padded.Slice[int](partitions),
		comparator: order.comparator(),
		spill:      spill,
	})
	s.reset()
	return s
}

// UseWholeArena makes an empty sorter spill as seldom as it can.
func (s *Sorter) UseWholeArena() {
	s.size = len(s.arena)
	s.reset()
}

func (s *Sorter) reset() {
	// The margin leaves room to align the entries, and for Space when full.
	s.used, s.free = 0, s.size-recordHeaderSize-alignment
	clear(s.counts)
}

// Space returns an empty slice. A record that is appended to it and passed to
// the next Add is not copied again.
func (s *Sorter) Space() []byte {
	start := s.used + recordHeaderSize
	return s.arena[start:start]
}

// Add takes a record, which is a key of keyLen bytes followed by its value.
func (s *Sorter) Add(partition int, record []byte, keyLen int) error {
	if len(record)+s.overhead > s.free {
		return s.addWhenFull(partition, record, keyLen)
	}
	place := s.arena[s.used:]
	binary.LittleEndian.PutUint32(place[8:], uint32(partition))
	binary.LittleEndian.PutUint64(place, uint64(keyLen)|uint64(len(record)-keyLen)<<32)
	if place = place[recordHeaderSize:]; unsafe.SliceData(place) != unsafe.SliceData(record) {
		copy(place, record)
	}
	s.used += recordHeaderSize + len(record)
	s.free -= len(record) + s.overhead
	s.counts[partition]++
	return nil
}

func (s *Sorter) addWhenFull(partition int, record []byte, keyLen int) error {
	if s.size < len(s.arena) && len(record) > s.size/minRecordsPerRun {
		grown := min(2*s.size, len(s.arena))
		s.size, s.free = grown, s.free+grown-s.size
		return s.Add(partition, record, keyLen)
	}
	if unsafe.SliceData(record) == unsafe.SliceData(s.Space()) {
		record = bytes.Clone(record) // It lies where the index goes.
	}
	if err := s.Flush(); err != nil {
		return err
	}
	if len(record)+s.overhead <= s.free {
		return s.Add(partition, record, keyLen)
	}
	alone := make([]byte, 0, maxRecordHeader+len(record))
	return s.spill(partition, &oversizedSource{appendRecord(alone, record[:keyLen], record[keyLen:], false)})
}

// Flush sorts and spills whatever the sorter holds.
func (s *Sorter) Flush() error {
	if s.used == 0 {
		return nil
	}
	defer s.reset()
	if s.spills++; s.spills%spillsPerDoubling == 0 {
		s.size = min(2*s.size, len(s.arena))
	}
	entries, scratch := s.index()
	start := 0
	for partition, end := range s.counts {
		part := entries[start:end]
		start = end
		if len(part) == 0 {
			continue
		}
		if s.comparator != nil {
			sortByComparator(s.arena, part, scratch, s.comparator)
		} else {
			sortByBytes(s.arena, part, scratch, 0)
		}
		if err := s.spill(partition, &sortedSource{sorter: s, entries: part}); err != nil {
			return err
		}
	}
	return nil
}

// index builds an entry for each record, grouped by partition. It leaves the
// end of each group in s.counts.
func (s *Sorter) index() (entries, scratch []entry) {
	total := 0
	for partition, count := range s.counts {
		s.counts[partition] = total
		total += count
	}
	both := overlay[entry](s.arena[alignUp(s.used):], 2*total)
	arena, next := s.arena, s.counts
	for at := 0; at < s.used; {
		header := arena[at : at+recordHeaderSize]
		keyLen, valueLen := binary.LittleEndian.Uint32(header), binary.LittleEndian.Uint32(header[4:])
		partition := binary.LittleEndian.Uint32(header[8:])
		at += recordHeaderSize
		both[next[partition]] = entry{prefixOf(arena[at : at+int(keyLen)]), uint32(at), keyLen}
		next[partition]++
		at += int(keyLen + valueLen)
	}
	return both[:total], both[total:]
}

// sortedSource encodes sorted entries, a block at a time.
type sortedSource struct {
	sorter  *Sorter
	entries []entry
	biggest int
}

func (s *sortedSource) read([]byte) ([]byte, error) {
	if len(s.entries) == 0 {
		return nil, io.EOF
	}
	arena, block, n := s.sorter.arena, s.sorter.block[:0], 0
	for n < len(s.entries) && len(block) < blockSize {
		batch := s.entries[n:min(n+gatherBatch, len(s.entries))]
		// Fetching the lengths apart from the copying overlaps the cache misses.
		var valueLens [gatherBatch]uint32
		for i := range batch {
			valueLens[i] = binary.LittleEndian.Uint32(arena[batch[i].offset-recordHeaderSize+4:])
		}
		for i := 0; i < len(batch) && len(block) < blockSize; i++ {
			e := batch[i]
			keyLen := e.keyLen &^ repeatsKey
			record := arena[e.offset : e.offset+keyLen+valueLens[i]]
			block = appendRecord(block, record[:keyLen], record[keyLen:], e.keyLen&repeatsKey != 0)
			s.biggest = max(s.biggest, len(record))
			n++
		}
	}
	s.sorter.block, s.entries = block, s.entries[n:]
	return block, nil
}

const gatherBatch = 16

func (s *sortedSource) largestRecord() int { return s.biggest }

// oversizedSource holds one encoded record that no arena could.
type oversizedSource struct{ record []byte }

func (s *oversizedSource) read([]byte) ([]byte, error) {
	if len(s.record) == 0 {
		return nil, io.EOF
	}
	record := s.record
	s.record = s.record[:0]
	return record, nil
}

func (s *oversizedSource) largestRecord() int { return cap(s.record) }
