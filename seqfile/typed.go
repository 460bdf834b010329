package seqfile

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"reflect"

	"github.com/gohadoop/gohadoop/writable"
)

// Raw stands for a key or value of any class. It holds the serialized bytes.
type Raw []byte

// Write implements [writable.Writable].
func (r *Raw) Write(out *writable.DataOutput) { out.WriteRaw(*r) }

// ReadFields implements [writable.Writable].
func (r *Raw) ReadFields(in *writable.DataInput) { *r = in.ReadRaw(in.Len()) }

// A column is the key or the value of a file, as the Go type T.
type column[T any] struct {
	*writable.Codec[T]
	role  string
	class string
	in    writable.DataInput
}

// newColumn checks T against a class. A type with no class of its own stands for any.
func newColumn[T any](role, class string) (*column[T], error) {
	c, err := writable.For[T]()
	if err != nil {
		return nil, err
	}
	switch {
	case class == "":
		class = c.Class()
	case c.Class() == "" || c.Class() == class:
	case c.Class() == "org.apache.hadoop.io.ArrayWritable" && !writable.ForClass(class).Known():
		// Java reads arrays only through subclasses.
	default:
		return nil, fmt.Errorf("the %s class is %s, but %v stands for %s", role, class, reflect.TypeFor[T](), c.Class())
	}
	return &column[T]{Codec: c, role: role, class: class}, nil
}

func newColumns[K, V any](keyClass, valueClass string) (*column[K], *column[V], error) {
	keys, keyErr := newColumn[K]("key", keyClass)
	values, valueErr := newColumn[V]("value", valueClass)
	return keys, values, errors.Join(keyErr, valueErr)
}

// read decodes data into *v, and has r reject the record if it cannot.
func (c *column[T]) read(r *Reader, data []byte, v *T) bool {
	c.in.Reset(data)
	c.Decode(&c.in, v)
	return c.in.Finish() == nil || c.reject(r)
}

func (c *column[T]) reject(r *Reader) bool {
	r.Reject(fmt.Errorf("%s: %w", c.role, c.in.Err()))
	return false
}

// Records yields the rest of r's records, decoded. Check [Reader.Err] after the
// loop; it also reports classes that K and V do not stand for. A struct with no
// JavaClass method is taken to match. What is yielded stays valid for ever,
// unless [ReaderOptions.Borrow] is set.
func Records[K, V any](r *Reader) iter.Seq2[K, V] {
	return func(yield func(K, V) bool) {
		keys, values, err := newColumns[K, V](r.header.KeyClass, r.header.ValueClass)
		if err != nil {
			r.fail(err)
			return
		}
		keys.in.Borrow, values.in.Borrow = r.borrow, r.borrow
		var key K
		var value V
		for r.Next() {
			if keys.read(r, r.key, &key) && values.read(r, r.value, &value) && !yield(key, value) {
				return
			}
		}
	}
}

// Text yields the rest of the records as Java's toString has them, whatever
// their classes; see [writable.ForClass]. The slices are valid until the next
// record. Check [Reader.Err] after the loop.
func (r *Reader) Text() iter.Seq2[[]byte, []byte] {
	return func(yield func(key, value []byte) bool) {
		keys, values := writable.ForClass(r.header.KeyClass), writable.ForClass(r.header.ValueClass)
		var key, value []byte
		var err error
		for r.Next() {
			if key, err = keys.AppendText(key[:0], r.key); err != nil {
				r.Reject(fmt.Errorf("key: %w", err))
			} else if value, err = values.AppendText(value[:0], r.value); err != nil {
				r.Reject(fmt.Errorf("value: %w", err))
			} else if !yield(key, value) {
				return
			}
		}
	}
}

// A TypedWriter is a [Writer] that serializes its records.
type TypedWriter[K, V any] struct {
	*Writer
	keys   *writable.Codec[K]
	values *writable.Codec[V]
	// The codecs take pointers, which would move Append's arguments to the heap.
	key   K
	value V
}

// NewTypedWriter is like [NewWriter]. The classes in options are needed only for types that have none.
func NewTypedWriter[K, V any](w io.Writer, options WriterOptions) (*TypedWriter[K, V], error) {
	keys, values, err := newColumns[K, V](options.KeyClass, options.ValueClass)
	if err != nil {
		return nil, fmt.Errorf("seqfile: %w", err)
	}
	options.KeyClass, options.ValueClass = keys.class, values.class
	raw, err := NewWriter(w, options)
	if err != nil {
		return nil, err
	}
	return &TypedWriter[K, V]{Writer: raw, keys: keys.Codec, values: values.Codec}, nil
}

// Append adds a record. One that cannot be serialized gives a
// [*writable.EncodeError], and leaves the file as it was.
func (w *TypedWriter[K, V]) Append(key K, value V) (err error) {
	if w.err != nil {
		return w.err
	}
	w.key, w.value = key, value
	keys, values, start := w.openRecord()
	serialized := false
	defer func() { // Codec.Marshal would cost two of these.
		if !serialized {
			err = w.cancelAfterPanic(recover())
		}
	}()
	*keys = w.keys.Append(*keys, &w.key)
	keyLength, valueStart := len(*keys)-start, len(*values)
	*values = w.values.Append(*values, &w.value)
	serialized = true
	return w.closeRecord(keyLength, len(*values)-valueStart)
}

func (w *Writer) cancelAfterPanic(cause any) error {
	w.cancelRecord()
	err, ok := cause.(*writable.EncodeError)
	if !ok && cause != nil {
		panic(cause)
	}
	return err
}
