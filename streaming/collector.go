package streaming

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/gohadoop/gohadoop/internal/padded"
	"github.com/gohadoop/gohadoop/internal/shuffle"
	"github.com/gohadoop/gohadoop/internal/task"
	"github.com/gohadoop/gohadoop/writable"
)

// A collector encodes records straight into a sorter.
type collector[K, V any] struct {
	task      *Task
	types     *recordTypes[K, V]
	sorter    *shuffle.Sorter
	partition func(key *K) int // nil with one reducer
	reducers  int
	records   int64

	// Codecs take pointers, and these spare each record an allocation.
	key   K
	value V
}

func (c *collector[K, V]) emit(key K, value V) {
	c.key, c.value = key, value
	if err := c.add(c.types.appendKey(c.sorter.Space(), &c.key)); err != nil {
		c.task.runtime.Fail(err)
	}
}

// add completes a record that has the encoded c.key so far.
func (c *collector[K, V]) add(key []byte) error {
	partition := 0
	if c.partition != nil {
		if partition = c.partition(&c.key); uint(partition) >= uint(c.reducers) {
			return c.outOfRange(partition)
		}
	}
	c.records++
	return c.sorter.Add(partition, c.types.values.Append(key, &c.value), len(key))
}

func (c *collector[K, V]) outOfRange(partition int) error {
	return fmt.Errorf("key %s: partition %d is out of range for %d reducers", c.types.describe(c.key), partition, c.reducers)
}

// A foldingCollector folds records in a table, on their way to a collector.
type foldingCollector[K, V any] struct {
	next    *collector[K, V]
	table   *shuffle.Table[V]
	records int64
	// plainKeys is set for strings, which are their own encoding.
	plainKeys bool
	key       K
	encoded   []byte
	input     writable.DataInput
}

// newFolder returns nil if the values are too large for a table in arena.
func newFolder[K, V any](next *collector[K, V], arena []byte, fold func(a, b V) V) *foldingCollector[K, V] {
	f := padded.New(foldingCollector[K, V]{next: next, plainKeys: reflect.TypeFor[K]().Kind() == reflect.String})
	if f.table = shuffle.NewTable(arena, fold, f.pass); f.table == nil {
		return nil
	}
	return f
}

func (f *foldingCollector[K, V]) emit(key K, value V) {
	f.records++
	var encoded []byte
	if f.plainKeys {
		text := *(*string)(unsafe.Pointer(&key))
		encoded = unsafe.Slice(unsafe.StringData(text), len(text))
	} else {
		f.key = key
		f.encoded = f.next.types.keys.AppendOrdered(f.encoded[:0], &f.key)
		encoded = f.encoded
	}
	if err := f.table.Add(encoded, value); err != nil {
		f.next.task.runtime.Fail(err)
	}
}

// pass takes what leaves the table.
func (f *foldingCollector[K, V]) pass(key []byte, value V) error {
	c := f.next
	if c.partition != nil {
		f.input.Reset(key)
		c.types.keys.DecodeOrdered(&f.input, &c.key)
	}
	c.value = value
	return c.add(append(c.sorter.Space(), key...))
}

func (f *foldingCollector[K, V]) finish() error {
	err := f.table.Flush()
	counters := &f.next.task.runtime.Counters
	counters.Count(task.MapOutputRecords, f.records)
	counters.Count(task.CombineInputRecords, f.records)
	counters.Count(task.CombineOutputRecords, f.next.records)
	return err
}
