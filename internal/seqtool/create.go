package seqtool

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gohadoop/gohadoop/internal/seqtext"
	"github.com/gohadoop/gohadoop/seqfile"
	"github.com/gohadoop/gohadoop/writable"
)

const (
	textClass  = "org.apache.hadoop.io.Text"
	bytesClass = "org.apache.hadoop.io.BytesWritable"
	nullClass  = "org.apache.hadoop.io.NullWritable"
)

// CreateOptions describe the text that Create reads, and the file that it makes.
type CreateOptions struct {
	Layout               Layout
	Encoding             Encoding
	KeyClass, ValueClass string // the default is the class of the layout's one field, or else Text
}

// settleClass returns the class of the keys or values, given what the user said of it and of its fields.
func settleClass(role, class string, fields *seqtext.Format) (string, error) {
	class = seqtext.FullClassName(class)
	switch {
	case fields == nil && class != "" && !writable.ForClass(class).Known():
		return "", fmt.Errorf("the class %s is not known; name one such as text, int or long, or list its fields with --%s-fields (raw for hex)", class, role)
	case fields == nil:
		return cmp.Or(class, textClass), nil
	case class == "" && fields.Class() == "":
		return "", fmt.Errorf("--%s-fields needs --%[1]s-class, the name of the Java class that has those fields", role)
	case class != "" && class != fields.Class() && writable.ForClass(class).Known():
		return "", fmt.Errorf("--%s-fields does not describe %s", role, class)
	}
	return cmp.Or(class, fields.Class()), nil
}

// Create makes a SequenceFile or MapFile from lines of tab-separated text or of JSON.
func (t *Tool) Create(ctx context.Context, from, to string, options CreateOptions) error {
	keyClass, keyErr := settleClass("key", options.KeyClass, options.Layout.Keys)
	valueClass, valueErr := settleClass("value", options.ValueClass, options.Layout.Values)
	if err := errors.Join(keyErr, valueErr); err != nil {
		return err
	}
	in, err := t.openOne(ctx, from)
	if err != nil {
		return err
	}
	defer in.Close()
	content, isSequenceFile, err := sniff(in)
	if err != nil {
		return err
	}
	defer content.Close()
	if isSequenceFile {
		return fmt.Errorf("%s is not text; seq convert copies a SequenceFile", in.name)
	}
	header := seqfile.Header{KeyClass: keyClass, ValueClass: valueClass}
	return t.produceRecords(ctx, to, options.Encoding, header, func(add appendFunc) error {
		return t.parseLines(content, in.name, options.Layout.of(header), add)
	})
}

func (t *Tool) parseLines(content io.Reader, name string, layout Layout, add appendFunc) error {
	r := newLineReader(withoutBOM(content), t.MaxSize)
	p := recordParser{Layout: layout}
	for number := 1; ; number++ {
		line, ok := r.Next()
		err := r.Err()
		switch {
		case !ok && err == nil:
			return nil
		case !ok:
		case len(bytes.Trim(line, " ")) == 0 || layout.JSON && len(bytes.TrimSpace(line)) == 0:
			continue
		default:
			if err = p.parse(line); err == nil {
				err = cmp.Or(t.checkSize(int64(len(p.key))+int64(len(p.value))), add(p.key, p.value))
			}
		}
		if _, isFileError := errors.AsType[*fs.PathError](err); isFileError {
			return err // The line is not at fault.
		} else if err != nil {
			return fmt.Errorf("%s: line %d: %w", name, number, err)
		}
	}
}

// withoutBOM drops a byte order mark, and decodes UTF-16 if the mark says so.
func withoutBOM(content io.Reader) io.Reader {
	return transform.NewReader(content, unicode.BOMOverride(transform.Nop))
}

// checkSize refuses a record that could not be read back under the same limit.
func (t *Tool) checkSize(size int64) error {
	if size > int64(t.MaxSize) {
		return fmt.Errorf("a record of %d bytes is %w of %d", size, seqfile.ErrTooLarge, t.MaxSize)
	}
	return nil
}

type recordParser struct {
	Layout
	key, value []byte
}

func (p *recordParser) parse(line []byte) error {
	if !utf8.Valid(line) {
		return errors.New("it is not UTF-8; save the file as UTF-8, or convert it with iconv")
	}
	var keyErr, valueErr error
	if p.JSON {
		key, value, err := splitJSON(line)
		if err != nil {
			return err
		}
		p.key, keyErr = p.Keys.ParseJSON(p.key[:0], key)
		p.value, valueErr = p.Values.ParseJSON(p.value[:0], value)
	} else {
		key, value, err := p.splitText(line)
		if err != nil {
			return err
		}
		p.key, keyErr = p.Keys.ParseText(p.key[:0], key)
		p.value, valueErr = p.Values.ParseText(p.value[:0], value)
	}
	return recordError(keyErr, valueErr)
}

func splitJSON(line []byte) (key, value json.RawMessage, err error) {
	var members map[string]json.RawMessage
	if err := json.Unmarshal(line, &members); err != nil {
		return nil, nil, fmt.Errorf(`it is not a JSON object such as {"key":1,"value":"a"}: %w`, err)
	}
	for name := range members {
		if name != "key" && name != "value" {
			return nil, nil, fmt.Errorf(`the member %.80q is not "key" or "value"`, name)
		}
	}
	return members["key"], members["value"], nil
}

// splitText gives the key as many columns as it has fields, and the value the
// rest. A null key or value needs no column.
func (p *recordParser) splitText(line []byte) (key, value []byte, err error) {
	switch {
	case p.Values.Class() == nullClass:
		return bytes.TrimSuffix(line, []byte("\t"+seqtext.NullText)), nil, nil
	case p.Keys.Class() == nullClass:
		return nil, bytes.TrimPrefix(line, []byte(seqtext.NullText+"\t")), nil
	}
	end := -1
	for range p.Keys.Width() {
		tab := bytes.IndexByte(line[end+1:], '\t')
		if tab < 0 {
			return nil, nil, fmt.Errorf("there is no tab between the key and the value in %.80q", line)
		}
		end += 1 + tab
	}
	return line[:end], line[end+1:], nil
}
