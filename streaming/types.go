package streaming

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/gohadoop/gohadoop/internal/shuffle"
	"github.com/gohadoop/gohadoop/writable"
)

// recordTypes is how map output crosses the shuffle. In natural order a key
// travels in a form whose bytes sort as it does, so that the shuffle never
// decodes it.
type recordTypes[K, V any] struct {
	keys   *writable.Codec[K]
	values *writable.Codec[V]
	// compare is nil if the bytes of encoded keys give the order.
	compare func(a, b K) int
	// keysAreImmutable lets records with the same key share one decoded copy.
	keysAreImmutable bool
}

func newRecordTypes[K, V any](compare func(a, b K) int) (t *recordTypes[K, V], err error) {
	t = &recordTypes[K, V]{compare: compare}
	if t.keys, t.values, err = recordCodecs[K, V]("map output"); err != nil {
		return nil, err
	}
	if compare == nil && !t.keys.Comparable() {
		return nil, fmt.Errorf("map output key: %v has no order: give it a CompareTo method, or set the plan's Compare", reflect.TypeFor[K]())
	}
	t.keysAreImmutable = madeOf(reflect.TypeFor[K](), reflect.String)
	return t, nil
}

// recordCodecs names the records' role in its error.
func recordCodecs[K, V any](role string) (keys *writable.Codec[K], values *writable.Codec[V], err error) {
	if keys, err = writable.For[K](); err != nil {
		return nil, nil, fmt.Errorf("%s key: %w", role, err)
	}
	if values, err = writable.For[V](); err != nil {
		return nil, nil, fmt.Errorf("%s value: %w", role, err)
	}
	return keys, values, nil
}

// madeOf reports whether a type holds only numbers, booleans and the given kinds.
func madeOf(t reflect.Type, kinds ...reflect.Kind) bool {
	switch kind := t.Kind(); kind {
	case reflect.Array:
		return madeOf(t.Elem(), kinds...)
	case reflect.Struct:
		for field := range t.Fields() {
			if !madeOf(field.Type, kinds...) {
				return false
			}
		}
		return true
	default:
		return kind <= reflect.Complex128 || slices.Contains(kinds, kind)
	}
}

func (t *recordTypes[K, V]) sortsAsBytes() bool { return t.compare == nil && t.keys.Orderable() }

func (t *recordTypes[K, V]) appendKey(dst []byte, key *K) []byte {
	if t.keys.Orderable() {
		return t.keys.AppendOrdered(dst, key)
	}
	return t.keys.Append(dst, key)
}

func (t *recordTypes[K, V]) decodeKey(in *writable.DataInput, key *K) {
	if t.keys.Orderable() {
		t.keys.DecodeOrdered(in, key)
	} else {
		t.keys.Decode(in, key)
	}
}

func (t *recordTypes[K, V]) compareKeys(a, b *K) int {
	if t.compare != nil {
		return t.compare(*a, *b)
	}
	return t.keys.Compare(a, b)
}

// equalKeys returns the default grouping, for one goroutine: keys that compare equal.
func (t *recordTypes[K, V]) equalKeys() func(a, b K) bool {
	if t.sortsAsBytes() {
		return nil
	}
	pair := new([2]K)
	return func(a, b K) bool {
		*pair = [2]K{a, b}
		return t.compareKeys(&pair[0], &pair[1]) == 0
	}
}

// describe quotes the start of a key, for a message.
func (t *recordTypes[K, V]) describe(key K) string {
	return fmt.Sprintf("%.200q", t.keys.AppendText(nil, &key))
}

func (t *recordTypes[K, V]) order() shuffle.Order {
	if t.sortsAsBytes() {
		return shuffle.Order{}
	}
	return shuffle.Order{
		NewComparator: func() shuffle.Comparator {
			return &comparator[K, V]{types: t, input: writable.DataInput{Borrow: true}}
		},
		SlotSize: int(reflect.TypeFor[K]().Size()),
	}
}

// A comparator holds decoded keys, which borrow the shuffle's memory.
type comparator[K, V any] struct {
	types *recordTypes[K, V]
	input writable.DataInput
	slots []K
}

func (c *comparator[K, V]) Reset(n int) { c.slots = slices.Grow(c.slots[:0], n)[:n] }

func (c *comparator[K, V]) Load(slot int, key []byte) {
	c.input.Reset(key)
	c.types.decodeKey(&c.input, &c.slots[slot])
}

func (c *comparator[K, V]) Compare(i, j int) int {
	if compare := c.types.compare; compare != nil {
		return compare(c.slots[i], c.slots[j])
	}
	return c.types.keys.Compare(&c.slots[i], &c.slots[j])
}
