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

// Watch runs an attempt's work on a goroutine of its own, so that code which
// hangs, panics or ends that goroutine still comes to an error. It stops an
// attempt that shows no life for mapreduce.task.timeout. Once work has ended, it
// closes c and calls finally.
func Watch(c *Context, work func() error, finally func()) error {
	settings := c.Job.Settings.Reader()
	timeout := settings.Duration("mapreduce.task.timeout", 10*time.Minute, time.Millisecond)
	if settings.Err() != nil {
		c.Fail(settings.Err())
		work = c.Failure
	}
	returned, finished := make(chan struct{}), make(chan error, 1)
	go guard.Run(work, func(err error) {
		close(returned)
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
			if !closesWithin(returned, stopGrace) {
				return stuckError{c.Failure()}
			}
			return <-finished
		}
	}
}

func closesWithin(signal <-chan struct{}, limit time.Duration) bool {
	select {
	case <-signal:
	case <-time.After(limit):
	}
	// If the process was suspended both are ready, and the signal must win.
	select {
	case <-signal:
		return true
	default:
		return false
	}
}
