package streaming

import (
	"encoding/binary"
	"encoding/csv"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"unsafe"

	"github.com/gohadoop/gohadoop/internal/padded"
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
	var zero T
	record := padded.New(zero)
	fields, malformed := bindFields(record)
	if malformed != nil {
		return malformed
	}
	cut, scratch := f.newCutter(), padded.Slice[string](64)
	err := f.textInput.Read(t, split, func(offset int64, line string) bool {
		values, err := cut(scratch[:0], line)
		if err == nil && len(values) > 0 {
			*record = zero
			if err = fields.fill(values); err == nil {
				return yield(offset, *record)
			}
		}
		if err != nil {
			malformed = err
		}
		return err == nil
	})
	if malformed != nil {
		return malformed
	}
	return err
}

// cutAtBlanks looks at eight bytes at a time, since fields of uneven lengths make a
// branch for each byte hard to predict.
func cutAtBlanks(dst []string, line string) ([]string, error) {
	const ones = 0x0101010101010101
	start := 0
	for at := 0; at < len(line); at += 8 {
		word := wordAt(line, at)
		// This marks every byte up to a space, and now and then the byte after one.
		for marks := (word - ones*(' '+1)) &^ word & (ones << 7); marks != 0; marks &= marks - 1 {
			if i := at + bits.TrailingZeros64(marks)/8; line[i] == ' ' || line[i] == '\t' {
				if i > start {
					dst = append(dst, line[start:i])
				}
				start = i + 1
			}
		}
	}
	if start < len(line) {
		dst = append(dst, line[start:])
	}
	return dst, nil
}

// wordAt returns eight bytes of text, little-endian, with 0xff for those past its end.
func wordAt(text string, at int) uint64 {
	b := unsafe.Slice(unsafe.StringData(text), len(text))
	if len(b) >= 8 {
		from := min(at, len(b)-8)
		return ^(^binary.LittleEndian.Uint64(b[from:]) >> (8 * uint(at-from) & 63))
	}
	word := ^uint64(0)
	for _, c := range slices.Backward(b) {
		word = word<<8 | uint64(c)
	}
	return word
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
