// Package process is what a program's main function does for the whole process:
// signals, the last error message and the exit status.
package process

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// Exit statuses that every command shares.
const (
	ExitFailure = 1
	ExitUsage   = 2
	// exitSignal plus its number is the shell's status for death by a signal.
	exitSignal = 128
)

const cleanUpTime = 3 * time.Second

type exitError struct {
	error
	code int
}

func (e exitError) Unwrap() error { return e.error }

// WithExitCode returns err, to end the process with the given status.
func WithExitCode(err error, code int) error { return exitError{err, code} }

// Exit returns the error that ends the process with a status and no message, or nil for 0. It is
// for a command that has done its own reporting.
func Exit(code int) error {
	if code == 0 {
		return nil
	}
	return exitError{errReported, code}
}

var errReported = errors.New("already reported")

// Run calls main under a context that ends when the process is asked to stop,
// prints its error after name, and returns the exit status.
func Run(name string, main func(context.Context) error) int {
	ctx, cancel := context.WithCancelCause(context.Background())
	defer cancel(nil)
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(s) { // as under nohup
			signal.Notify(signals, s)
		}
	}
	go func() {
		s := (<-signals).(syscall.Signal)
		cancel(WithExitCode(fmt.Errorf("stopped by a signal (%v)", s), exitSignal+int(s)))
		// timeout(1) sends two at once. A later one ends the process as it is.
		time.Sleep(cleanUpTime)
		signal.Stop(signals)
	}()

	err := main(ctx)
	if err == nil {
		return 0
	}
	reported := errors.Is(err, errReported)
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	if !reported {
		fmt.Fprintf(os.Stderr, "%s: %v\n", name, err)
	}
	if exit, ok := errors.AsType[exitError](err); ok {
		return exit.code
	}
	return ExitFailure
}
