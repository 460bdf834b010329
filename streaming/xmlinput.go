package streaming

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/codec"
	"github.com/gohadoop/gohadoop/internal/lines"
)

// recordReaderInput returns the format that -inputreader asks for.
func recordReaderInput(settings *conf.Reader) (InputFormat[string, string], error) {
	const prefix = "stream.recordreader."
	switch class := settings.Trimmed(prefix+"class", "LineRecordReader"); stockClass(class) {
	case "LineRecordReader", "KeyValueLineRecordReader":
		return keyValueInput{textInput{anyEncoding: true}}, nil
	case "StreamXmlRecordReader", "StreamXmlRecord":
	default:
		return nil, refusedClass("-inputreader", class)
	}
	format := xmlInput{[]byte(settings.String(prefix+"begin", "")), []byte(settings.String(prefix+"end", ""))}
	switch {
	case len(format.begin) == 0 || len(format.end) == 0:
		return nil, errors.New("-inputreader needs two marks, as in StreamXmlRecordReader,begin=<page>,end=</page>")
	case bytes.Contains(format.begin, format.end):
		return nil, fmt.Errorf("-inputreader: the end mark %q is part of the begin mark %q, which is not supported", format.end, format.begin)
	case settings.Bool(prefix+"slowmatch", false):
		return nil, errors.New("-inputreader: slowmatch=true, which takes the marks as Java's regular expressions, is not supported")
	}
	return format, nil
}

// An xmlInput is Hadoop's StreamXmlRecordReader. A key is the text from one mark
// to the other, with both, and belongs to the split in which it starts.
type xmlInput struct{ begin, end []byte }

func (xmlInput) Splits(t *Task) ([]Split, error) {
	return t.FileSplits(func(uri string) bool {
		compression, _ := codec.BySuffix(uri)
		return compression == nil
	})
}

func (f xmlInput) Read(t *Task, split Split, yield func(key, value string) bool) error {
	compression, err := codec.BySuffix(split.Path)
	if err != nil {
		return err
	}
	file, err := openSplit(t, split)
	if err != nil {
		return err
	}
	defer file.close()
	text := io.NewSectionReader(file, split.Start, file.size-split.Start)
	if compression == nil {
		return f.readRecords(text, split.Start, split.Length, yield)
	}
	decoder := compression.NewReader(text, t.runtime.Cores)
	defer decoder.Close()
	return f.readRecords(decoder, 0, noLimit, yield)
}

// readRecords reads those that start in the first length bytes of a text that
// stands at the offset start.
func (f xmlInput) readRecords(text io.Reader, start, length int64, yield func(key, value string) bool) error {
	reader := lines.NewReader(text, f.end, readBufferSize)
	var record []byte
	for offset := int64(0); offset < length; offset = reader.Offset() {
		piece, ok := reader.Next()
		if !ok {
			break
		}
		switch i := bytes.Index(piece, f.begin); {
		case i < 0 || offset+int64(i) >= length:
		case reader.Offset() == offset+int64(len(piece)):
			return fmt.Errorf("the record at byte %d has no %s", start+offset+int64(i), f.end)
		default:
			if record = append(append(record[:0], piece[i:]...), f.end...); !yield(asString(record), "") {
				return nil
			}
		}
	}
	return reader.Err()
}
