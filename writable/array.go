package writable

import (
	"reflect"
	"unsafe"
)

// Array is ArrayWritable: an int count, then the elements. Any other slice,
// except one of bytes, is stored the same way.
//
// Java can read it only as a subclass that names the element class, so a type
// that goes into a file for Java needs a JavaClass method.
type Array[T any] []T

// Primitive lists Java's primitive types: int8 is byte, and uint16 is char.
type Primitive interface {
	bool | int8 | uint16 | int16 | int32 | int64 | float32 | float64
}

// ArrayPrimitive is ArrayPrimitiveWritable: the name of the element type, an
// int count, then the elements.
type ArrayPrimitive[T Primitive] []T

func (b *builder) arrayOps(t reflect.Type) (ops, error) {
	element, err := b.build(t.Elem())
	if err != nil {
		return ops{}, err
	}
	o := sliceOps(t, element)
	o.class = ioPackage + "ArrayWritable"
	if element.class != "" {
		list := o.text
		o.text = func(dst []byte, p unsafe.Pointer) []byte {
			dst = append(append(dst, "ArrayWritable [valueClass=class "...), element.class...)
			return append(list(append(dst, ", values="...), p), ']')
		}
	}
	return o, nil
}

// sliceOps returns the operations of a counted list. Java's arrays hash by
// identity; these hash and print as java.util.Arrays has them.
func sliceOps(t reflect.Type, element ops) ops {
	type header struct {
		data     unsafe.Pointer
		len, cap int
	}
	size := int(t.Elem().Size())
	length := func(p unsafe.Pointer) int { return (*header)(p).len }
	at := func(p unsafe.Pointer, i int) unsafe.Pointer { return unsafe.Add((*header)(p).data, i*size) }
	pointer, _ := bind[any](t)
	return ops{
		append: func(dst []byte, p unsafe.Pointer) []byte {
			dst = AppendInt(dst, javaLength(length(p)))
			for i := range length(p) {
				dst = element.append(dst, at(p, i))
			}
			return dst
		},
		decode: func(in *DataInput, p unsafe.Pointer) {
			n := in.readCount(min(size, 1))
			slice := reflect.ValueOf(pointer.to(p)).Elem()
			slice.SetZero()
			slice.Grow(n)
			slice.SetLen(n)
			for i := 0; i < n && in.err == nil; i++ {
				element.decode(in, at(p, i))
			}
		},
		hash: func(p unsafe.Pointer) int32 {
			h := int32(1)
			for i := range length(p) {
				h = 31*h + element.hash(at(p, i))
			}
			return h
		},
		text: func(dst []byte, p unsafe.Pointer) []byte {
			dst = append(dst, '[')
			for i := range length(p) {
				if i > 0 {
					dst = append(dst, ", "...)
				}
				dst = element.text(dst, at(p, i))
			}
			return append(dst, ']')
		},
	}
}

// primitives gives the Java name of each Primitive.
var primitives = map[reflect.Type]string{
	reflect.TypeFor[bool](): "boolean", reflect.TypeFor[int8](): "byte",
	reflect.TypeFor[uint16](): "char", reflect.TypeFor[int16](): "short",
	reflect.TypeFor[int32](): "int", reflect.TypeFor[int64](): "long",
	reflect.TypeFor[float32](): "float", reflect.TypeFor[float64](): "double",
}

func primitiveListOps(t reflect.Type) ops {
	element := charOps()
	if t.Kind() != reflect.Uint16 {
		element, _ = new(builder).build(t) // Every other Primitive has a Writable.
	}
	return sliceOps(reflect.SliceOf(t), element)
}

func (ArrayPrimitive[T]) buildOps(*builder) (ops, error) { //nolint:unparam // It implements container.
	name, list := primitives[reflect.TypeFor[T]()], primitiveListOps(reflect.TypeFor[T]())
	o := list
	o.class = ioPackage + "ArrayPrimitiveWritable"
	o.append = func(dst []byte, p unsafe.Pointer) []byte { return list.append(AppendUTF(dst, name), p) }
	o.decode = func(in *DataInput, p unsafe.Pointer) {
		if got := in.Next(int(in.ReadShort())); string(got) != name {
			in.failf("the array holds %q, not %q", got, name)
		}
		list.decode(in, p)
	}
	return o, nil
}

// charOps is for Java's char, which occurs only in an ArrayPrimitive.
func charOps() ops {
	o := shortOps()
	o.hash = func(p unsafe.Pointer) int32 { return int32(*(*uint16)(p)) }
	o.text = func(dst []byte, p unsafe.Pointer) []byte { return append(dst, string(rune(*(*uint16)(p)))...) }
	return o
}
