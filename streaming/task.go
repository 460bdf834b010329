package streaming

import (
	"context"
	"fmt"
	"io"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/task"
)

// A Task is the map or reduce task that a job's code is running in.
type Task struct {
	runtime  *task.Context
	settings *conf.Reader
	// streamingNames gives part files the names that Hadoop Streaming does.
	streamingNames bool

	// outputName takes the place of "part", for a NamedOutput's format.
	outputName   string
	namedOutputs map[string]io.Closer

	// outputMayKeep is set if records go to code that is not ours, so that none may be lent.
	outputMayKeep bool

	split    Split
	position func() string
	// sampling is set while the mapper runs only for its keys to be sampled.
	sampling bool
	// planning is set while an input format makes its splits.
	planning *splitRequest
	// pipe is set if the task is a stage, between standard input and output.
	pipe *pipe
}

func newTask(c *task.Context, streamingNames bool) *Task {
	return &Task{runtime: c, settings: c.Job.Settings.Reader(), streamingNames: streamingNames, namedOutputs: map[string]io.Closer{}}
}

// Context returns a context that ends when the task should stop.
func (t *Task) Context() context.Context { return t.runtime }

// Settings returns the job's settings. Reading a malformed one fails the task.
func (t *Task) Settings() *conf.Reader { return t.settings }

// Counter returns the counter with the given name.
func (t *Task) Counter(group, name string) Counter {
	return Counter{t.runtime.Counters.Counter(group, name), t.runtime}
}

// KeepAlive tells the runtime that the task is at work. One that neither reads,
// emits nor counts for mapreduce.task.timeout (ten minutes) fails.
func (t *Task) KeepAlive() { t.runtime.Proceed() }

// Number returns the number of the task's part file. A reducer's is its partition.
func (t *Task) Number() int { return t.runtime.Spec.Number }

// InputFile returns the URI of the file that a mapper is reading, such as
// file:/data/a.txt. It is empty in a reducer.
func (t *Task) InputFile() string {
	if t.pipe != nil && t.runtime.Spec.Kind == task.Map && t.split.Path == "" {
		t.runtime.Fail(errNoInputFile)
	}
	return t.split.Path
}

// A File is open for reading.
type File interface {
	io.ReadSeekCloser
	io.ReaderAt
}

// Open opens a path or URI, as it would be given for a job's input.
func (t *Task) Open(name string) (File, error) {
	path, err := t.runtime.Job.Paths.Resolve(name)
	if err != nil {
		return nil, err
	}
	return path.FS.Open(t.runtime, path.Name)
}

// Create makes a file in the job's output folder, which appears there only if the
// job succeeds. The name may have slashes, and no two tasks may use the same one.
// Writes are not buffered. Any error in writing or closing the file fails the
// task, and what is still open when the task ends is closed.
func (t *Task) Create(name string) (io.WriteCloser, error) {
	if t.pipe != nil {
		return t.pipe.create(t, name)
	}
	return t.runtime.Create(name)
}

const baseNameSetting = "mapreduce.output.basename"

// PartName returns the name of the task's part file, such as part-r-00000.
func (t *Task) PartName() string {
	base := t.outputName
	if base == "" && t.streamingNames {
		return fmt.Sprintf("part-%05d", t.Number())
	} else if base == "" {
		base = t.settings.Trimmed(baseNameSetting, "part")
	}
	return fmt.Sprintf("%s-%s-%05d", base, t.runtime.Spec.Kind, t.Number())
}

// outputCores returns the cores for one output file. There may be any number of
// named ones, so those get no goroutines, nor the buffers that go with them.
func (t *Task) outputCores() int {
	if t.outputName != "" {
		return 1
	}
	return t.runtime.Cores
}

// finish returns the error that a task's work ends with.
func (t *Task) finish(err error) error {
	if t.settings.Err() != nil {
		return t.settings.Err()
	}
	if failure := t.runtime.Failure(); failure != nil {
		return failure
	}
	return err
}

// A Context is a [Task] that emits keys of type K with values of type V.
type Context[K, V any] struct {
	*Task
	emit func(K, V)
}

// Emit writes a record. It keeps nothing that key or value refer to, and is not
// safe for concurrent use. If the record cannot be written, the task fails and
// gets no more input.
func (c *Context[K, V]) Emit(key K, value V) {
	if c.runtime.Proceed() {
		c.emit(key, value)
	}
}
