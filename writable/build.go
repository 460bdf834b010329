package writable

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
)

// A builder derives the operations of a type by reflection.
type builder struct {
	enclosing []reflect.Type
}

// A container is one of this package's generic types, which know their own element types.
type container interface {
	buildOps(*builder) (ops, error)
}

func (b *builder) build(t reflect.Type) (ops, error) {
	if slices.Contains(b.enclosing, t) {
		return ops{}, fmt.Errorf("%v contains itself, so it needs Write and ReadFields methods", t)
	}
	b.enclosing = append(b.enclosing, t)
	defer func() { b.enclosing = b.enclosing[:len(b.enclosing)-1] }()

	if t == reflect.TypeFor[Any]() {
		return ops{}, errors.New("writable.Any can only be the key or value of a Map or SortedMap")
	}
	if o, ok := ownTypeOps(t); ok {
		return o, nil
	}
	o, err := b.defaultOps(t)
	if err != nil {
		return ops{}, err
	}
	return o, applyMethods(&o, t)
}

func ownTypeOps(t reflect.Type) (ops, bool) {
	switch t {
	case reflect.TypeFor[VInt]():
		return vintOps(), true
	case reflect.TypeFor[VLong]():
		return vlongOps(), true
	case reflect.TypeFor[Null]():
		return nullOps(), true
	case reflect.TypeFor[MD5Hash]():
		return md5Ops(), true
	case reflect.TypeFor[UTF8]():
		return utf8Ops(), true
	}
	return ops{}, false
}

// defaultOps returns the operations of t before its optional methods apply.
func (b *builder) defaultOps(t reflect.Type) (ops, error) {
	if isHandWritten(t) {
		return handWrittenOps(t)
	}
	if c, ok := reflect.TypeAssert[container](reflect.New(t)); ok && t.Kind() != reflect.Struct {
		return c.buildOps(b)
	}
	switch t.Kind() {
	case reflect.String:
		return textOps(), nil
	case reflect.Bool:
		return booleanOps(), nil
	case reflect.Int8:
		return byteOps(), nil
	case reflect.Int16:
		return shortOps(), nil
	case reflect.Int32:
		return intOps(), nil
	case reflect.Int64:
		return longOps[int64](), nil
	case reflect.Int:
		return longOps[int](), nil
	case reflect.Float32:
		return floatOps(), nil
	case reflect.Float64:
		return doubleOps(), nil
	case reflect.Struct:
		return b.structOps(t)
	case reflect.Slice:
		if t.Elem().Kind() == reflect.Uint8 {
			return bytesOps(), nil
		}
		return b.arrayOps(t)
	case reflect.Map:
		return ops{}, fmt.Errorf("%v has no Writable; use writable.Map or writable.SortedMap", t)
	case reflect.Pointer:
		return ops{}, fmt.Errorf("%v is a pointer; use %v", t, t.Elem())
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		return ops{}, fmt.Errorf("%v has no Writable, as Java has no unsigned integers", t)
	}
	return ops{}, fmt.Errorf("%v has no Writable", t)
}
