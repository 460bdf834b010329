// Package child runs an external program for a task, and leaves none of it running.
package child

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/gohadoop/gohadoop/internal/guard"
)

// A Command is a program and the three functions, run concurrently, that serve
// its standard streams.
type Command struct {
	Path string
	Args []string // starting with the program's name
	Env  []string
	Dir  string

	// Feed writes the program's input. Writes fail once nothing reads it.
	Feed func(stdin io.Writer)
	// Read consumes the program's output to its end.
	Read func(stdout io.Reader) error
	// Log takes each line of stderr, and reports whether it is a message that
	// could explain a failure.
	Log func(line []byte) bool
	// Stop, if not nil, is called as soon as the command has failed, and must
	// make Feed and Read return soon.
	Stop func()
	// Warn gives the program a signal and a moment to clean up, before it is killed.
	Warn bool
	// IgnoreExitStatus makes every exit a success.
	IgnoreExitStatus bool
}

const (
	warningTime = 3 * time.Second
	// escapedTime is how long stderr is read while a process outside the group holds it.
	escapedTime = 10 * time.Second
)

// An ExitError reports a program that ended badly.
type ExitError struct {
	State *os.ProcessState
	// Stderr holds its last messages.
	Stderr []string
}

// Error returns a predicate, to follow the caller's name for the program.
func (e *ExitError) Error() string {
	text := fmt.Sprintf("ended with %v", e.State)
	if len(e.Stderr) > 0 {
		text += "\nThe last lines of its stderr:\n  " + strings.Join(e.Stderr, "\n  ")
	}
	return text
}

// Run starts the program, and waits for it and for the end of its output. When
// Run returns, every process in the program's group has been killed.
func (c Command) Run(ctx context.Context) error {
	// The kernel ties the child's life to that of the thread that starts it.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	cmd := &exec.Cmd{Path: c.Path, Args: c.Args, Env: c.Env, Dir: c.Dir, SysProcAttr: processAttributes()}
	streams, err := start(cmd)
	if err != nil {
		return fmt.Errorf("could not be started: %w", err)
	}

	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	exited, stopped := make(chan struct{}), make(chan struct{})
	disarm := context.AfterFunc(ctx, func() {
		defer close(stopped)
		if c.Warn && cmd.Process.Signal(syscall.SIGTERM) == nil {
			select {
			case <-exited:
			case <-time.After(warningTime):
			}
		}
		kill(cmd.Process)
		if c.Stop != nil {
			c.Stop()
		}
		streams.abandon()
	})

	var messages tail
	var input, output, log sync.WaitGroup
	serve := func(group *sync.WaitGroup, stream *os.File, f func() error) {
		group.Add(1)
		go guard.Run(f, func(err error) {
			defer group.Done()
			if err != nil {
				fail(err)
			}
			_ = stream.Close()
		})
	}
	serve(&input, streams.stdin, func() error { c.Feed(streams.stdin); return nil })
	serve(&output, streams.stdout, func() error { return c.Read(streams.stdout) })
	serve(&log, streams.stderr, func() error { messages.read(streams.stderr, c.Log); return nil })

	exit := &ExitError{}
	if err := cmd.Wait(); cmd.ProcessState == nil {
		fail(err)
	} else if exit.State = cmd.ProcessState; err != nil && !c.IgnoreExitStatus {
		fail(exit)
	}
	close(exited)
	output.Wait()
	// What the program has left in the background may hold stderr open for ever.
	stragglers := time.AfterFunc(lastWords, func() {
		kill(cmd.Process)
		_ = streams.stderr.SetReadDeadline(time.Now().Add(escapedTime))
	})
	log.Wait()
	stragglers.Stop()
	kill(cmd.Process)
	_ = streams.stdin.Close()
	input.Wait()
	if !disarm() {
		<-stopped
	}
	if err := context.Cause(ctx); !errors.Is(err, exit) {
		return err
	}
	exit.Stderr = messages.lines
	return exit
}
