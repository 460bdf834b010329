package seqtext

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/gohadoop/gohadoop/writable"
)

const ioPackage = "org.apache.hadoop.io."

// fieldOfClass returns the field that makes up a whole value of the class.
func fieldOfClass(class *writable.Class) field {
	var raw field
	for _, f := range scalarFields() {
		if f.class == class.Name() && f.class != "" {
			return f
		} else if f.name == "raw" {
			raw = f
		}
	}
	var toJSON func(dst []byte, in *writable.DataInput) []byte
	switch class.Name() {
	case ioPackage + "MapWritable", ioPackage + "SortedMapWritable":
		toJSON = func(dst []byte, in *writable.DataInput) []byte { return mapJSON(dst, in, raw) }
	case ioPackage + "ArrayPrimitiveWritable":
		toJSON = primitiveArrayJSON
	default:
		return raw
	}
	refusal := fmt.Errorf("a %s cannot be made from text", class.Name())
	return field{
		json:      toJSON,
		parse:     func(dst, _ []byte) ([]byte, error) { return dst, refusal },
		parseJSON: func(dst []byte, _ json.RawMessage) ([]byte, error) { return dst, refusal },
	}
}

// arrayOf returns the field of an ArrayWritable. Its text is its JSON, which needs no further escapes.
func arrayOf(element field) field {
	toJSON := func(dst []byte, in *writable.DataInput) []byte {
		count := int(in.ReadInt())
		if count < 0 || count > in.Len() {
			in.Fail(fmt.Errorf("an array of %d elements cannot fit in the %d bytes left", count, in.Len()))
		}
		dst = append(dst, '[')
		for i := 0; i < count && in.Err() == nil; i++ {
			if i > 0 {
				dst = append(dst, ',')
			}
			dst = element.json(dst, in)
		}
		return append(dst, ']')
	}
	parse := func(dst []byte, value json.RawMessage) (_ []byte, err error) {
		var elements []json.RawMessage
		if json.Unmarshal(value, &elements) != nil || elements == nil {
			return dst, fmt.Errorf("%.80q is not a JSON array", value)
		}
		dst = writable.AppendInt(dst, int32(len(elements)))
		for i := 0; i < len(elements) && err == nil; i++ {
			dst, err = element.parseJSON(dst, elements[i])
		}
		return dst, err
	}
	return field{text: toJSON, json: toJSON, parseJSON: parse, parse: func(dst, text []byte) ([]byte, error) { return parse(dst, text) }}
}

func primitiveArrayJSON(dst []byte, in *writable.DataInput) []byte {
	name := in.ReadUTF()
	element, err := fieldNamed(name)
	if name == "char" {
		element.json = func(dst []byte, in *writable.DataInput) []byte {
			return strconv.AppendUint(dst, uint64(uint16(in.ReadShort())), 10)
		}
	} else if err != nil || element.name == "" {
		in.Fail(fmt.Errorf("%.80q is not a primitive type", name))
		return dst
	}
	return arrayOf(element).json(dst, in)
}

// mapJSON appends an object whose names are the text of the keys, in order.
func mapJSON(dst []byte, in *writable.DataInput, raw field) []byte {
	data := in.Next(in.Len())
	var m writable.Map[writable.Any, writable.Any]
	codec, err := writable.For[writable.Map[writable.Any, writable.Any]]()
	if err == nil {
		err = codec.Unmarshal(data, &m)
	}
	if errors.Is(err, writable.ErrUnknownClass) {
		in.Reset(data)
		return raw.json(dst, in)
	}
	dst = append(dst, '{')
	keys := slices.SortedFunc(maps.Keys(m), func(a, b writable.Any) int {
		return cmp.Or(cmp.Compare(a.String(), b.String()), cmp.Compare(a.Class(), b.Class()))
	})
	for i := 0; i < len(keys) && err == nil; i++ {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = append(Quoted(dst, []byte(keys[i].String())), ':')
		dst, err = ForClass(m[keys[i]].Class()).AppendJSON(dst, m[keys[i]].Bytes())
	}
	if err != nil {
		in.Fail(err)
	}
	return append(dst, '}')
}
