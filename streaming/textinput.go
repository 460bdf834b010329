package streaming

import (
	"errors"
	"fmt"
	"strings"
	"unsafe"

	"github.com/gohadoop/gohadoop/internal/codec"
	"github.com/gohadoop/gohadoop/internal/lines"
	"github.com/gohadoop/gohadoop/internal/padded"
	"github.com/gohadoop/gohadoop/writable"
)

const (
	delimiterSetting      = "textinputformat.record.delimiter"
	maxLineSetting        = "mapreduce.input.linerecordreader.line.maxlength"
	inputSeparatorSetting = "mapreduce.input.keyvaluelinerecordreader.key.value.separator"
)

// TextInput reads files as lines, each with its byte offset as the key. A line
// ends at LF, CRLF or CR, or at the setting textinputformat.record.delimiter. A
// UTF-8 byte order mark is dropped, and all other bytes come as they are. Files
// are decompressed according to their suffix.
func TextInput() InputFormat[int64, string] { return textInput{} }

type textInput struct {
	// anyEncoding lets UTF-16 through, as bytes.
	anyEncoding bool
	// lends passes lines that are valid only until the next.
	lends bool
}

// borrowing returns a format that spares a mapper which keeps no record the
// copying of them, if input is one that can.
func borrowing[K, V any](input InputFormat[K, V]) InputFormat[K, V] {
	switch f := any(input).(type) {
	case textInput:
		f.lends = true
		return any(f).(InputFormat[K, V])
	case keyValueInput:
		f.lends = true
		return any(f).(InputFormat[K, V])
	}
	return input
}

func (textInput) Splits(t *Task) ([]Split, error) {
	overlaps := lines.OverlapsItself(recordDelimiter(t))
	splits, err := t.FileSplits(func(uri string) bool {
		compression, _ := codec.BySuffix(uri)
		return compression == nil || compression.Splittable() && !overlaps
	})
	for _, split := range splits {
		if c, err := codec.BySuffix(split.Path); err != nil {
			return nil, fmt.Errorf("%s: %w", split.fileName(), err)
		} else if c != nil {
			t.planning.memory = max(t.planning.memory, c.ReaderMemory(1), c.ReaderMemory(2)/2)
		}
	}
	return splits, err
}

func (f textInput) Read(t *Task, split Split, yield func(int64, string) bool) error {
	if t.pipe != nil {
		return t.pipe.readLines(t, yield)
	}
	reader, err := openLines(t, split)
	if err != nil {
		return err
	}
	defer reader.close()
	reader.MaxLength = t.settings.Int(maxLineSetting, 0)
	blocks := padded.New(writable.DataInput{})
	for line, ok := reader.Next(); ok; line, ok = reader.Next() {
		if reader.LineOffset == 0 && !f.anyEncoding && isUTF16(line) {
			return errUTF16
		}
		if !f.lends || t.outputMayKeep {
			line = blocks.Keep(line)
		}
		if !yield(reader.LineOffset, asString(line)) {
			return nil
		}
	}
	return reader.finish()
}

var errUTF16 = errors.New("the file is UTF-16 text: save it as UTF-8")

func isUTF16(firstLine []byte) bool {
	mark := string(firstLine[:min(len(firstLine), 2)])
	return mark == "\xff\xfe" || mark == "\xfe\xff"
}

// asString views bytes that will not change while the string is in use.
func asString(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// KeyValueInput reads lines as [TextInput] does, and cuts each at its first tab,
// or at the setting mapreduce.input.keyvaluelinerecordreader.key.value.separator.
// A line without one is a key with an empty value.
func KeyValueInput() InputFormat[string, string] { return keyValueInput{} }

type keyValueInput struct{ textInput }

func (f keyValueInput) Read(t *Task, split Split, yield func(key, value string) bool) error {
	separator := t.settings.String(inputSeparatorSetting, "\t")
	if separator == "" {
		return errors.New(inputSeparatorSetting + " is empty")
	}
	return f.textInput.Read(t, split, func(_ int64, line string) bool {
		key, value, _ := strings.Cut(line, separator)
		return yield(key, value)
	})
}
