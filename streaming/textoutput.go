package streaming

import (
	"io"
	"reflect"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/padded"
	"github.com/gohadoop/gohadoop/writable"
)

const (
	outputSeparatorSetting = "mapreduce.output.textoutputformat.separator"

	writeBufferSize = 256 << 10
	// namedBufferSize is small because a task may have thousands of named outputs.
	namedBufferSize = 16 << 10
)

// TextOutput writes a line for each record: the key and the value as Java prints
// them, with a tab or the setting mapreduce.output.textoutputformat.separator
// between. A [writable.Null] is left out, and so is the separator.
//
// The setting mapreduce.output.fileoutputformat.compress compresses the files.
func TextOutput[K, V any]() OutputFormat[K, V] { return textOutput[K, V]{} }

type textOutput[K, V any] struct{}

func (textOutput[K, V]) check(settings *conf.Reader) error {
	if _, _, err := recordCodecs[K, V]("output"); err != nil {
		return err
	}
	_, err := outputCodec(settings)
	return err
}

func (textOutput[K, V]) Open(t *Task) (_ RecordWriter[K, V], err error) {
	w := padded.New(textWriter[K, V]{hasKey: !isNull[K](), hasValue: !isNull[V](), bufferSize: writeBufferSize})
	if t.outputName != "" {
		w.bufferSize = namedBufferSize
	}
	if w.hasKey && w.hasValue {
		w.separator = t.settings.String(outputSeparatorSetting, "\t")
	}
	if w.keys, w.values, err = recordCodecs[K, V]("output"); err != nil {
		return nil, err
	}
	if w.file, err = createStream(t, t.PartName()); err != nil {
		return nil, err
	}
	return w, nil
}

func isNull[T any]() bool { return reflect.TypeFor[T]() == reflect.TypeFor[writable.Null]() }

type textWriter[K, V any] struct {
	file             io.WriteCloser
	buffer           []byte
	bufferSize       int
	separator        string
	hasKey, hasValue bool
	keys             *writable.Codec[K]
	values           *writable.Codec[V]
	key              K
	value            V
}

func (w *textWriter[K, V]) Write(key K, value V) error {
	w.key, w.value = key, value
	line := w.buffer
	if w.hasKey {
		line = w.keys.AppendText(line, &w.key)
	} else if !w.hasValue {
		return nil
	}
	if w.hasValue {
		if len(w.separator) == 1 {
			line = append(line, w.separator[0])
		} else {
			line = append(line, w.separator...)
		}
		line = w.values.AppendText(line, &w.value)
	}
	if w.buffer = append(line, '\n'); len(w.buffer) >= w.bufferSize { //nolint:gocritic // line is w.buffer.
		return w.flush()
	}
	return nil
}

func (w *textWriter[K, V]) flush() error {
	_, err := w.file.Write(w.buffer)
	w.buffer = w.buffer[:0]
	return err
}

func (w *textWriter[K, V]) Close() error {
	err := w.flush()
	if closeErr := w.file.Close(); err == nil {
		err = closeErr
	}
	return err
}
