package task

import (
	"errors"
	"fmt"
	"time"

	"github.com/gohadoop/gohadoop/internal/guard"
)

// stopGrace is how long a stopped attempt has to return.
const stopGrace = 2 * time.Second

// ErrStuck is matched by the error of an attempt that did not return when it was
// stopped. Its goroutine still has its worker.
var ErrStuck = errors.New("the task's code is still running")

type stuckError struct{ error }

func (e stuckError) Unwrap() []error { return []error{e.error, ErrStuck} }

// watch runs an attempt's work on a goroutine of its own, so that code which
// hangs, panics or ends that goroutine still comes to an error. It stops an
// attempt that shows no life for mapreduce.task.timeout.
func watch(c *Context, work func() error, finally func()) error {
	settings := c.Job.Settings.Reader()
	timeout := settings.Duration("mapreduce.task.timeout", 10*time.Minute, time.Millisecond)
	if settings.Err() != nil {
		c.Fail(settings.Err())
		work = c.Failure
	}
	finished := make(chan error, 1)
	go guard.Run(work, func(err error) {
		err = c.Close(err)
		finally()
		finished <- err
	})

	const checksPerTimeout = 4
	var checks <-chan time.Time
	if timeout >= time.Millisecond {
		checks = time.Tick(timeout / checksPerTimeout)
	}
	for silent := 0; ; {
		select {
		case err := <-finished:
			return err
		case <-checks:
			if c.askForLife() {
				silent = 0
			} else if silent++; silent == checksPerTimeout {
				c.Fail(fmt.Errorf("timed out: no input, output or report for %v (mapreduce.task.timeout)", timeout))
			}
		case <-c.Done():
			select {
			case err := <-finished:
				return err
			case <-time.After(stopGrace):
				return stuckError{c.Failure()}
			}
		}
	}
}
