package streaming

import (
	"fmt"
	"io"
	"iter"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/streamio"
	"github.com/gohadoop/gohadoop/seqfile"
	"github.com/gohadoop/gohadoop/writable"
)

const (
	inputFormatSetting = "mapred.input.format.class"
	// These carry the classes of the first input file to the tasks.
	inputKeysSetting   = "gohadoop.stream.input.key.class"
	inputValuesSetting = "gohadoop.stream.input.value.class"
)

// A commandInput is one of the typed formats, as [Commands] reads it. A record is
// valid only until the next.
type commandInput struct {
	InputFormat[string, string]
	classes streamio.Classes
	// sniff, if not nil, finds the classes of a split's file.
	sniff func(*Task, Split) (streamio.Classes, error)
	// keyIsNoise says that a mapper gets only the values, unless it asks.
	keyIsNoise bool
}

func newCommandInput(settings *conf.Reader) (*commandInput, error) {
	text := textInput{anyEncoding: true, lends: true}
	noted := streamio.Classes{
		Key:   streamio.Class(settings.Trimmed(inputKeysSetting, string(streamio.Text))),
		Value: streamio.Class(settings.Trimmed(inputValuesSetting, string(streamio.Text))),
	}
	switch class := settings.Trimmed(inputFormatSetting, "TextInputFormat"); stockClass(class) {
	case "TextInputFormat":
		return &commandInput{InputFormat: offsetInput{text}, classes: streamio.Lines, keyIsNoise: true}, nil
	case "NLineInputFormat":
		return &commandInput{InputFormat: offsetInput{nLineInput{text}}, classes: streamio.Lines}, nil
	case "CombineTextInputFormat":
		return &commandInput{InputFormat: offsetInput{CombinedInput[int64, string](text)}, classes: streamio.Lines}, nil
	case "KeyValueTextInputFormat":
		return &commandInput{InputFormat: keyValueInput{text}, classes: streamio.Texts}, nil
	case "SequenceFileAsTextInputFormat":
		return &commandInput{InputFormat: SequenceFileTextInput(), classes: streamio.Texts}, nil
	case "SequenceFileAsBinaryInputFormat":
		return &commandInput{InputFormat: rawSequenceInput(false), classes: streamio.RawBytesFormat.Classes()}, nil
	case "SequenceFileInputFormat":
		return &commandInput{InputFormat: rawSequenceInput(true), classes: noted, sniff: sequenceClasses}, nil
	case "AutoInputFormat":
		return &commandInput{InputFormat: autoInput{offsetInput{text}}, classes: noted, sniff: autoClasses}, nil
	case "StreamInputFormat":
		format, err := recordReaderInput(settings)
		return &commandInput{InputFormat: format, classes: streamio.Texts}, err
	default:
		return nil, refusedClass("-inputformat", class)
	}
}

func (in *commandInput) classesOf(t *Task, split Split) (streamio.Classes, error) {
	if in.sniff == nil {
		return in.classes, nil
	}
	return in.sniff(t, split)
}

// noteClasses puts the classes of a split in the job's settings.
func (in *commandInput) noteClasses(t *Task, split Split) error {
	classes, err := in.classesOf(t, split)
	if err != nil {
		return fmt.Errorf("%s: %w", split.fileName(), err)
	}
	t.runtime.Job.Settings.Set(inputKeysSetting, string(classes.Key))
	t.runtime.Job.Settings.Set(inputValuesSetting, string(classes.Value))
	return nil
}

// identity is Hadoop's IdentityMapper.
func (in *commandInput) identity() Mapper[string, string] {
	return MapTask(in, func(c *Context[string, string], records iter.Seq2[string, string]) error {
		classes, err := in.classesOf(c.Task, c.split)
		if err != nil {
			return err
		}
		if classes != in.classes {
			return fmt.Errorf("the file has %v, but the first has %v: without a mapper, they must be the same", classes, in.classes)
		}
		for key, value := range records {
			c.Emit(key, value)
		}
		return nil
	})
}

// An offsetInput gives a line's offset as a serialized LongWritable.
type offsetInput struct{ InputFormat[int64, string] }

func (f offsetInput) Read(t *Task, split Split, yield func(key, value string) bool) error {
	key := make([]byte, 0, 8)
	return f.InputFormat.Read(t, split, func(offset int64, line string) bool {
		return yield(asString(writable.AppendLong(key, offset)), line)
	})
}

// rawSequenceInput gives records as their own classes if unwrap is set, and
// otherwise their serialized bytes.
func rawSequenceInput(unwrap bool) InputFormat[string, string] {
	return sequenceInput[string, string]{func(r *seqfile.Reader) iter.Seq2[string, string] {
		var classes streamio.Classes
		if unwrap {
			classes = streamio.HeaderClasses(r.Header())
		}
		return func(yield func(key, value string) bool) { classes.ReadSequence(r, yield) }
	}}
}

func sequenceClasses(t *Task, split Split) (streamio.Classes, error) {
	file, err := t.Open(split.Path)
	if err != nil {
		return streamio.Classes{}, err
	}
	defer file.Close()
	header, err := seqfile.ReadHeader(file, seqfile.ReaderOptions{})
	return streamio.HeaderClasses(header), err
}

// An autoInput reads each file as a SequenceFile if it is one, and else as text.
type autoInput struct{ offsetInput }

func (f autoInput) Read(t *Task, split Split, yield func(key, value string) bool) error {
	if isSequenceFile(t, split) {
		return rawSequenceInput(true).Read(t, split, yield)
	}
	return f.offsetInput.Read(t, split, yield)
}

func autoClasses(t *Task, split Split) (streamio.Classes, error) {
	if isSequenceFile(t, split) {
		return sequenceClasses(t, split)
	}
	return streamio.Lines, nil
}

// isSequenceFile leaves a file that cannot be read to the reader of text.
func isSequenceFile(t *Task, split Split) bool {
	file, err := t.Open(split.Path)
	if err != nil {
		return false
	}
	defer file.Close()
	var start [streamio.MagicSize]byte
	_, err = io.ReadFull(file, start[:])
	return err == nil && streamio.IsSequenceFile(start[:])
}
