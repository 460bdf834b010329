package streaming

import (
	"cmp"
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"time"
)

// A field parses text into one field of one variable. Reflection finds it once
// for each split.
type field struct {
	name             string
	optional, isText bool
	parse            func(text string) error
}

type fieldList []field

func bindFields[T any](record *T) (fieldList, error) {
	whole := reflect.ValueOf(record).Elem()
	if parse := parserFor(whole, ""); parse != nil {
		return fieldList{{name: "value", isText: whole.Kind() == reflect.String, parse: parse}}, nil
	}
	if whole.Kind() != reflect.Struct || whole.NumField() == 0 {
		return nil, fmt.Errorf("a line cannot be read as %v: use a struct with fields", whole.Type())
	}
	var fields fieldList
	for declared, value := range whole.Fields() {
		if !declared.IsExported() {
			return nil, fmt.Errorf("the field %s of %v is not exported", declared.Name, whole.Type())
		}
		option := declared.Tag.Get("field")
		if option != "" && option != "optional" {
			return nil, fmt.Errorf("the field %s of %v has the unknown option %q", declared.Name, whole.Type(), option)
		}
		parse := parserFor(value, declared.Tag.Get("layout"))
		if parse == nil {
			return nil, fmt.Errorf("the field %s of %v cannot be read from text: give %v an UnmarshalText method",
				declared.Name, whole.Type(), declared.Type)
		}
		fields = append(fields, field{strings.ToLower(declared.Name), option != "", value.Kind() == reflect.String, parse})
	}
	return fields, nil
}

func (fields fieldList) fill(values []string) error {
	// A spreadsheet pads its rows with empty values.
	if len(values) > len(fields) && strings.Join(values[len(fields):], "") != "" {
		return fmt.Errorf("%d fields are too many: expected %v", len(values), fields)
	}
	for i := range fields {
		f := &fields[i]
		if i >= len(values) || values[i] == "" && !f.isText {
			if !f.optional {
				return fmt.Errorf("%s is missing: expected %v", f.name, fields)
			}
		} else if err := f.parse(values[i]); err != nil {
			return fmt.Errorf("%s is %.100q: %w", f.name, values[i], err)
		}
	}
	return nil
}

func (fields fieldList) String() string {
	names := make([]string, len(fields))
	for i, f := range fields {
		if names[i] = f.name; f.optional {
			names[i] = "[" + f.name + "]"
		}
	}
	return strings.Join(names, ", ")
}

// parserFor returns a function that sets v, or nil if v's type has no text form.
func parserFor(v reflect.Value, layout string) func(string) error {
	if target, ok := reflect.TypeAssert[*time.Time](v.Addr()); ok {
		return timeParser(target, cmp.Or(layout, time.RFC3339))
	}
	if target, ok := reflect.TypeAssert[encoding.TextUnmarshaler](v.Addr()); ok {
		var scratch []byte
		return func(text string) error {
			scratch = append(scratch[:0], text...)
			return target.UnmarshalText(scratch)
		}
	}
	switch {
	case v.Kind() == reflect.String:
		return func(text string) error {
			v.SetString(text)
			return nil
		}
	case v.Kind() == reflect.Bool:
		return func(text string) error {
			b, err := strconv.ParseBool(text)
			v.SetBool(b)
			return explainNumber(err, "true or false", 1)
		}
	case v.CanInt():
		bits := v.Type().Bits()
		return func(text string) error {
			if n, ok := parseDigits(text); ok && n>>(bits-1) == 0 {
				v.SetInt(n)
				return nil
			}
			n, err := strconv.ParseInt(text, 10, bits)
			v.SetInt(n)
			return explainNumber(err, "a whole number", bits)
		}
	case v.CanUint():
		bits := v.Type().Bits()
		return func(text string) error {
			n, err := strconv.ParseUint(text, 10, bits)
			v.SetUint(n)
			return explainNumber(err, "a whole number without a sign", bits)
		}
	case v.CanFloat():
		bits := v.Type().Bits()
		return func(text string) error {
			x, err := strconv.ParseFloat(text, bits)
			v.SetFloat(x)
			return explainNumber(err, "a number", bits)
		}
	}
	return nil
}

// parseDigits is the usual case of ParseInt, and much cheaper.
func parseDigits(text string) (n int64, ok bool) {
	for i := range len(text) {
		digit := text[i] - '0'
		if digit > 9 {
			return 0, false
		}
		n = n*10 + int64(digit)
	}
	return n, len(text) > 0 && len(text) <= 18
}

func explainNumber(err error, expected string, bits int) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, strconv.ErrRange):
		return fmt.Errorf("does not fit in %d bits", bits)
	}
	return errors.New("expected " + expected)
}
