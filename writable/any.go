package writable

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"unsafe"
)

// Any is a serialized value together with its class. It is the key or value of
// a [Map] or [SortedMap] that mixes classes. Nothing marks where such a value
// ends, so only the classes that [ForClass] knows can be read back.
type Any struct {
	class, data string
}

// ErrUnknownClass is wrapped by the error for a map that holds a class that cannot be read.
var ErrUnknownClass = errors.New("unknown class")

// AnyOf serializes v.
func AnyOf[T any](v T) (Any, error) {
	c, err := For[T]()
	if err != nil {
		return Any{}, err
	}
	if c.class == "" {
		return Any{}, fmt.Errorf("writable: %v needs a JavaClass method", reflect.TypeFor[T]())
	}
	data, err := c.Marshal(nil, &v)
	return Any{c.class, asString(data)}, err
}

// As decodes a, whose class must be T's.
func As[T any](a Any) (v T, err error) {
	c, err := For[T]()
	if err != nil {
		return v, err
	}
	if c.class != a.class {
		return v, fmt.Errorf("writable: the value is a %s, which %v does not stand for", a.class, reflect.TypeFor[T]())
	}
	err = c.Unmarshal(a.view(), &v)
	return v, err
}

// Class returns the name of the value's Java class.
func (a Any) Class() string { return a.class }

// Bytes returns a copy of the serialized value.
func (a Any) Bytes() []byte { return []byte(a.data) }

// String returns Java's toString of the value.
func (a Any) String() string { return string(a.appendText(nil)) }

// view returns the serialized value, which must not be changed.
func (a Any) view() []byte { return unsafe.Slice(unsafe.StringData(a.data), len(a.data)) }

func (a Any) appendText(dst []byte) []byte {
	text, err := ForClass(a.class).AppendText(dst, a.view())
	if err != nil {
		return appendSpacedHex(dst, a.view())
	}
	return text
}

func (a *Any) read(in *DataInput, class string) {
	c := ForClass(class)
	if !c.Known() {
		in.failf("a map holds the %w %s", ErrUnknownClass, class)
		return
	}
	start, borrow := in.pos, in.Borrow
	in.Borrow = true
	c.ops.decode(in, c.first)
	in.Borrow = borrow
	*a = Any{class, asString(in.own(in.data[start:in.pos]))}
}

func anyOps() ops {
	return ops{
		append: func(dst []byte, p unsafe.Pointer) []byte {
			if (*Any)(p).class == "" {
				cannotEncode("a map holds a zero Any")
			}
			return append(dst, (*Any)(p).data...)
		},
		text: func(dst []byte, p unsafe.Pointer) []byte { return (*Any)(p).appendText(dst) },
		hash: func(p unsafe.Pointer) int32 {
			c := ForClass((*Any)(p).class)
			_ = c.load(c.first, (*Any)(p).view()) // Hashing cannot fail, and a partial value hashes consistently.
			return c.ops.hash(c.first)
		},
		compare: func(p, q unsafe.Pointer) int {
			a, b := (*Any)(p), (*Any)(q)
			if a.class == b.class {
				if order, err := ForClass(a.class).Compare(a.view(), b.view()); err == nil {
					return order
				}
			}
			return cmp.Or(cmp.Compare(a.class, b.class), cmp.Compare(a.data, b.data))
		},
	}
}
