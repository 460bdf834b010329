package streaming

import (
	"encoding/csv"
	"errors"
	"fmt"
	"strings"
)

// FieldsInput reads lines as [TextInput] does, cuts each at runs of spaces and
// tabs, and fills the fields of the struct T in order. Blank lines are skipped.
// Any other line that does not fit T fails the job, with its position and the
// name of the field. No line costs an allocation.
//
// A field may be a string, a number, a bool, an [encoding.TextUnmarshaler], or a
// [time.Time] with a tag such as `layout:"2006-01-02"`. One with the tag
// `field:"optional"` may be missing, and is then zero. A T that is itself of such
// a type stands for a line of one field.
func FieldsInput[T any]() InputFormat[int64, T] {
	return fieldsInput[T]{newCutter: func() cutter { return cutAtBlanks }}
}

// CSVInput is like [FieldsInput] for comma-separated values. Blanks round a value
// are dropped, and an empty value is a missing one unless its field is a string.
// Values may be quoted, but since files are split at lines, none may hold a line
// break.
func CSVInput[T any]() InputFormat[int64, T] {
	return fieldsInput[T]{newCutter: newCSVCutter}
}

// A cutter appends the values of a line to dst, and none if it is blank.
type cutter func(dst []string, line string) ([]string, error)

type fieldsInput[T any] struct {
	textInput
	newCutter func() cutter
}

func (f fieldsInput[T]) Splits(t *Task) ([]Split, error) {
	if _, err := bindFields(new(T)); err != nil {
		return nil, err
	}
	return f.textInput.Splits(t)
}

func (f fieldsInput[T]) Read(t *Task, split Split, yield func(int64, T) bool) error {
	var record, zero T
	fields, malformed := bindFields(&record)
	if malformed != nil {
		return malformed
	}
	cut := f.newCutter()
	var values []string
	err := f.textInput.Read(t, split, func(offset int64, line string) bool {
		if values, malformed = cut(values[:0], line); malformed != nil || len(values) == 0 {
			return malformed == nil
		}
		record = zero
		malformed = fields.fill(values)
		return malformed == nil && yield(offset, record)
	})
	if malformed != nil {
		return malformed
	}
	return err
}

func cutAtBlanks(dst []string, line string) ([]string, error) {
	start := 0
	for i := range len(line) {
		if c := line[i]; c <= ' ' && (c == ' ' || c == '\t') {
			if i > start {
				dst = append(dst, line[start:i])
			}
			start = i + 1
		}
	}
	if start < len(line) {
		dst = append(dst, line[start:])
	}
	return dst, nil
}

func newCSVCutter() cutter {
	var source strings.Reader
	quoted := csv.NewReader(&source)
	quoted.FieldsPerRecord, quoted.TrimLeadingSpace, quoted.ReuseRecord = -1, true, true

	return func(dst []string, line string) ([]string, error) {
		// A spreadsheet saves an empty row as commas.
		if strings.TrimLeft(line, ", \t") == "" {
			return dst, nil
		}
		if !strings.Contains(line, `"`) {
			for value := range strings.SplitSeq(line, ",") {
				dst = append(dst, strings.Trim(value, " \t"))
			}
			return dst, nil
		}
		source.Reset(strings.TrimRight(line, " \t"))
		values, err := quoted.Read()
		if parse, ok := errors.AsType[*csv.ParseError](err); ok {
			err = fmt.Errorf("column %d: %w (a quoted value must end on its own line)", parse.Column, parse.Err)
		}
		for _, value := range values {
			dst = append(dst, strings.Trim(value, " \t"))
		}
		return dst, err
	}
}
