package streaming

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/gohadoop/gohadoop/internal/lines"
	"github.com/gohadoop/gohadoop/internal/task"
	"github.com/gohadoop/gohadoop/writable"
)

// A pipe takes the place of a task's files, when it runs as a stage.
type pipe struct {
	in     io.Reader
	out    *bufio.Writer
	hosted bool
	// hasPart is set until the part file, which is out, has been created.
	hasPart bool
}

// A lineFormat is [TextInput], or a format that is built on it.
type lineFormat interface{ canReadPipe() bool }

func (textInput) canReadPipe() bool  { return true }
func (nLineInput) canReadPipe() bool { return false }

func readsLines[K, V any](input InputFormat[K, V]) bool {
	format, ok := input.(lineFormat)
	return ok && format.canReadPipe()
}

// readLines is [TextInput]'s Read. A host puts each line's offset before it.
func (p *pipe) readLines(t *Task, yield func(int64, string) bool) (err error) {
	reader := lines.NewSplit(p.in, 0, 0, func(int64) bool { return false }, nil, readBufferSize)
	var number, offset int64
	t.SetPosition(func() string {
		if p.hosted {
			return fmt.Sprintf("%s, byte %d", t.split.fileName(), offset)
		}
		return fmt.Sprintf("standard input, line %d", number)
	})
	var blocks writable.DataInput
	for line, ok := reader.Next(); ok; line, ok = reader.Next() {
		if number, offset = number+1, reader.LineOffset; p.hosted {
			var digits []byte
			digits, line, ok = bytes.Cut(line, []byte{'\t'})
			if offset, err = strconv.ParseInt(asString(digits), 10, 64); err != nil || !ok {
				return errors.New("a line does not start with its offset and a tab: the job needs Hadoop's TextInputFormat")
			}
		}
		if offset == 0 && isUTF16(line) {
			return errUTF16
		}
		if !yield(offset, asString(blocks.Keep(line))) {
			break
		}
	}
	return reader.Err()
}

// run runs a stage. Hadoop fails one that leaves input unread.
func (p *pipe) run(c *task.Context, program stagedProgram, s stage) error {
	t := newTask(c, true)
	t.pipe = p
	if err := t.finish(program.runStage(t, s)); err != nil {
		return err
	}
	if err := p.out.Flush(); err != nil || !p.hosted {
		return err
	}
	_, err := io.Copy(io.Discard, p.in)
	return err
}

// create is [Task.Create].
func (p *pipe) create(t *Task, name string) (io.WriteCloser, error) {
	switch {
	case !p.hasPart:
		return nil, fmt.Errorf("the job writes the file %s, but a stage has only standard output", name)
	case t.settings.Bool(compressSetting, false):
		return nil, fmt.Errorf("%s is set, but a stage writes plain lines", compressSetting)
	}
	p.hasPart = false
	return partWriter{p}, nil
}

type partWriter struct{ *pipe }

func (w partWriter) Write(text []byte) (int, error) {
	if w.hosted && bytes.IndexByte(text, '\r') >= 0 {
		return 0, errors.New("the output holds a carriage return, which Hadoop Streaming would take for the end of a line")
	}
	return w.out.Write(text)
}

func (partWriter) Close() error { return nil }

var errNoInputFile = errors.New("the mapper asks for its file's name, and standard input has none: give one with -D " + inputFileSetting + "=NAME")
