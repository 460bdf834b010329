// Package seqtext converts serialized keys and values to and from text and
// JSON, for classes and layouts that are known only at run time.
package seqtext

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/gohadoop/gohadoop/writable"
)

// A Format converts the keys or the values of a file. It is not safe for concurrent use.
type Format struct {
	fields []field
	class  *writable.Class // nil if the user listed the fields
	in     writable.DataInput
}

// ForClass returns the format of a Java class. An unknown class is in hex.
func ForClass(name string) *Format {
	class := writable.ForClass(name)
	return &Format{fields: []field{fieldOfClass(class)}, class: class, in: writable.DataInput{Borrow: true}}
}

// ForFields returns the format of a list of field types, such as "int,utf,long[]".
func ForFields(list string) (*Format, error) {
	f := &Format{in: writable.DataInput{Borrow: true}}
	for name := range strings.SplitSeq(list, ",") {
		field, err := fieldNamed(name)
		if err != nil {
			return nil, err
		}
		f.fields = append(f.fields, field)
	}
	return f, nil
}

// Class returns the Java class that has this format, or "" if there is no telling.
func (f *Format) Class() string {
	switch {
	case f.class != nil:
		return f.class.Name()
	case len(f.fields) == 1:
		return f.fields[0].class
	}
	return ""
}

// Width returns how many tab-separated columns the text form has.
func (f *Format) Width() int { return len(f.fields) }

// AppendText appends the text of a value, with tabs between its fields.
func (f *Format) AppendText(dst, data []byte) ([]byte, error) {
	if f.class != nil {
		return f.class.AppendText(dst, data)
	}
	f.in.Reset(data)
	for i := range f.fields {
		if i > 0 {
			dst = append(dst, '\t')
		}
		dst = f.fields[i].text(dst, &f.in)
	}
	return dst, f.in.Finish()
}

// AppendJSON appends a value as JSON. One of several fields is an array.
func (f *Format) AppendJSON(dst, data []byte) ([]byte, error) {
	f.in.Reset(data)
	if len(f.fields) == 1 {
		dst = f.fields[0].json(dst, &f.in)
		return dst, f.in.Finish()
	}
	dst = append(dst, '[')
	for i := range f.fields {
		dst = append(f.fields[i].json(dst, &f.in), ',')
	}
	dst[len(dst)-1] = ']'
	return dst, f.in.Finish()
}

// ParseText appends the serialized form of text. The last field takes any further tabs.
func (f *Format) ParseText(dst, text []byte) (_ []byte, err error) {
	last := len(f.fields) - 1
	for i, field := range f.fields[:last] {
		column, rest, ok := bytes.Cut(text, []byte{'\t'})
		if !ok {
			return dst, fmt.Errorf("it has %d fields, and needs %d with tabs between them", i+1, len(f.fields))
		}
		if dst, err = field.parse(dst, column); err != nil {
			return dst, err
		}
		text = rest
	}
	return f.fields[last].parse(dst, text)
}

// ParseJSON appends the serialized form of a value as AppendJSON gives it.
func (f *Format) ParseJSON(dst []byte, value json.RawMessage) (_ []byte, err error) {
	if len(f.fields) == 1 {
		return f.fields[0].parseJSON(dst, value)
	}
	var elements []json.RawMessage
	if json.Unmarshal(value, &elements) != nil || len(elements) != len(f.fields) {
		return dst, fmt.Errorf("%.80s is not an array of %d fields", value, len(f.fields))
	}
	for i, element := range elements {
		if dst, err = f.fields[i].parseJSON(dst, element); err != nil {
			break
		}
	}
	return dst, err
}
