package streaming

import (
	"fmt"
	"io"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/codec"
	"github.com/gohadoop/gohadoop/internal/padded"
	"github.com/gohadoop/gohadoop/internal/seqconf"
	"github.com/gohadoop/gohadoop/internal/task"
)

// An OutputFormat writes a job's records. It is used by many tasks at once.
type OutputFormat[K, V any] interface {
	// Open returns the writer for one task. Files made with [Task.Create] become
	// output only if the job succeeds.
	Open(t *Task) (RecordWriter[K, V], error)
}

// A RecordWriter writes the records of one task.
type RecordWriter[K, V any] interface {
	// Write may keep strings, but must copy a slice or a map, which the caller of
	// [Context.Emit] may reuse.
	Write(key K, value V) error
	// Close is called when the task ends. If it has failed, t.Context has ended.
	Close() error
}

// A checkedFormat can tell before any work whether it would open.
type checkedFormat interface {
	check(settings *conf.Reader) error
}

// checkOutput returns the format to use in place of one that may be nil.
func checkOutput[K, V any](format OutputFormat[K, V], settings *conf.Reader) (OutputFormat[K, V], error) {
	if format == nil {
		format = TextOutput[K, V]()
	}
	if checked, ok := format.(checkedFormat); ok {
		return format, checked.check(settings)
	}
	return format, nil
}

// writeOutput runs body with a context that emits to the task's writer.
func writeOutput[K, V any](t *Task, format OutputFormat[K, V], counter string, body func(*Context[K, V]) error) error {
	writer, err := format.Open(t)
	if err != nil {
		return t.finish(err)
	}
	_, isOurs := format.(checkedFormat)
	_, wrapsAnother := format.(wrappedOutput[K, V])
	t.outputMayKeep = !isOurs || wrapsAnother
	records := padded.New(int64(0))
	err = body(&Context[K, V]{t, func(key K, value V) {
		*records++
		if err := writer.Write(key, value); err != nil {
			t.runtime.Fail(err)
		}
	}})
	t.runtime.Counters.Count(counter, *records)
	return t.closeOutputs(err, writer)
}

const compressSetting = "mapreduce.output.fileoutputformat.compress"

// outputCodec returns the codec that Hadoop's settings ask for, or nil.
func outputCodec(settings *conf.Reader) (*codec.Codec, error) {
	if !settings.Bool(compressSetting, false) {
		return nil, nil
	}
	chosen, err := codec.ByName(settings.Trimmed(compressSetting+".codec", codec.Default.Class()))
	if err != nil {
		return nil, fmt.Errorf("%s.codec: %w", compressSetting, err)
	}
	return chosen.With(codec.Options(seqconf.WriterOptions(settings).Levels))
}

// formatMemory returns what a core needs to decode the input and compress the output.
func formatMemory(maps []task.Spec, settings *conf.Reader) int64 {
	reading, writing := 0, 0
	for _, spec := range maps {
		for _, split := range spec.Splits {
			reading = max(reading, split.Memory)
		}
	}
	if c, _ := outputCodec(settings); c != nil {
		writing = max(c.WriterMemory(1), c.WriterMemory(2)/2, sequenceFileMemory)
	}
	return int64(reading + writing)
}

// createStream creates an output file, compressed if the settings say so. Cores
// that the task has to spare do the compressing or the writing.
func createStream(t *Task, name string) (io.WriteCloser, error) {
	compression, err := outputCodec(t.settings)
	if err != nil {
		return nil, err
	}
	if compression != nil {
		name += compression.Suffix()
	}
	file, err := t.Create(name)
	switch {
	case err != nil:
		return nil, err
	case compression != nil:
		return compressedFile{compression.NewWriter(file, t.outputCores()), file}, nil
	case t.outputCores() > 1:
		return task.WriteBehind(file), nil
	}
	return file, nil
}

type compressedFile struct {
	io.WriteCloser
	file io.Closer
}

func (f compressedFile) Close() error {
	if err := f.WriteCloser.Close(); err != nil {
		return err
	}
	return f.file.Close()
}
