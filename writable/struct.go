package writable

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"unsafe"
)

type field struct {
	offset uintptr
	ops
}

type fields []field

func (b *builder) structOps(t reflect.Type) (ops, error) {
	fs := make(fields, t.NumField())
	for i := range fs {
		var err error
		if fs[i], err = b.field(t.Field(i)); err != nil {
			return ops{}, fmt.Errorf("field %s: %w", t.Field(i).Name, err)
		}
	}
	o := fs.storedOps()
	if !slices.ContainsFunc(fs, func(f field) bool { return f.compare == nil }) {
		o.compare = fs.comparator()
	}
	if !slices.ContainsFunc(fs, func(f field) bool { return f.inner.append == nil }) {
		o.inner, o.last = fs.ordering(false), fs.ordering(true)
	}
	return o, nil
}

func (b *builder) field(sf reflect.StructField) (field, error) {
	if !sf.IsExported() && (!sf.Anonymous || sf.Type.Kind() != reflect.Struct) {
		return field{}, errors.New("it is unexported; export it, or give the struct Write and ReadFields methods")
	}
	o, err := b.build(sf.Type)
	if err != nil {
		return field{}, err
	}
	switch tag := sf.Tag.Get("writable"); {
	case tag == "":
	case tag != "desc":
		return field{}, fmt.Errorf(`unknown tag writable:%q; the only one is "desc"`, tag)
	case o.compare == nil:
		return field{}, fmt.Errorf(`it is tagged "desc", but %v has no order`, sf.Type)
	default:
		compare := o.compare
		o.compare = func(a, b unsafe.Pointer) int { return compare(b, a) }
		if o.inner.append != nil {
			o.inner = o.inner.reversed()
			o.last = o.inner
		}
	}
	return field{sf.Offset, o}, nil
}

// storedOps returns the operations that every struct has.
func (fs fields) storedOps() ops {
	return ops{
		append: func(dst []byte, p unsafe.Pointer) []byte {
			for i := range fs {
				dst = fs[i].append(dst, unsafe.Add(p, fs[i].offset))
			}
			return dst
		},
		decode: func(in *DataInput, p unsafe.Pointer) {
			for i := range fs {
				fs[i].decode(in, unsafe.Add(p, fs[i].offset))
			}
		},
		hash: func(p unsafe.Pointer) (h int32) {
			for i := range fs {
				h = 31*h + fs[i].hash(unsafe.Add(p, fs[i].offset))
			}
			return h
		},
		text: func(dst []byte, p unsafe.Pointer) []byte {
			for i := range fs {
				if i > 0 {
					dst = append(dst, '\t')
				}
				dst = fs[i].text(dst, unsafe.Add(p, fs[i].offset))
			}
			return dst
		},
	}
}

func (fs fields) comparator() func(a, b unsafe.Pointer) int {
	return func(a, b unsafe.Pointer) int {
		for i := range fs {
			if c := fs[i].compare(unsafe.Add(a, fs[i].offset), unsafe.Add(b, fs[i].offset)); c != 0 {
				return c
			}
		}
		return 0
	}
}

// ordering joins the fields' orderings. If the struct ends the key, so does its last field.
func (fs fields) ordering(endsKey bool) ordering {
	type step struct {
		offset uintptr
		ordering
	}
	steps := make([]step, len(fs))
	for i, f := range fs {
		steps[i] = step{f.offset, f.inner}
		if endsKey && i == len(fs)-1 {
			steps[i].ordering = f.last
		}
	}
	return ordering{
		func(dst []byte, p unsafe.Pointer) []byte {
			for _, s := range steps {
				dst = s.append(dst, unsafe.Add(p, s.offset))
			}
			return dst
		},
		func(in *DataInput, p unsafe.Pointer, d direction) {
			for _, s := range steps {
				s.decode(in, unsafe.Add(p, s.offset), d)
			}
		},
	}
}
