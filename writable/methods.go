package writable

import (
	"fmt"
	"reflect"
	"sync"
	"unsafe"
)

// Writable is implemented, on the pointer, by a type that lays out its own
// bytes. ReadFields is always called on a zero value.
//
// Unless the type has the optional methods of the package comment, it hashes
// and prints as a BytesWritable of its serialized bytes, and has no order.
type Writable interface {
	Write(*DataOutput)
	ReadFields(*DataInput)
}

type (
	comparer[T any] interface{ CompareTo(T) int }
	hasher          interface{ HashCode() int32 }
	classNamer      interface{ JavaClass() string }
)

// A binding turns a pointer to a value of one type into the interface I, with
// no reflection: it keeps the method table, and fills in the pointer.
type binding[I any] struct {
	methods unsafe.Pointer
}

func bind[I any](t reflect.Type) (binding[I], bool) {
	i, ok := reflect.TypeAssert[I](reflect.New(t))
	return binding[I]{(*[2]unsafe.Pointer)(unsafe.Pointer(&i))[0]}, ok
}

func (b binding[I]) to(p unsafe.Pointer) I {
	words := [2]unsafe.Pointer{b.methods, p}
	return *(*I)(unsafe.Pointer(&words))
}

func isHandWritten(t reflect.Type) bool {
	_, writes := reflect.TypeAssert[interface{ Write(*DataOutput) }](reflect.New(t))
	_, reads := reflect.TypeAssert[interface{ ReadFields(*DataInput) }](reflect.New(t))
	return writes || reads
}

// outputs lends DataOutputs, which escape to the heap through Write.
var outputs = sync.Pool{New: func() any { return new(DataOutput) }}

func handWrittenOps(t reflect.Type) (ops, error) {
	w, ok := bind[Writable](t)
	if !ok {
		return ops{}, fmt.Errorf("%v needs both Write(*writable.DataOutput) and ReadFields(*writable.DataInput)", t)
	}
	if err := checkReceivers(t); err != nil {
		return ops{}, err
	}
	zero := zeroer(t)
	o := ops{
		append: func(dst []byte, p unsafe.Pointer) []byte {
			out := outputs.Get().(*DataOutput)
			own := out.buf
			out.buf = dst
			w.to(p).Write(out)
			dst, out.buf = out.buf, own
			outputs.Put(out)
			return dst
		},
		decode: func(in *DataInput, p unsafe.Pointer) {
			zero(p)
			w.to(p).ReadFields(in)
		},
	}
	o.hashAndPrintAsBytes()
	return o, nil
}

// checkReceivers refuses the two ways in which Go's method sets would drop data silently.
func checkReceivers(t reflect.Type) error {
	if t.Size() > 0 && t.Kind() != reflect.Map && t.Implements(reflect.TypeFor[Writable]()) {
		return fmt.Errorf("ReadFields of %v needs a pointer receiver", t)
	}
	return checkEmbedded(t)
}

// checkEmbedded refuses a field whose methods would stand for its whole struct.
func checkEmbedded(t reflect.Type) error {
	if t.Kind() != reflect.Struct || t.NumField() < 2 {
		return nil
	}
	for f := range t.Fields() {
		for _, name := range []string{"Write", "ReadFields", "String", "HashCode", "JavaClass"} {
			if _, ok := reflect.PointerTo(f.Type).MethodByName(name); ok && f.Anonymous {
				return fmt.Errorf("field %s: an embedded type's %s method would leave out the other fields; give the field a name", f.Name, name)
			}
		}
	}
	return nil
}

// zeroer returns a function that clears a value of type t.
func zeroer(t reflect.Type) func(unsafe.Pointer) {
	// NewAt looks up the pointer type on each call; a binding has it already.
	pointer, _ := bind[any](t)
	return func(p unsafe.Pointer) { reflect.ValueOf(pointer.to(p)).Elem().SetZero() }
}

// hashAndPrintAsBytes gives o the hash and text of its serialized bytes.
func (o *ops) hashAndPrintAsBytes() {
	appendValue := o.append
	o.hash = func(p unsafe.Pointer) int32 {
		out := outputs.Get().(*DataOutput)
		defer outputs.Put(out)
		out.buf = appendValue(out.buf[:0], p)
		return HashBytes(out.buf)
	}
	o.text = func(dst []byte, p unsafe.Pointer) []byte {
		out := outputs.Get().(*DataOutput)
		defer outputs.Put(out)
		out.buf = appendValue(out.buf[:0], p)
		return appendSpacedHex(dst, out.buf)
	}
}

// applyMethods replaces defaults with t's optional methods.
func applyMethods(o *ops, t reflect.Type) error {
	if err := checkEmbedded(t); err != nil {
		return err
	}
	if c, ok := reflect.TypeAssert[classNamer](reflect.New(t)); ok {
		o.class = c.JavaClass()
	}
	if h, ok := bind[hasher](t); ok {
		o.hash = func(p unsafe.Pointer) int32 { return h.to(p).HashCode() }
	}
	if s, ok := bind[fmt.Stringer](t); ok {
		o.text = func(dst []byte, p unsafe.Pointer) []byte { return append(dst, s.to(p).String()...) }
	}
	m, ok := reflect.PointerTo(t).MethodByName("CompareTo")
	if !ok {
		return nil
	}
	o.inner, o.last = ordering{}, ordering{}
	pointer, result := reflect.PointerTo(t), []reflect.Type{reflect.TypeFor[int]()}
	switch m.Type {
	case reflect.FuncOf([]reflect.Type{pointer, pointer}, result, false):
		// All pointers are passed alike, so the method can be called as it is.
		reflect.NewAt(m.Type, unsafe.Pointer(&o.compare)).Elem().Set(m.Func)
	case reflect.FuncOf([]reflect.Type{pointer, t}, result, false):
		// Only For knows t statically, and can replace this with a direct call.
		o.compare = func(a, b unsafe.Pointer) int {
			return int(m.Func.Call([]reflect.Value{reflect.NewAt(t, a), reflect.NewAt(t, b).Elem()})[0].Int())
		}
	default:
		return fmt.Errorf("CompareTo of %v must take a %[1]v or *%[1]v, and return an int", t)
	}
	return nil
}
