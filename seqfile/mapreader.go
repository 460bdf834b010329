package seqfile

import (
	"errors"
	"io"
	"iter"
	"sort"
)

// A MapReader looks up keys in a MapFile. It keeps the index in memory, and is
// not safe for concurrent use.
type MapReader[K, V any] struct {
	data    *Reader
	keys    *column[K]
	values  *column[V]
	compare func(a, b *K) (int, error)

	indexKeys []K
	offsets   []int64

	wanted, key K
	value       V
}

// NewMapReader opens a MapFile from its two files, [MapDataName] and
// [MapIndexName]. It reads all of index.
func NewMapReader[K, V any](data io.ReadSeeker, index io.Reader, options ReaderOptions) (*MapReader[K, V], error) {
	r, err := NewReader(data, options)
	if err != nil {
		return nil, err
	}
	m := &MapReader[K, V]{data: r}
	if m.keys, m.values, err = newColumns[K, V](r.header.KeyClass, r.header.ValueClass); err == nil {
		m.compare, err = keyOrder(m.keys)
	}
	if err != nil {
		return nil, &Error{Name: r.name, Err: err}
	}
	options.Borrow = false
	if options.Name != "" {
		options.Name += " (its index)"
	}
	if err := m.readIndex(index, options); err != nil {
		return nil, err
	}
	return m, nil
}

func (m *MapReader[K, V]) readIndex(index io.Reader, options ReaderOptions) error {
	r, err := NewReader(index, options)
	if err != nil {
		return err
	}
	if r.header.KeyClass != m.data.header.KeyClass {
		r.fail(corruptf("the index has keys of %s, and the data of %s", r.header.KeyClass, m.data.header.KeyClass))
		return r.Err()
	}
	for key, offset := range Records[K, int64](r) {
		n := len(m.offsets)
		if n > 0 && offset == m.offsets[n-1] {
			continue // Old versions indexed one block many times.
		}
		m.indexKeys, m.offsets = append(m.indexKeys, key), append(m.offsets, offset)
		order, err := m.compare(&m.indexKeys[max(n-1, 0)], &m.indexKeys[n])
		if order > 0 {
			err = errors.New("the index is out of order, so the file was sorted by another comparator")
		}
		if err != nil {
			r.fail(err)
		}
	}
	return r.Err()
}

// Header describes the data file.
func (m *MapReader[K, V]) Header() Header { return m.data.header }

// Get returns the value of the first record that has the key.
func (m *MapReader[K, V]) Get(key K) (value V, found bool, err error) {
	if order, ok := m.seek(key); ok && order == 0 && m.decode() {
		return m.value, true, nil
	}
	return value, false, m.Err()
}

// All yields every record, in order. Check [MapReader.Err] after the loop.
func (m *MapReader[K, V]) All() iter.Seq2[K, V] {
	return func(yield func(K, V) bool) {
		if m.data.SeekTo(m.data.headerEnd) == nil {
			m.data.streak = sequential
			m.rest(yield)
		}
	}
}

// From yields the records whose keys do not sort before key. Check [MapReader.Err] after the loop.
func (m *MapReader[K, V]) From(key K) iter.Seq2[K, V] {
	return func(yield func(K, V) bool) {
		if _, ok := m.seek(key); ok && (!m.decode() || yield(m.key, m.value)) {
			m.rest(yield)
		}
	}
}

func (m *MapReader[K, V]) rest(yield func(K, V) bool) {
	Records[K, V](m.data)(yield)
	m.checkEnd()
}

// checkEnd turns a clean end into a cut, if the index promises a record there or later.
func (m *MapReader[K, V]) checkEnd() {
	n := len(m.offsets)
	if ended := m.data.failure != nil && m.Err() == nil; ended && n > 0 && m.data.offset <= m.offsets[n-1] && m.data.recovery == nil {
		m.data.fail(errCut)
	}
}

// Err returns the error that stopped the last iteration, if any.
func (m *MapReader[K, V]) Err() error { return m.data.Err() }

func (m *MapReader[K, V]) decode() bool {
	m.keys.in.Borrow, m.values.in.Borrow = m.data.borrow, m.data.borrow
	return m.keys.read(m.data, m.data.key, &m.key) && m.values.read(m.data, m.data.value, &m.value)
}

// seek moves to the first record whose key does not sort before key, and compares the two.
func (m *MapReader[K, V]) seek(key K) (order int, ok bool) {
	m.wanted = key
	// Records with an equal key may lie before an equal index entry, so start from a smaller one.
	smaller := sort.Search(len(m.offsets), func(i int) bool {
		order, _ := m.compare(&m.indexKeys[i], &m.wanted) // The scan reports a key that cannot be compared.
		return order >= 0
	})
	offset := m.data.headerEnd
	if smaller > 0 {
		offset = m.offsets[smaller-1]
	}
	if m.data.SeekTo(offset) != nil {
		return 0, false
	}
	m.keys.in.Borrow = true
	for m.data.Next() {
		if !m.keys.read(m.data, m.data.key, &m.key) {
			continue
		}
		order, err := m.compare(&m.key, &m.wanted)
		if err != nil {
			m.data.fail(err)
		} else if order >= 0 {
			return order, true
		}
	}
	m.checkEnd()
	return 0, false
}
