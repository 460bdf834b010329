package shell

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"syscall"

	"github.com/gohadoop/gohadoop/internal/options"
	"github.com/gohadoop/gohadoop/internal/shell/volume"
)

// A run is one command in progress. Only the goroutine that runs the verb may print, fail or use
// the queue; the work that it starts may use the rest.
type run struct {
	Env
	tool  *Tool
	verb  *verb
	flags map[string]string

	// ctx ends on an interrupt, or after an error that leaves no point in going on.
	ctx     context.Context
	stop    context.CancelCauseFunc
	volumes *volume.Set

	out      *bufio.Writer
	queue    queue
	progress *progress
	failures int
	exitCode int
}

func newRun(ctx context.Context, env Env, tool *Tool, v *verb) *run {
	r := &run{Env: env, tool: tool, verb: v, flags: map[string]string{}, out: bufio.NewWriterSize(env.Stdout, 64<<10)}
	r.ctx, r.stop = context.WithCancelCause(ctx)
	r.queue.resize(defaultWorkers, defaultWindow)
	return r
}

func (r *run) connect() error {
	settings := r.Settings.Reader()
	umask, err := parseUmask(settings.Trimmed("fs.permissions.umask-mode", "022"))
	if err = cmp.Or(settings.Err(), err); err != nil {
		return err
	}
	r.volumes, err = volume.NewSet(r.Settings, umask)
	return err
}

// close waits for what was started, and returns why the run stopped early, if it did.
func (r *run) close() error {
	r.wait()
	r.progress.end()
	r.endOutput()
	cause := context.Cause(r.ctx)
	r.stop(nil)
	if r.volumes != nil {
		r.volumes.Close()
	}
	return cause
}

func (r *run) stopped() bool { return r.ctx.Err() != nil }

// print leaves any error in r.out, for close.
func (r *run) print(text string) { _, _ = r.out.WriteString(text) }

func (r *run) printf(format string, args ...any) { fmt.Fprintf(r.out, format, args...) }

func (r *run) flush() { _ = r.out.Flush() }

// stopIfUnheard ends a listing once printing has failed.
func (r *run) stopIfUnheard() {
	if _, err := r.out.Write(nil); err != nil {
		r.endOutput()
		r.stop(err)
	}
}

// endOutput flushes stdout. A reader that has seen enough, such as head, is no failure.
func (r *run) endOutput() {
	if err := r.out.Flush(); err != nil && !errors.Is(err, syscall.EPIPE) {
		r.report(outputError{err})
	}
}

// tell prints a line on stderr, in its place among those of stdout.
func (r *run) tell(line string) {
	r.flush()
	r.progress.aside(func() { fmt.Fprintln(r.Stderr, line) })
}

func (r *run) warn(text string) { r.tell(r.verb.name + ": " + text) }

// fail reports an error, if there is one, after the results of all work started before it.
func (r *run) fail(err error) {
	if err != nil {
		r.then(func() error { return err })
	}
}

func (r *run) report(err error) {
	if err == nil {
		return
	}
	if r.failures++; r.stopped() {
		return
	}
	r.exitCode = r.tool.failure
	_, isUsage := errors.AsType[*options.UsageError](err)
	_, isOutput := errors.AsType[outputError](err)
	if !isUsage {
		r.warn(message(err))
	}
	if isUsage || isOutput || isUnreachable(err) {
		r.stop(err)
	}
}

// stdout returns a writer for the bytes of files, whose errors end the run.
func (r *run) stdout() io.Writer { return outputWriter{r.out} }

type outputWriter struct{ io.Writer }

func (w outputWriter) Write(p []byte) (int, error) {
	n, err := w.Writer.Write(p)
	if err != nil {
		err = outputError{err}
	}
	return n, err
}
