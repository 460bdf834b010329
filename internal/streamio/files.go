package streamio

import (
	"bufio"
	"errors"
	"io"

	"github.com/gohadoop/gohadoop/internal/codec"
	"github.com/gohadoop/gohadoop/internal/lines"
	"github.com/gohadoop/gohadoop/seqfile"
	"github.com/gohadoop/gohadoop/writable"
)

// Lines are the classes of a line of a text file and its offset.
var Lines = Classes{Long, Text}

// MagicSize is how much of a file IsSequenceFile needs.
const MagicSize = 4

// IsSequenceFile looks at the start of a file. The byte of the version tells a
// SequenceFile from text that starts with SEQ.
func IsSequenceFile(start []byte) bool {
	return len(start) >= MagicSize && string(start[:3]) == "SEQ" && start[3] < '\t'
}

// HeaderClasses returns the classes of a SequenceFile.
func HeaderClasses(header seqfile.Header) Classes {
	return Classes{Class(header.KeyClass), Class(header.ValueClass)}
}

// ReadSequence yields the rest of r's records as the given classes, each valid
// until the next. The zero Classes leave them serialized. Check r.Err afterwards.
func (c Classes) ReadSequence(r *seqfile.Reader, yield func(key, value string) bool) {
	for r.Next() {
		key, keyErr := c.Key.Unwrap(r.Key())
		value, valueErr := c.Value.Unwrap(r.Value())
		if err := errors.Join(keyErr, valueErr); err != nil {
			r.Reject(err)
		} else if !yield(key, value) {
			return
		}
	}
}

// Dump writes a SequenceFile, or the offsets and lines of a text file, as typed bytes.
func Dump(out io.Writer, file io.Reader, name string) error {
	protocol, buffered := Protocol{Format: TypedBytesFormat}, bufio.NewReader(file)
	if start, _ := buffered.Peek(MagicSize); IsSequenceFile(start) {
		reader, err := seqfile.NewReader(buffered, seqfile.ReaderOptions{})
		if err != nil {
			return err
		}
		classes := HeaderClasses(reader.Header())
		w := protocol.NewWriter(out, classes)
		classes.ReadSequence(reader, w.Write)
		return errors.Join(w.Flush(), reader.Err())
	}

	file = buffered
	if compression, err := codec.BySuffix(name); err != nil {
		return err
	} else if compression != nil {
		decoder := compression.NewReader(file, 1)
		defer decoder.Close()
		file = decoder
	}
	w, offset := protocol.NewWriter(out, Lines), make([]byte, 0, 8)
	reader := lines.NewSplit(file, 0, 0, func(int64) bool { return false }, nil, bufferSize)
	for line, ok := reader.Next(); ok && w.Write(asString(writable.AppendLong(offset, reader.LineOffset)), asString(line)); {
		line, ok = reader.Next()
	}
	return errors.Join(w.Flush(), reader.Err())
}

// Load writes a stream of typed bytes as a SequenceFile.
func Load(file io.Writer, stream io.Reader) error {
	w, err := seqfile.NewWriter(file, seqfile.WriterOptions{KeyClass: string(TypedBytes), ValueClass: string(TypedBytes)})
	if err != nil {
		return err
	}
	var k, v []byte
	err = Protocol{Format: TypedBytesFormat}.Read(stream, func(key, value string) {
		k, v = TypedBytes.Serialize(k[:0], key), TypedBytes.Serialize(v[:0], value)
		_ = w.AppendRaw(k, v) // Close returns its error.
	})
	return errors.Join(err, w.Close())
}
