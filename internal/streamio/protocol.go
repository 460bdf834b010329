package streamio

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/gohadoop/gohadoop/internal/lines"
	"github.com/gohadoop/gohadoop/internal/typedbytes"
)

const bufferSize = 128 << 10

// A Format is a value of -io.
type Format string

// The formats.
const (
	TextFormat       Format = "text"
	KeyOnlyFormat    Format = "keyonlytext"
	RawBytesFormat   Format = "rawbytes"
	TypedBytesFormat Format = "typedbytes"
)

var formatClasses = map[Format]Classes{
	TextFormat:       Texts,
	KeyOnlyFormat:    {Text, Null},
	RawBytesFormat:   {Bytes, Bytes},
	TypedBytesFormat: {TypedBytes, TypedBytes},
}

// ParseFormat takes a name in any case.
func ParseFormat(name string) (Format, error) {
	format := Format(strings.ToLower(name))
	if _, ok := formatClasses[format]; !ok {
		return "", fmt.Errorf("%q is not text, keyonlytext, rawbytes or typedbytes", name)
	}
	return format, nil
}

// Classes returns those of the records that are read in the format.
func (f Format) Classes() Classes { return formatClasses[f] }

// A Protocol is the form of one executable's input or output.
type Protocol struct {
	Format Format

	// The rest is for TextFormat.

	Separator string
	// KeyFields is how many fields of a line that is read make up its key.
	KeyFields int
	// OmitKey leaves the key out of a line that is written.
	OmitKey bool
}

// Read passes each record of a stream to emit, which must not keep it.
func (p Protocol) Read(stream io.Reader, emit func(key, value string)) error {
	switch p.Format {
	case RawBytesFormat:
		return p.readBinary(stream, typedbytes.ReadUntyped, emit)
	case TypedBytesFormat:
		return p.readBinary(stream, typedbytes.Read, emit)
	}
	reader, separator, cuts := lines.NewReader(stream, nil, bufferSize), []byte(p.Separator), p.Format == TextFormat
	for line, ok := reader.Next(); ok; line, ok = reader.Next() {
		var value []byte
		if cuts {
			line, value = cutFields(line, separator, p.KeyFields)
		}
		emit(asString(line), asString(value))
	}
	return reader.Err()
}

// cutFields cuts a line at its nth separator. With fewer, all of it is the key.
func cutFields(line, separator []byte, n int) (key, value []byte) {
	for at := 0; ; at += len(separator) {
		i := bytes.Index(line[at:], separator)
		if i < 0 {
			return line, nil
		}
		if at, n = at+i, n-1; n == 0 {
			return line[:at], line[at+len(separator):]
		}
	}
}

func (p Protocol) readBinary(stream io.Reader, read func([]byte, *bufio.Reader) ([]byte, error), emit func(key, value string)) (err error) {
	reader := bufio.NewReaderSize(stream, bufferSize)
	var key, value []byte
	for record := 1; ; record++ {
		if key, err = read(key[:0], reader); errors.Is(err, io.EOF) {
			return nil
		} else if err == nil {
			value, err = read(value[:0], reader)
		}
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			err = errors.New("it is cut short")
		}
		if err != nil {
			return fmt.Errorf("record %d is not %s: %w", record, p.Format, err)
		}
		emit(asString(key), asString(value))
	}
}

// A Writer writes records in a protocol. It keeps its first error, and drops what
// comes after.
type Writer struct {
	stream io.Writer
	buffer []byte
	err    error

	hasKey, hasValue bool
	key, value       Encoder // nil for bytes that go as they are
	separator, end   string
}

// NewWriter returns a writer of records of the given classes.
func (p Protocol) NewWriter(stream io.Writer, classes Classes) *Writer {
	w := &Writer{stream: stream, hasKey: true, hasValue: true, key: p.encoder(classes.Key), value: p.encoder(classes.Value)}
	switch p.Format {
	case TextFormat:
		w.hasKey, w.separator, w.end = !p.OmitKey, p.Separator, "\n"
	case KeyOnlyFormat:
		w.hasValue, w.end = false, "\n"
	}
	return w
}

func (p Protocol) encoder(class Class) Encoder {
	switch {
	case p.Format == TypedBytesFormat:
		return class.toTypedBytes()
	case p.Format == RawBytesFormat && class == Text:
		var serialized []byte
		return func(dst []byte, s string) ([]byte, error) {
			serialized = class.Serialize(serialized[:0], s)
			return appendFrame(dst, asString(serialized))
		}
	case p.Format == RawBytesFormat:
		return appendFrame
	case class.IsBare():
		return nil
	}
	return class.ToString()
}

// Write writes a record, and reports whether all is well.
func (w *Writer) Write(key, value string) bool {
	b := w.buffer
	if w.hasKey {
		b = appendShort(w.append(b, w.key, key), w.separator)
	}
	if w.hasValue {
		b = w.append(b, w.value, value)
	}
	if w.buffer = appendShort(b, w.end); len(w.buffer) >= bufferSize {
		_ = w.Flush()
	}
	return w.err == nil
}

func (w *Writer) append(dst []byte, encode Encoder, s string) []byte {
	if encode == nil {
		return append(dst, s...)
	}
	return w.encode(dst, encode, s)
}

func (w *Writer) encode(dst []byte, encode Encoder, s string) []byte {
	dst, err := encode(dst, s)
	if w.err == nil {
		w.err = err
	}
	return dst
}

// appendShort spares a single byte the call that copies a string.
func appendShort(dst []byte, s string) []byte {
	if len(s) == 1 {
		return append(dst, s[0])
	}
	return append(dst, s...)
}

// Flush writes what is buffered, and returns the writer's first error.
func (w *Writer) Flush() error {
	if w.err == nil {
		_, w.err = w.stream.Write(w.buffer)
	}
	w.buffer = w.buffer[:0]
	return w.err
}
