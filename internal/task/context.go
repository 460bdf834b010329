package task

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gohadoop/gohadoop/internal/storage"
)

// A Context is one attempt at a task. It is safe for concurrent use.
type Context struct {
	context.Context
	Job      *Job
	Spec     Spec
	Counters Counters
	// Cores is how many cores the task has to itself.
	Cores int

	cancel context.CancelCauseFunc
	state  atomic.Int32
	done   atomic.Int64 // bytes of input read

	mu    sync.Mutex
	files []io.Closer
}

// NewContext starts an attempt, which must end with a call to Fail or Close.
func NewContext(ctx context.Context, job *Job, spec Spec, cores int) *Context {
	c := &Context{Job: job, Spec: spec, Cores: cores}
	c.Context, c.cancel = context.WithCancelCause(ctx)
	context.AfterFunc(c.Context, c.Halt)
	return c
}

// The states of an attempt.
const (
	alive = iota
	asked // whether it is alive
	stopped
)

// Proceed shows that the attempt is alive, and reports whether it should go on.
// It is cheap enough to call for each record.
func (c *Context) Proceed() bool { return c.state.Load() == alive || c.answer() }

func (c *Context) answer() bool {
	c.state.CompareAndSwap(asked, alive)
	return c.state.Load() != stopped
}

// askForLife reports whether Proceed has been called since the last time.
func (c *Context) askForLife() bool { return c.state.CompareAndSwap(alive, asked) }

// Fail stops the attempt. The first error is kept.
func (c *Context) Fail(err error) {
	c.cancel(err)
	c.Halt()
}

// Halt makes Proceed false, ahead of an error that is still being put together.
func (c *Context) Halt() { c.state.Store(stopped) }

// Failure returns why the attempt has stopped, or nil.
func (c *Context) Failure() error { return context.Cause(c.Context) }

// Close ends the attempt and closes the files that it has left open. It returns
// the attempt's first error, which is err unless there was one before.
func (c *Context) Close(err error) error {
	if err != nil {
		c.Fail(err)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, file := range c.files {
		if err := file.Close(); err != nil {
			c.Fail(err)
		}
	}
	c.files, err = nil, c.Failure()
	c.cancel(nil)
	return err
}

// Advance records that the task has read more of its input.
func (c *Context) Advance(bytes int) error {
	c.done.Add(int64(bytes))
	c.Proceed()
	return c.Failure()
}

// Advanced returns the sum of the calls to Advance.
func (c *Context) Advanced() int64 { return c.done.Load() }

// TaskID returns Hadoop's id for the task.
func (c *Context) TaskID() string { return "task" + c.idSuffix() }

// AttemptID returns Hadoop's id for the attempt.
func (c *Context) AttemptID() string {
	return fmt.Sprintf("attempt%s_%d", c.idSuffix(), c.Spec.Attempt)
}

func (c *Context) idSuffix() string {
	return fmt.Sprintf("%s_%s_%06d", strings.TrimPrefix(c.Job.ID, "job"), c.Spec.Kind, c.Spec.Number)
}

// WorkDir returns the folder whose files become output if the attempt succeeds.
// Whoever writes there first creates it.
func (c *Context) WorkDir() storage.Path { return c.Job.Staging.Join(c.AttemptID()) }

// Create makes a file of the job's output. The name is relative to the output
// folder, and may have slashes.
func (c *Context) Create(name string) (io.WriteCloser, error) {
	if !filepath.IsLocal(name) {
		return nil, fmt.Errorf("the output file name %q leads outside the output folder", name)
	}
	if err := c.Failure(); err != nil {
		return nil, err
	}
	if c.Job.Staging.FS == nil { // The mapper is only being sampled.
		return discard{}, nil
	}
	path := c.WorkDir().Join(name)
	if err := path.FS.MkdirAll(c, path.Parent().Name); err != nil {
		return nil, err
	}
	raw, err := path.FS.Create(c, path.Name)
	if err != nil {
		return nil, err
	}
	file := &outputFile{task: c, name: name, file: raw, written: c.Counters.Counter(FileOutputGroup, BytesWritten)}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.files = append(c.files, file)
	return file, nil
}
