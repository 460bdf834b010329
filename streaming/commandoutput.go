package streaming

import (
	"fmt"
	"io"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/streamio"
	"github.com/gohadoop/gohadoop/seqfile"
	"github.com/gohadoop/gohadoop/writable"
)

const outputFormatSetting = "mapred.output.format.class"

// newCommandOutput returns the typed format that the settings name, for records
// of the given classes.
func newCommandOutput(classes streamio.Classes, settings *conf.Reader) (OutputFormat[string, string], error) {
	class := settings.Trimmed(outputFormatSetting, "TextOutputFormat")
	if stockClass(class) != "LazyOutputFormat" {
		return namedCommandOutput(class, classes)
	}
	format, err := namedCommandOutput(settings.Trimmed("mapreduce.output.lazyoutputformat.outputformat", "TextOutputFormat"), classes)
	return LazyOutput(format), err
}

func namedCommandOutput(class string, classes streamio.Classes) (OutputFormat[string, string], error) {
	switch stockClass(class) {
	case "TextOutputFormat":
		return commandTextOutput(classes), nil
	case "NullOutputFormat":
		return NullOutput[string, string](), nil
	case "SequenceFileOutputFormat":
		format := withClasses(SequenceFileOutput[seqfile.Raw, seqfile.Raw](), classes)
		return convertOutput(format, serialized(classes.Key), serialized(classes.Value)), nil
	case "MapFileOutputFormat":
		if classes.Key != streamio.Text {
			return nil, fmt.Errorf("-outputformat %s needs text keys here, but they are %s", class, classes.Key)
		}
		format := withClasses(MapFileOutput[string, seqfile.Raw](), classes)
		return convertOutput(format, printed(classes.Key), serialized(classes.Value)), nil
	}
	return nil, refusedClass("-outputformat", class)
}

func commandTextOutput(classes streamio.Classes) OutputFormat[string, string] {
	switch {
	case classes == streamio.Texts:
		return TextOutput[string, string]()
	case classes.Key == streamio.Null && classes.Value == streamio.Null:
		return convertOutput(TextOutput[writable.Null, writable.Null](), dropped, dropped)
	case classes.Key == streamio.Null:
		return convertOutput(TextOutput[writable.Null, string](), dropped, printed(classes.Value))
	case classes.Value == streamio.Null:
		return convertOutput(TextOutput[string, writable.Null](), printed(classes.Key), dropped)
	}
	return convertOutput(TextOutput[string, string](), printed(classes.Key), printed(classes.Value))
}

// withClasses gives a format of SequenceFiles the classes for its header.
func withClasses[K, V any](format OutputFormat[K, V], classes streamio.Classes) OutputFormat[K, V] {
	f := format.(sequenceOutput[K, V])
	start := f.start
	f.start = func(files []io.Writer, options seqfile.WriterOptions) (appender[K, V], error) {
		options.KeyClass, options.ValueClass = string(classes.Key), string(classes.Value)
		return start(files, options)
	}
	return f
}

// A conversion makes a function, for one task, whose result lasts until its next call.
type conversion[T any] func() func(string) (T, error)

func dropped() func(string) (writable.Null, error) {
	return func(string) (writable.Null, error) { return writable.Null{}, nil }
}

func printed(class streamio.Class) conversion[string] {
	return func() func(string) (string, error) {
		toString := class.ToString()
		var text []byte
		return func(s string) (_ string, err error) {
			text, err = toString(text[:0], s)
			return asString(text), err
		}
	}
}

func serialized(class streamio.Class) conversion[seqfile.Raw] {
	return func() func(string) (seqfile.Raw, error) {
		var raw []byte
		return func(s string) (seqfile.Raw, error) {
			raw = class.Serialize(raw[:0], s)
			return raw, nil
		}
	}
}

func convertOutput[K, V any](format OutputFormat[K, V], key conversion[K], value conversion[V]) OutputFormat[string, string] {
	return convertedOutput[K, V]{format, key, value}
}

type convertedOutput[K, V any] struct {
	format OutputFormat[K, V]
	key    conversion[K]
	value  conversion[V]
}

func (f convertedOutput[K, V]) check(settings *conf.Reader) error {
	_, err := checkOutput(f.format, settings)
	return err
}

func (f convertedOutput[K, V]) Open(t *Task) (RecordWriter[string, string], error) {
	writer, err := f.format.Open(t)
	if err != nil {
		return nil, err
	}
	convertKey, convertValue := f.key(), f.value()
	return writerFuncs[string, string]{close: writer.Close, write: func(key, value string) error {
		k, err := convertKey(key)
		if err != nil {
			return err
		}
		v, err := convertValue(value)
		if err != nil {
			return err
		}
		return writer.Write(k, v)
	}}, nil
}
