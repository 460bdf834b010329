package seqfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"

	"github.com/gohadoop/gohadoop/writable"
)

// A MapFile is a folder that holds two SequenceFiles: its records in the order
// of their keys, and some of the keys with the offsets of their records.
const (
	MapDataName  = "data"
	MapIndexName = "index"
)

// keyOrder returns the order of a MapFile's keys. Raw keys have the order of their class.
func keyOrder[K any](keys *column[K]) (func(a, b *K) (int, error), error) {
	class := writable.ForClass(keys.class)
	rawOrder, isRaw := any(func(a, b *Raw) (int, error) { return class.Compare(*a, *b) }).(func(a, b *K) (int, error))
	switch {
	case isRaw && class.Comparable():
		return rawOrder, nil
	case isRaw:
		return nil, fmt.Errorf("the order of the key class %s is not known", keys.class)
	case !keys.Comparable():
		return nil, fmt.Errorf("%v has no order, so it cannot be the key of a MapFile", reflect.TypeFor[K]())
	}
	return func(a, b *K) (int, error) { return keys.Compare(a, b), nil }, nil
}

// A MapWriter writes a MapFile. It is not safe for concurrent use.
type MapWriter[K, V any] struct {
	data    *TypedWriter[K, V]
	index   *Writer
	keys    *column[K]
	compare func(a, b *K) (int, error)

	interval, sinceIndexed int
	unplaced               [][]byte // indexed keys whose offsets are not known yet

	started          bool
	key, previous    K
	bytes, keptBytes []byte // previous borrows from keptBytes
}

// NewMapWriter starts a MapFile on its two files, [MapDataName] and
// [MapIndexName]. The caller must call [MapWriter.Close].
func NewMapWriter[K, V any](data, index io.Writer, options WriterOptions) (*MapWriter[K, V], error) {
	w := &MapWriter[K, V]{interval: cmp.Or(options.IndexInterval, 128)}
	w.sinceIndexed = w.interval
	var err error
	if w.keys, err = newColumn[K]("key", options.KeyClass); err == nil {
		w.compare, err = keyOrder(w.keys)
	}
	if err != nil {
		return nil, fmt.Errorf("seqfile: %w", err)
	}
	w.keys.in.Borrow = true
	if w.data, err = NewTypedWriter[K, V](data, options); err != nil {
		return nil, err
	}
	w.data.onMark = w.place
	w.index, err = NewWriter(index, WriterOptions{
		KeyClass: w.keys.class, ValueClass: "org.apache.hadoop.io.LongWritable", Compression: Block, Goroutines: 1,
	})
	if err != nil {
		return nil, err
	}
	return w, nil
}

// Append adds a record. Its key must not sort before the last one.
func (w *MapWriter[K, V]) Append(key K, value V) (err error) {
	w.key = key
	if w.bytes, err = w.keys.Marshal(w.bytes[:0], &w.key); err != nil {
		return err
	}
	if w.started {
		if order, err := w.compare(&w.previous, &w.key); err != nil {
			return err
		} else if order > 0 {
			return fmt.Errorf("seqfile: a MapFile's keys must be in order, but %.200q comes after %.200q", w.text(&w.key), w.text(&w.previous))
		}
	}
	// A reader can seek only to the start of a block.
	batch := w.data.batch
	indexed := w.sinceIndexed >= w.interval && batch.count == 0
	if indexed {
		w.data.mark(len(batch.records))
		w.unplaced = append(w.unplaced, bytes.Clone(w.bytes))
	}
	if err := w.data.Append(key, value); err != nil {
		if indexed && w.data.err == nil {
			batch.marks, w.unplaced = batch.marks[:len(batch.marks)-1], w.unplaced[:len(w.unplaced)-1]
		}
		return err
	}
	if indexed {
		w.sinceIndexed = 0
	}
	w.sinceIndexed++
	w.started, w.bytes, w.keptBytes = true, w.keptBytes, w.bytes
	w.keys.in.Reset(w.keptBytes)
	w.keys.Decode(&w.keys.in, &w.previous)
	return w.index.err
}

func (w *MapWriter[K, V]) text(key *K) []byte {
	if raw, ok := any(key).(*Raw); ok {
		text, _ := writable.ForClass(w.keys.class).AppendText(nil, *raw) // It has just been compared, so it decodes.
		return text
	}
	return w.keys.AppendText(nil, key)
}

// place indexes the oldest unplaced key, now that its record has been written.
func (w *MapWriter[K, V]) place(offset int64) {
	_ = w.index.AppendRaw(w.unplaced[0], writable.AppendLong(nil, offset)) // The index keeps the error.
	w.unplaced = w.unplaced[1:]
}

// Close flushes both files, and does not close their destinations.
func (w *MapWriter[K, V]) Close() error { return errors.Join(w.data.Close(), w.index.Close()) }
