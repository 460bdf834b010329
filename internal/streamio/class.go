// Package streamio is how records travel to and from the executables of Hadoop
// Streaming.
//
// Their classes are known only at run time, so a key or a value is a string and a
// [Class] says what that holds: the bare bytes of a Text, a BytesWritable or a
// TypedBytesWritable, or the serialized form of anything else.
package streamio

import (
	"fmt"
	"unsafe"

	"github.com/gohadoop/gohadoop/internal/typedbytes"
	"github.com/gohadoop/gohadoop/writable"
)

// A Class is the full name of a Java class.
type Class string

// The classes that executables write, and that of a line's offset.
const (
	Text       Class = ioPackage + "Text"
	Bytes      Class = ioPackage + "BytesWritable"
	Null       Class = ioPackage + "NullWritable"
	Long       Class = ioPackage + "LongWritable"
	TypedBytes Class = "org.apache.hadoop.typedbytes.TypedBytesWritable"

	ioPackage = "org.apache.hadoop.io."
)

// Classes are those of a record.
type Classes struct{ Key, Value Class }

// Texts are the classes of a line that has been cut in two.
var Texts = Classes{Text, Text}

func (c Classes) String() string { return fmt.Sprintf("%s keys and %s values", c.Key, c.Value) }

// An Encoder appends a key or a value in some form. It is for one goroutine.
type Encoder func(dst []byte, s string) ([]byte, error)

func appendAsItIs(dst []byte, s string) ([]byte, error) { return append(dst, s...), nil }

// view returns bytes that must not be changed.
func view(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// asString views bytes that do not change while the string is in use.
func asString(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// IsBare reports whether a value of the class sorts and hashes as its string does.
func (c Class) IsBare() bool { return c == Text || c == Bytes || c == TypedBytes }

// Unwrap returns the string for a serialized value, and shares its memory.
func (c Class) Unwrap(serialized []byte) (string, error) {
	if !c.IsBare() {
		return asString(serialized), nil
	}
	in := writable.DataInput{Borrow: true}
	in.Reset(serialized)
	var s string
	if c == Text {
		s = in.ReadText()
	} else {
		s = asString(in.ReadBytes())
	}
	return s, in.Finish()
}

// Serialize is the reverse of Unwrap.
func (c Class) Serialize(dst []byte, s string) []byte {
	switch {
	case c == Text:
		return writable.AppendText(dst, s)
	case c.IsBare():
		return writable.AppendBytes(dst, view(s))
	}
	return append(dst, s...)
}

// ToString returns an encoder of Java's toString.
func (c Class) ToString() Encoder {
	switch c {
	case Text:
		return appendAsItIs
	case TypedBytes:
		return func(dst []byte, s string) ([]byte, error) { return typedbytes.AppendText(dst, view(s)) }
	}
	class := writable.ForClass(string(c))
	if !class.Known() {
		return func(dst []byte, _ string) ([]byte, error) {
			return dst, fmt.Errorf("only Java can print the class %s: read its bytes with -io rawbytes", c)
		}
	}
	var serialized []byte
	return func(dst []byte, s string) ([]byte, error) {
		serialized = c.Serialize(serialized[:0], s)
		return class.AppendText(dst, serialized)
	}
}

// A KeyOrder sorts and hashes keys of a class that is not bare. It is for one goroutine.
type KeyOrder struct {
	SortKey Encoder
	Hash    func(key string) int32
}

var keyOrders = map[Class]func() KeyOrder{
	Null:                          keyOrder[writable.Null],
	Long:                          keyOrder[int64],
	ioPackage + "IntWritable":     keyOrder[int32],
	ioPackage + "ShortWritable":   keyOrder[int16],
	ioPackage + "ByteWritable":    keyOrder[int8],
	ioPackage + "BooleanWritable": keyOrder[bool],
	ioPackage + "VIntWritable":    keyOrder[writable.VInt],
	ioPackage + "VLongWritable":   keyOrder[writable.VLong],
	ioPackage + "FloatWritable":   keyOrder[float32],
	ioPackage + "DoubleWritable":  keyOrder[float64],
	ioPackage + "MD5Hash":         keyOrder[writable.MD5Hash],
}

// NewKeyOrder returns what makes the order of a class that is not bare.
func (c Class) NewKeyOrder() (func() KeyOrder, error) {
	if keyOrders[c] == nil {
		return nil, fmt.Errorf("only Java can sort keys of the class %s", c)
	}
	return keyOrders[c], nil
}

func keyOrder[T any]() KeyOrder {
	codec, _ := writable.For[T]()
	key := new(T)
	return KeyOrder{
		SortKey: func(dst []byte, s string) ([]byte, error) {
			err := codec.Unmarshal(view(s), key)
			return codec.AppendOrdered(dst, key), err
		},
		Hash: func(s string) int32 {
			_ = codec.Unmarshal(view(s), key) // SortKey has reported any fault.
			return codec.Hash(key)
		},
	}
}
