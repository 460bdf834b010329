package writable

import (
	"fmt"
	"reflect"
	"sync"
	"unsafe"
)

// A Codec serializes, hashes, orders and prints values of type T as Hadoop
// does. It is safe for concurrent use. Its methods take pointers, so a caller
// that reuses one value never allocates.
type Codec[T any] struct {
	ops
}

// ops holds the operations of one type, on pointers to its values.
type ops struct {
	class   string
	append  func(dst []byte, p unsafe.Pointer) []byte
	decode  func(in *DataInput, p unsafe.Pointer)
	hash    func(p unsafe.Pointer) int32
	text    func(dst []byte, p unsafe.Pointer) []byte
	compare func(a, b unsafe.Pointer) int // nil if the type has no order

	// The order-preserving encodings; zero if the type has none.
	inner ordering // says where it ends, so that more may follow
	last  ordering // runs to the end of the key
}

var codecs sync.Map // reflect.Type to *Codec[T]

// For returns the codec of T, building it on first use.
func For[T any]() (*Codec[T], error) {
	t := reflect.TypeFor[T]()
	if c, ok := codecs.Load(t); ok {
		return c.(*Codec[T]), nil
	}
	o, err := new(builder).build(t)
	if err != nil {
		return nil, fmt.Errorf("writable: cannot use %v: %w", t, err)
	}
	if _, ok := any((*T)(nil)).(comparer[T]); ok {
		o.compare = func(a, b unsafe.Pointer) int { return any((*T)(a)).(comparer[T]).CompareTo(*(*T)(b)) }
	}
	c, _ := codecs.LoadOrStore(t, &Codec[T]{o})
	return c.(*Codec[T]), nil
}

// Class returns the name of T's Java class. It is empty for a struct or
// hand-written Writable that has no JavaClass method.
func (c *Codec[T]) Class() string { return c.class }

// Append appends Hadoop's serialization of *v. It panics with an
// [*EncodeError] if the format cannot hold the value.
func (c *Codec[T]) Append(dst []byte, v *T) []byte { return c.append(dst, unsafe.Pointer(v)) }

// Marshal is Append, but returns an [*EncodeError], and dst unchanged, where Append panics.
func (c *Codec[T]) Marshal(dst []byte, v *T) (out []byte, err error) {
	defer func() {
		if out == nil {
			out, err = dst, asEncodeError(recover())
		}
	}()
	return c.Append(dst, v), nil
}

// asEncodeError takes the result of recover, and passes on any other panic.
func asEncodeError(recovered any) error {
	switch r := recovered.(type) {
	case nil:
		return nil
	case *EncodeError:
		return r
	default:
		panic(r)
	}
}

// Decode reads one value into *v, which then shares nothing with its earlier
// content. An error is latched in in.
func (c *Codec[T]) Decode(in *DataInput, v *T) { c.decode(in, unsafe.Pointer(v)) }

// Unmarshal decodes data, which must hold exactly one value, into *v.
func (c *Codec[T]) Unmarshal(data []byte, v *T) error {
	in := DataInput{data: data}
	c.Decode(&in, v)
	return in.Finish()
}

// Write writes *v as a field of a hand-written [Writable].
func (c *Codec[T]) Write(out *DataOutput, v *T) { out.buf = c.Append(out.buf, v) }

// Hash returns Java's hashCode of *v.
func (c *Codec[T]) Hash(v *T) int32 { return c.hash(unsafe.Pointer(v)) }

// AppendText appends Java's toString of *v. A string's bytes go out untouched,
// valid UTF-8 or not.
func (c *Codec[T]) AppendText(dst []byte, v *T) []byte { return c.text(dst, unsafe.Pointer(v)) }

// Comparable reports whether T has an order. Arrays, maps and hand-written
// Writables have none, unless they have a CompareTo method.
func (c *Codec[T]) Comparable() bool { return c.compare != nil }

// Compare returns a negative number, zero or a positive number as *a sorts
// before, with or after *b in Java. T must be [Codec.Comparable].
func (c *Codec[T]) Compare(a, b *T) int { return c.compare(unsafe.Pointer(a), unsafe.Pointer(b)) }

// Orderable reports whether T has the encoding of [Codec.AppendOrdered]. It has
// if it is Comparable, and no part of it is a [UTF8] or has a CompareTo method.
func (c *Codec[T]) Orderable() bool { return c.last.append != nil }

// AppendOrdered appends a sort key: bytes.Compare of two keys agrees with
// Compare of their values. It is for data in flight, and is not a stored
// format. T must be [Codec.Orderable].
func (c *Codec[T]) AppendOrdered(dst []byte, v *T) []byte {
	return c.last.append(dst, unsafe.Pointer(v))
}

// DecodeOrdered reads the sort key that makes up the rest of in.
func (c *Codec[T]) DecodeOrdered(in *DataInput, v *T) {
	c.last.decode(in, unsafe.Pointer(v), ascending)
}
