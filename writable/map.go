package writable

import (
	"bytes"
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"unsafe"
)

// Map is MapWritable. K and V need Java class names. Use [Any] for either if it
// is of mixed classes. Equal maps give equal bytes.
type Map[K comparable, V any] map[K]V

// SortedMap is SortedMapWritable: a [Map] that is stored in the order of its keys.
type SortedMap[K comparable, V any] map[K]V

func (Map[K, V]) buildOps(b *builder) (ops, error)       { return goMapOps[K, V](b, false) }
func (SortedMap[K, V]) buildOps(b *builder) (ops, error) { return goMapOps[K, V](b, true) }

func goMapOps[K comparable, V any](b *builder, sorted bool) (ops, error) {
	key, err := b.mapElement(reflect.TypeFor[K]())
	if err != nil {
		return ops{}, err
	}
	value, err := b.mapElement(reflect.TypeFor[V]())
	if err != nil {
		return ops{}, err
	}
	if sorted && key.compare == nil {
		return ops{}, fmt.Errorf("%v has no order, so it cannot be the key of a SortedMap", reflect.TypeFor[K]())
	}
	f := mapFormat[K, V]{key, value, sorted}
	entries := func(p unsafe.Pointer) []entry[K, V] { return orderedEntries(f, *(*map[K]V)(p)) }
	return ops{
		class:  f.class(),
		append: func(dst []byte, p unsafe.Pointer) []byte { return f.append(dst, entries(p)) },
		hash:   func(p unsafe.Pointer) int32 { return f.hash(entries(p)) },
		text:   func(dst []byte, p unsafe.Pointer) []byte { return f.text(dst, entries(p)) },
		decode: func(in *DataInput, p unsafe.Pointer) {
			read := f.read(in)
			m := make(map[K]V, len(read))
			for _, e := range read {
				m[e.key] = e.value
			}
			*(*map[K]V)(p) = m
		},
	}, nil
}

func (b *builder) mapElement(t reflect.Type) (ops, error) {
	if t == reflect.TypeFor[Any]() {
		return anyOps(), nil
	}
	o, err := b.build(t)
	if err == nil && o.class == "" {
		err = fmt.Errorf("%v needs a JavaClass method to be in a map", t)
	}
	return o, err
}

// orderedEntries lists m as Java would iterate over it. Where Java's order
// depends on the order of insertion, this one depends on the keys.
func orderedEntries[K comparable, V any](f mapFormat[K, V], m map[K]V) []entry[K, V] {
	entries := make([]entry[K, V], 0, len(m))
	for k, v := range m {
		entries = append(entries, entry[K, V]{k, v})
	}
	compare := f.key.compare
	if compare == nil {
		compare = func(a, b unsafe.Pointer) int { return bytes.Compare(f.key.append(nil, a), f.key.append(nil, b)) }
	}
	var keys [2]K
	slices.SortFunc(entries, func(a, b entry[K, V]) int {
		keys = [2]K{a.key, b.key}
		return compare(unsafe.Pointer(&keys[0]), unsafe.Pointer(&keys[1]))
	})
	if !f.sorted {
		f.sortByBucket(entries, bucketsFor(len(entries)))
	}
	return entries
}

// bucketsFor returns the size of the table of a java.util.HashMap that has held n entries.
func bucketsFor(n int) uint32 {
	buckets := uint32(16)
	for n > int(buckets/4*3) {
		buckets *= 2
	}
	return buckets
}

func (f mapFormat[K, V]) sortByBucket(entries []entry[K, V], buckets uint32) {
	var key K
	bucket := func(k K) uint32 {
		key = k
		h := uint32(f.key.hash(unsafe.Pointer(&key)))
		return (h ^ h>>16) % buckets
	}
	slices.SortStableFunc(entries, func(a, b entry[K, V]) int { return cmp.Compare(bucket(a.key), bucket(b.key)) })
}

// A storedMap is a map of any classes, in the order in which it was stored.
type storedMap struct {
	entries []entry[Any, Any]
	// Hadoop's tools read each record into one MapWritable, whose table never
	// shrinks. So the order in which it prints depends on the largest so far.
	buckets uint32
}

func storedMapOps(sorted bool) ops {
	f := mapFormat[Any, Any]{anyOps(), anyOps(), sorted}
	return ops{
		class: f.class(),
		hash:  func(p unsafe.Pointer) int32 { return f.hash((*storedMap)(p).entries) },
		decode: func(in *DataInput, p unsafe.Pointer) {
			m := (*storedMap)(p)
			m.entries = f.read(in)
			m.buckets = max(m.buckets, bucketsFor(len(m.entries)))
		},
		text: func(dst []byte, p unsafe.Pointer) []byte {
			m := (*storedMap)(p)
			if !sorted {
				f.sortByBucket(m.entries, m.buckets)
			}
			return f.text(dst, m.entries)
		},
	}
}
