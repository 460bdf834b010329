package streaming

import (
	"fmt"
	"io"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/seqconf"
	"github.com/gohadoop/gohadoop/seqfile"
)

// SequenceFileOutput writes each part as a SequenceFile. A struct needs a
// JavaClass method to go into one.
//
// The setting mapreduce.output.fileoutputformat.compress compresses the files,
// with the codec and type (RECORD or BLOCK) of the settings below it.
func SequenceFileOutput[K, V any]() OutputFormat[K, V] {
	return sequenceOutput[K, V]{[]string{""}, func(files []io.Writer, options seqfile.WriterOptions) (appender[K, V], error) {
		return seqfile.NewTypedWriter[K, V](files[0], options)
	}}
}

// MapFileOutput is like [SequenceFileOutput], but makes each part a MapFile, in
// which keys can be looked up. They must be written in their natural order.
func MapFileOutput[K, V any]() OutputFormat[K, V] {
	suffixes := []string{"/" + seqfile.MapDataName, "/" + seqfile.MapIndexName}
	return sequenceOutput[K, V]{suffixes, func(files []io.Writer, options seqfile.WriterOptions) (appender[K, V], error) {
		return seqfile.NewMapWriter[K, V](files[0], files[1], options)
	}}
}

type sequenceOutput[K, V any] struct {
	suffixes []string // of the part's files
	start    func(files []io.Writer, options seqfile.WriterOptions) (appender[K, V], error)
}

type appender[K, V any] interface {
	Append(key K, value V) error
	Close() error
}

func (f sequenceOutput[K, V]) check(settings *conf.Reader) error {
	options, err := sequenceOptions(settings, 1)
	if err != nil {
		return err
	}
	if _, err := f.start([]io.Writer{io.Discard, io.Discard}, options); err != nil {
		return fmt.Errorf("output: %w", err)
	}
	return nil
}

func (f sequenceOutput[K, V]) Open(t *Task) (RecordWriter[K, V], error) {
	options, err := sequenceOptions(t.settings, t.outputCores())
	if err != nil {
		return nil, err
	}
	files := make([]io.Writer, len(f.suffixes))
	for i, suffix := range f.suffixes {
		// The task closes them.
		if files[i], err = t.Create(t.PartName() + suffix); err != nil {
			return nil, err
		}
	}
	writer, err := f.start(files, options)
	return sequenceWriter[K, V]{writer}, err
}

type sequenceWriter[K, V any] struct{ appender[K, V] }

func (w sequenceWriter[K, V]) Write(key K, value V) error { return w.Append(key, value) }

func sequenceOptions(settings *conf.Reader, goroutines int) (seqfile.WriterOptions, error) {
	options := seqconf.WriterOptions(settings)
	options.Goroutines = goroutines
	compression, err := outputCodec(settings)
	if compression == nil {
		return options, err
	}
	if err := options.Compression.UnmarshalText([]byte(settings.Trimmed(compressSetting+".type", "RECORD"))); err != nil {
		return options, fmt.Errorf("%s.type: %w", compressSetting, err)
	}
	if options.Compression != seqfile.None {
		options.Codec = compression.Class()
	}
	return options, nil
}
