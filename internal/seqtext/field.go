package seqtext

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/gohadoop/gohadoop/seqfile"
	"github.com/gohadoop/gohadoop/writable"
)

// A field converts one part of a value. Printing latches its error in the DataInput.
type field struct {
	name, class string
	text, json  func(dst []byte, in *writable.DataInput) []byte
	parse       func(dst, text []byte) ([]byte, error)
	parseJSON   func(dst []byte, value json.RawMessage) ([]byte, error)
}

// scalarFields returns new fields, since each has its own scratch space.
func scalarFields() []field {
	return []field{
		scalar("text", Quoted, func(b []byte) (string, error) { return string(b), nil }),
		scalar("utf", Quoted, func(b []byte) (utf, error) { return utf(b), nil }),
		scalar("utf8", Quoted, func(b []byte) (writable.UTF8, error) { return writable.UTF8(b), nil }),
		scalar("boolean", bare, func(b []byte) (bool, error) { return strconv.ParseBool(trimmed(b)) }),
		scalar("byte", bare, parseInteger[int8]),
		scalar("short", bare, parseInteger[int16]),
		scalar("int", bare, parseInteger[int32]),
		scalar("long", bare, parseInteger[int64]),
		scalar("vint", bare, parseInteger[writable.VInt]),
		scalar("vlong", bare, parseInteger[writable.VLong]),
		scalar("float", floatJSON, func(b []byte) (float32, error) {
			v, err := strconv.ParseFloat(trimmed(b), 32)
			return float32(v), err
		}),
		scalar("double", floatJSON, func(b []byte) (float64, error) { return strconv.ParseFloat(trimmed(b), 64) }),
		scalar("bytes", Quoted, parseHex[[]byte]),
		scalar("raw", Quoted, parseHex[seqfile.Raw]),
		scalar("md5", Quoted, parseMD5),
		scalar("null", func(dst, _ []byte) []byte { return append(dst, "null"...) }, parseNull),
	}
}

func typeNames() string {
	var names []string
	for _, f := range scalarFields() {
		names = append(names, f.name)
	}
	return strings.Join(names, ", ")
}

func fieldNamed(name string) (field, error) {
	name = strings.TrimSpace(name)
	if element, ok := strings.CutSuffix(name, "[]"); ok {
		f, err := fieldNamed(element)
		return arrayOf(f), err
	}
	for _, f := range scalarFields() {
		if strings.EqualFold(name, f.name) {
			return f, nil
		}
	}
	return field{}, fmt.Errorf("%q is not a field type; the types are %s, and TYPE[] for an ArrayWritable", name, typeNames())
}

// FullClassName returns the class that a user means by a field type such as
// "int", or by a simple name such as "IntWritable". Any other name is returned as it is.
func FullClassName(name string) string {
	for _, f := range scalarFields() {
		if f.class != "" && (strings.EqualFold(name, f.name) || strings.HasSuffix(f.class, "."+name)) {
			return f.class
		}
	}
	return name
}

func scalar[T any](name string, toJSON func(dst, text []byte) []byte, parse func([]byte) (T, error)) field {
	codec, err := writable.For[T]()
	if err != nil {
		panic(err) // Every type above is a Writable.
	}
	var v T
	var scratch []byte
	f := field{name: name, class: codec.Class()}
	f.text = func(dst []byte, in *writable.DataInput) []byte {
		codec.Decode(in, &v)
		return codec.AppendText(dst, &v)
	}
	f.json = func(dst []byte, in *writable.DataInput) []byte {
		scratch = f.text(scratch[:0], in)
		return toJSON(dst, scratch)
	}
	f.parse = func(dst, text []byte) (_ []byte, err error) {
		if v, err = parse(text); errors.Is(err, strconv.ErrRange) {
			return dst, fmt.Errorf("%.80q is out of range for the type %s", text, name)
		} else if err != nil {
			return dst, fmt.Errorf("%.80q is not of the type %s", text, name)
		}
		return codec.Marshal(dst, &v)
	}
	f.parseJSON = func(dst []byte, value json.RawMessage) ([]byte, error) {
		var text string
		switch isNull := len(value) == 0 || string(value) == "null"; {
		case isNull && name == "null":
			return dst, nil
		case isNull:
			return dst, fmt.Errorf("it is missing or null, which the type %s cannot hold", name)
		case json.Unmarshal(value, &text) == nil:
			return f.parse(dst, []byte(text))
		}
		return f.parse(dst, value)
	}
	return f
}

// utf is a string as writeUTF stores it.
type utf string

func (s *utf) Write(out *writable.DataOutput)    { out.WriteUTF(string(*s)) }
func (s *utf) ReadFields(in *writable.DataInput) { *s = utf(in.ReadUTF()) }
func (s *utf) String() string                    { return string(*s) }

func trimmed(b []byte) string { return string(bytes.TrimSpace(b)) }

func parseInteger[T ~int8 | ~int16 | ~int32 | ~int64](b []byte) (T, error) {
	v, err := strconv.ParseInt(trimmed(b), 10, 64)
	if err == nil && int64(T(v)) != v {
		err = strconv.ErrRange
	}
	return T(v), err
}

func parseHex[T ~[]byte](b []byte) (T, error) {
	return hex.AppendDecode(nil, bytes.ReplaceAll(bytes.TrimSpace(b), []byte{' '}, nil))
}

func parseMD5(b []byte) (hash writable.MD5Hash, err error) {
	digest, err := parseHex[[]byte](b)
	if err != nil || len(digest) != len(hash) {
		return hash, strconv.ErrSyntax
	}
	return writable.MD5Hash(digest), nil
}

// NullText is how a NullWritable prints.
const NullText = "(null)"

func parseNull(b []byte) (writable.Null, error) {
	if text := trimmed(b); text != "" && text != NullText {
		return writable.Null{}, strconv.ErrSyntax
	}
	return writable.Null{}, nil
}

func bare(dst, text []byte) []byte { return append(dst, text...) }

// floatJSON quotes NaN and the infinities, for which JSON has no numbers.
func floatJSON(dst, text []byte) []byte {
	if last := text[len(text)-1]; last > '9' {
		return Quoted(dst, text)
	}
	return bare(dst, text)
}
