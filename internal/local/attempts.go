package local

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gohadoop/gohadoop/internal/task"
)

// runPhase runs tasks in order, several at a time, until one fails for good.
func (r *runner) runPhase(ctx context.Context, fail func(error), p *phase, tasks []*localTask) {
	p.tasks.Store(&tasks)
	slots := min(p.slots, len(tasks))
	var next atomic.Int64
	var running sync.WaitGroup
	for slot := range slots {
		running.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(tasks) && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				if err := r.runTask(ctx, tasks[i], p.attempts, slot, r.Resources.Cores/slots); err != nil {
					fail(err)
				}
			}
		})
	}
	running.Wait()
}

func (r *runner) runTask(ctx context.Context, t *localTask, attempts, slot, cores int) (err error) {
	launched, failed := task.LaunchedMaps, task.FailedMaps
	if t.spec.Kind == task.Reduce {
		launched, failed = task.LaunchedReduces, task.FailedReduces
	}
	for spec := t.spec; ; spec.Attempt++ {
		r.counters.Counter(task.JobGroup, launched).Add(1)
		c := task.NewContext(ctx, r.Job, spec, cores)
		t.attempt.Store(c)
		t.output, err = r.executor.run(c, slot, t.input)
		t.attempt.Store(nil)
		if err == nil {
			return r.commit(ctx, t, c)
		}
		if ctx.Err() != nil {
			return err
		}

		r.counters.Counter(task.JobGroup, failed).Add(1)
		if spec.Attempt+1 >= attempts || errors.Is(err, task.ErrStuck) {
			if spec.Attempt > 0 {
				return fmt.Errorf("%v failed %d times: %w", spec, spec.Attempt+1, err)
			}
			return fmt.Errorf("%v failed: %w", spec, err)
		}
		cause, _, _ := strings.Cut(err.Error(), "\n")
		fmt.Fprintf(r.Job.Log, "%v failed, and is tried again: %s\n", spec, cause)
		if err := c.WorkDir().FS.RemoveAll(ctx, c.WorkDir().Name); err != nil {
			return err
		}
	}
}

func (r *runner) commit(ctx context.Context, t *localTask, c *task.Context) error {
	if err := r.Committer.CommitAttempt(ctx, c.WorkDir()); err != nil {
		return fmt.Errorf("%v: %w", t.spec, err)
	}
	r.counters.AddAll(c.Counters.Values())
	t.succeeded.Store(true)
	return nil
}
