package seqtool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/gohadoop/gohadoop/internal/seqtext"
	"github.com/gohadoop/gohadoop/seqfile"
)

// A Layout says how records look as text.
type Layout struct {
	JSON bool
	// Keys and Values, if set, stand in for the classes that a file names.
	Keys, Values *seqtext.Format
}

// of fills in the formats from a file's classes.
func (l Layout) of(h seqfile.Header) Layout {
	return Layout{l.JSON, cmp.Or(l.Keys, seqtext.ForClass(h.KeyClass)), cmp.Or(l.Values, seqtext.ForClass(h.ValueClass))}
}

// appendRecord appends a line, or nothing if the record does not fit the layout.
func (l Layout) appendRecord(dst, key, value []byte) ([]byte, error) {
	var line []byte
	var keyErr, valueErr error
	if l.JSON {
		line, keyErr = l.Keys.AppendJSON(append(dst, `{"key":`...), key)
		line, valueErr = l.Values.AppendJSON(append(line, `,"value":`...), value)
		line = append(line, '}')
	} else {
		line, keyErr = l.Keys.AppendText(dst, key)
		line, valueErr = l.Values.AppendText(append(line, '\t'), value)
	}
	if err := recordError(keyErr, valueErr); err != nil {
		return dst, err
	}
	return append(line, '\n'), nil
}

func recordError(keyErr, valueErr error) error {
	switch {
	case keyErr != nil:
		return fmt.Errorf("key: %w", keyErr)
	case valueErr != nil:
		return fmt.Errorf("value: %w", valueErr)
	}
	return nil
}

// A stdoutError ends a command at once, whereas a bad input lets it go on to the next.
type stdoutError struct{ error }

func (e stdoutError) Unwrap() error { return e.error }

const printSize = 128 << 10

func (t *Tool) print(text []byte) error {
	if _, err := t.Stdout.Write(text); err != nil {
		return stdoutError{err}
	}
	return nil
}

// Cat prints SequenceFiles and text, compressed or not, as hadoop fs -text does.
func (t *Tool) Cat(ctx context.Context, locations []string, layout Layout) error {
	return t.eachInput(ctx, locations, func(in *input) error { return t.cat(in, layout) })
}

// CatFile is Cat for one file that the caller has opened.
func (t *Tool) CatFile(ctx context.Context, name string, content io.ReadCloser) error {
	return t.cat(&input{ctx, name, content}, Layout{})
}

func (t *Tool) cat(in *input, layout Layout) error {
	content, isSequenceFile, err := sniff(in)
	if err != nil {
		return err
	}
	defer content.Close()
	if isSequenceFile {
		return t.catRecords(content, in.name, layout)
	}
	var offset int64
	if layout.JSON {
		offset, err = t.catLinesAsJSON(content)
	} else {
		offset, err = t.catBytes(content)
	}
	if _, ok := errors.AsType[stdoutError](err); err != nil && !ok {
		return fmt.Errorf("%s: after %d bytes of text: %w", in.name, offset, err)
	}
	return err
}

func (t *Tool) catRecords(content io.Reader, name string, layout Layout) error {
	r, err := seqfile.NewReader(content, t.readerOptions(name))
	if err != nil {
		return err
	}
	layout = layout.of(r.Header())
	var text []byte
	for r.Next() {
		if text, err = layout.appendRecord(text, r.Key(), r.Value()); err != nil {
			r.Reject(err)
		} else if len(text) >= printSize {
			if err := t.print(seqtext.AsJavaPrints(text, 0)); err != nil {
				return err
			}
			text = text[:0]
		}
	}
	return cmp.Or(t.print(seqtext.AsJavaPrints(text, 0)), r.Err())
}

func (t *Tool) catBytes(content io.Reader) (offset int64, err error) {
	buffer := make([]byte, printSize)
	for {
		n, err := content.Read(buffer)
		offset += int64(n)
		if err := cmp.Or(t.print(buffer[:n]), err); err == io.EOF { //nolint:errorlint // Only a bare io.EOF is a clean end.
			return offset, nil
		} else if err != nil {
			return offset, err
		}
	}
}

// catLinesAsJSON prints the records that a job would get: each line, under its offset.
func (t *Tool) catLinesAsJSON(content io.Reader) (offset int64, err error) {
	r := newLineReader(content, t.MaxSize)
	var text []byte
	for line, ok := r.Next(); ok; line, ok = r.Next() {
		text = strconv.AppendInt(append(text, `{"key":`...), r.LineOffset, 10)
		if text = append(seqtext.Quoted(append(text, `,"value":`...), line), "}\n"...); len(text) >= printSize {
			if err := t.print(text); err != nil {
				return r.Offset(), err
			}
			text = text[:0]
		}
	}
	return r.Offset(), cmp.Or(t.print(text), r.Err())
}
