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

	cancel  context.CancelCauseFunc
	stopped atomic.Bool
	done    atomic.Int64 // bytes of input read

	mu    sync.Mutex
	files []io.Closer
}

// NewContext starts an attempt, which must end with a call to Fail or Close.
func NewContext(ctx context.Context, job *Job, spec Spec, cores int) *Context {
	c := &Context{Job: job, Spec: spec, Cores: cores}
	c.Context, c.cancel = context.WithCancelCause(ctx)
	context.AfterFunc(c.Context, func() { c.stopped.Store(true) })
	return c
}

// Stopped reports whether the attempt has failed or been cancelled. It is cheap
// enough to ask for each record.
func (c *Context) Stopped() bool { return c.stopped.Load() }

// Fail stops the attempt. The first error is kept.
func (c *Context) Fail(err error) {
	c.cancel(err)
	c.stopped.Store(true)
}

// Halt makes Stopped true ahead of an error that is still being put together.
func (c *Context) Halt() { c.stopped.Store(true) }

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
	if c.Job.Staging.FS == nil {
		return nil, fmt.Errorf("cannot create %s: the job has no output folder", name)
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
