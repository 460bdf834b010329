package streamio

import (
	"bytes"
	"slices"

	"github.com/gohadoop/gohadoop/internal/typedbytes"
	"github.com/gohadoop/gohadoop/writable"
)

// fixedCodes are those of the classes whose serialized form follows the code as it is.
var fixedCodes = map[Class]byte{
	ioPackage + "ByteWritable":    typedbytes.Byte,
	ioPackage + "BooleanWritable": typedbytes.Boolean,
	ioPackage + "IntWritable":     typedbytes.Int,
	Long:                          typedbytes.Long,
	ioPackage + "FloatWritable":   typedbytes.Float,
	ioPackage + "DoubleWritable":  typedbytes.Double,
}

// toTypedBytes returns an encoder of typed bytes.
func (c Class) toTypedBytes() Encoder {
	if code, ok := fixedCodes[c]; ok {
		return func(dst []byte, s string) ([]byte, error) { return append(append(dst, code), s...), nil }
	}
	switch c {
	case TypedBytes:
		return appendAsItIs
	case Text:
		return func(dst []byte, s string) ([]byte, error) { return appendFrame(append(dst, typedbytes.String), s) }
	case Bytes:
		return func(dst []byte, s string) ([]byte, error) { return appendFrame(append(dst, typedbytes.Bytes), s) }
	case ioPackage + "VIntWritable", ioPackage + "VLongWritable":
		return func(dst []byte, s string) ([]byte, error) {
			var in writable.DataInput
			if in.Reset(view(s)); c == ioPackage+"VIntWritable" {
				return writable.AppendInt(append(dst, typedbytes.Int), in.ReadVInt()), in.Finish()
			}
			return writable.AppendLong(append(dst, typedbytes.Long), in.ReadVLong()), in.Finish()
		}
	case ioPackage + "MapWritable", ioPackage + "SortedMapWritable":
		return appendTypedMap
	}
	name := writable.AppendBytes(nil, []byte(c))
	return func(dst []byte, s string) ([]byte, error) {
		dst = writable.AppendInt(append(dst, typedbytes.Writable), int32(len(name)+len(s)))
		return append(append(dst, name...), s...), nil
	}
}

func appendFrame(dst []byte, s string) ([]byte, error) {
	return writable.AppendBytes(dst, view(s)), nil
}

func appendTypedMap(dst []byte, s string) ([]byte, error) {
	var m writable.Map[writable.Any, writable.Any]
	codec, err := writable.For[writable.Map[writable.Any, writable.Any]]()
	if err == nil {
		err = codec.Unmarshal(view(s), &m)
	}
	if err != nil {
		return dst, err
	}
	var entries [][]byte
	for key, value := range m {
		var entry []byte
		for _, half := range []writable.Any{key, value} {
			class := Class(half.Class())
			unwrapped, err := class.Unwrap(half.Bytes())
			if err == nil {
				entry, err = class.toTypedBytes()(entry, unwrapped)
			}
			if err != nil {
				return dst, err
			}
		}
		entries = append(entries, entry)
	}
	slices.SortFunc(entries, bytes.Compare)
	dst = writable.AppendInt(append(dst, typedbytes.Map), int32(len(entries)))
	return append(dst, bytes.Join(entries, nil)...), nil
}
