package writable

import (
	"errors"
	"fmt"
	"reflect"
	"sync"
	"unsafe"
)

// A Class prints and compares serialized values of a Java class that is known
// only at run time. It is not safe for concurrent use.
type Class struct {
	name          string
	ops           *ops
	first, second unsafe.Pointer // decoded values
	in            DataInput
}

// aliases are the short names in old files.
var aliases = map[string]string{
	"null": ioPackage + "NullWritable", "long": ioPackage + "LongWritable",
	"UTF8": ioPackage + "UTF8", "MD5Hash": ioPackage + "MD5Hash",
}

// ForClass returns the named class. One that is not [Class.Known] prints as a
// BytesWritable of its serialized bytes.
func ForClass(name string) *Class {
	if full, ok := aliases[name]; ok {
		name = full
	}
	loadClasses.Do(registerClasses)
	k, ok := knownClasses[name]
	if !ok {
		k = unknownClass
	}
	values := reflect.New(k.pair).UnsafePointer()
	return &Class{name, k.ops, values, unsafe.Add(values, k.pair.Elem().Size()), DataInput{Borrow: true}}
}

// Name returns the full name of the class, even if it was given by an old alias such as "long".
func (c *Class) Name() string { return c.name }

// Known reports whether this package knows the layout of the class. It knows
// each of its own but ArrayWritable, which does not store its element class.
func (c *Class) Known() bool { return c.ops != unknownClass.ops }

// Comparable reports whether the order of the class is known.
func (c *Class) Comparable() bool { return c.ops.compare != nil }

// Check returns an error if data is not one value of the class, as far as its layout is known.
func (c *Class) Check(data []byte) error {
	if err := c.load(c.first, data); err != nil && !errors.Is(err, ErrUnknownClass) {
		return err
	}
	return nil
}

// AppendText appends Java's toString of the value that data holds. A map that
// holds an unknown class prints as an unknown class does.
func (c *Class) AppendText(dst, data []byte) ([]byte, error) {
	switch err := c.load(c.first, data); {
	case err == nil:
		return c.ops.text(dst, c.first), nil
	case errors.Is(err, ErrUnknownClass):
		return appendSpacedHex(dst, data), nil
	default:
		return dst, err
	}
}

// Compare compares two serialized values in Java's order.
func (c *Class) Compare(a, b []byte) (int, error) {
	if !c.Comparable() {
		return 0, fmt.Errorf("writable: the order of %s is not known", c.name)
	}
	if err := c.load(c.first, a); err != nil {
		return 0, err
	}
	if err := c.load(c.second, b); err != nil {
		return 0, err
	}
	return c.ops.compare(c.first, c.second), nil
}

func (c *Class) load(value unsafe.Pointer, data []byte) error {
	c.in.Reset(data)
	c.ops.decode(&c.in, value)
	return c.in.Finish()
}

// A knownClass has the ops of a class, and the type of two of its values.
type knownClass struct {
	ops  *ops
	pair reflect.Type
}

func classOf[T any](o ops) knownClass { return knownClass{&o, reflect.TypeFor[[2]T]()} }

var (
	loadClasses  sync.Once
	knownClasses = map[string]knownClass{}
	unknownClass knownClass
)

func registerClasses() {
	for _, k := range []knownClass{
		classOf[string](textOps()), classOf[[]byte](bytesOps()), classOf[UTF8](utf8Ops()),
		classOf[bool](booleanOps()), classOf[int8](byteOps()), classOf[int16](shortOps()),
		classOf[int32](intOps()), classOf[int64](longOps[int64]()),
		classOf[VInt](vintOps()), classOf[VLong](vlongOps()),
		classOf[float32](floatOps()), classOf[float64](doubleOps()),
		classOf[Null](nullOps()), classOf[MD5Hash](md5Ops()),
		classOf[storedMap](storedMapOps(false)), classOf[storedMap](storedMapOps(true)),
		classOf[storedArray](storedArrayOps()),
	} {
		knownClasses[k.ops.class] = k
	}
	raw := bytesOps()
	unknownClass = classOf[[]byte](ops{
		decode: func(in *DataInput, p unsafe.Pointer) { *(*[]byte)(p) = in.readRest() },
		hash:   raw.hash,
		text:   raw.text,
	})
}

// A storedArray is an ArrayPrimitive of any element type.
type storedArray struct {
	ops   *ops
	slice []byte // really a slice of the element type, which ops knows
}

func storedArrayOps() ops {
	byElement := map[string]*ops{}
	for t, name := range primitives {
		o := primitiveListOps(t)
		byElement[name] = &o
	}
	return ops{
		class: ioPackage + "ArrayPrimitiveWritable",
		decode: func(in *DataInput, p unsafe.Pointer) {
			a, name := (*storedArray)(p), in.ReadUTF()
			if a.ops = byElement[name]; a.ops == nil {
				in.failf("%q is not a primitive type", name)
				*a = storedArray{ops: byElement["byte"]}
			}
			a.ops.decode(in, unsafe.Pointer(&a.slice))
		},
		hash: func(p unsafe.Pointer) int32 {
			return (*storedArray)(p).ops.hash(unsafe.Pointer(&(*storedArray)(p).slice))
		},
		text: func(dst []byte, p unsafe.Pointer) []byte {
			return (*storedArray)(p).ops.text(dst, unsafe.Pointer(&(*storedArray)(p).slice))
		},
	}
}
