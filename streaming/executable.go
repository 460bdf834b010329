package streaming

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/child"
	"github.com/gohadoop/gohadoop/internal/lines"
)

const pipeBufferSize = 128 << 10

// An executable is a mapper, combiner or reducer that runs as a child process.
type executable struct {
	role, line string
	path       string
	args       []string

	inputSeparator  string
	outputSeparator []byte
	keyFields       int

	ignoreExitStatus bool
	reporterPrefix   string

	jobEnvironment     []string
	makeJobEnvironment sync.Once
}

// newExecutable reads the stream.PHASE settings, and finds the program.
func newExecutable(role, line, phase string, settings *conf.Reader) (e *executable, err error) {
	e = &executable{
		role: role, line: line, args: child.SplitArgs(line),
		inputSeparator:   settings.String("stream."+phase+".input.field.separator", "\t"),
		outputSeparator:  []byte(settings.String("stream."+phase+".output.field.separator", "\t")),
		keyFields:        max(settings.Int("stream.num."+phase+".output.key.fields", 1), 1),
		ignoreExitStatus: !settings.Bool("stream.non.zero.exit.is.failure", true),
		reporterPrefix:   settings.String("stream.stderr.reporter.prefix", "reporter:"),
	}
	if len(e.args) == 0 {
		return nil, fmt.Errorf("the %s's command is empty", role)
	}
	if e.path, err = child.Find(e.args[0], "."); err != nil {
		return nil, fmt.Errorf("%s: %w", role, err)
	}
	return e, nil
}

// run runs the program once. If emit is nil, its output and counters are dropped.
func (e *executable) run(t *Task, emit func(key, value string), feed func(*lineWriter)) error {
	command := child.Command{
		Path: e.path, Args: e.args, Env: e.environment(t), IgnoreExitStatus: e.ignoreExitStatus,
		Feed: func(stdin io.Writer) {
			w := &lineWriter{stdin: stdin, separator: e.inputSeparator}
			feed(w)
			w.flush()
		},
		Read: func(stdout io.Reader) error { return e.readRecords(stdout, emit) },
		Log:  func(line []byte) bool { return e.log(t, string(line), emit != nil) },
		Stop: t.runtime.Halt,
	}
	failure := command.Run(t.runtime)
	if failure == nil {
		return nil
	}
	if _, exited := errors.AsType[*child.ExitError](failure); !exited {
		return fmt.Errorf("%s %q: %w", e.role, e.line, failure)
	}
	failure = fmt.Errorf("%s %q %w", e.role, e.line, failure)
	if slices.ContainsFunc(e.args, isShellOperator) {
		return fmt.Errorf("%w\nNo shell runs the command. For pipes and redirection, write it as: sh -c '...'", failure)
	}
	return failure
}

func isShellOperator(arg string) bool {
	return arg == "|" || arg == "<" || arg == "&&" || arg == "||" || strings.HasPrefix(strings.TrimPrefix(arg, "2"), ">")
}

func (e *executable) readRecords(stdout io.Reader, emit func(key, value string)) error {
	if emit == nil {
		_, err := io.Copy(io.Discard, stdout)
		return err
	}
	reader := lines.NewReader(stdout, nil, pipeBufferSize)
	for line, ok := reader.Next(); ok; line, ok = reader.Next() {
		key, value := cutFields(line, e.outputSeparator, e.keyFields)
		emit(asString(key), asString(value))
	}
	return reader.Err()
}

// cutFields cuts a line at its nth separator. With fewer, all of it is the key.
func cutFields(line, separator []byte, n int) (key, value []byte) {
	for at := 0; ; at += len(separator) {
		i := bytes.Index(line[at:], separator)
		if i < 0 {
			return line, nil
		}
		if at, n = at+i, n-1; n == 0 {
			return line[:at], line[at+len(separator):]
		}
	}
}

// log handles a line of stderr, and reports whether it was an ordinary one.
func (e *executable) log(t *Task, line string, counts bool) bool {
	t.KeepAlive()
	report, isReport := strings.CutPrefix(line, e.reporterPrefix)
	if isReport && strings.HasPrefix(report, "status:") {
		return false
	}
	if counter, ok := strings.CutPrefix(report, "counter:"); ok && isReport {
		if fields := strings.Split(strings.TrimSpace(counter), ","); len(fields) == 3 {
			if amount, err := strconv.ParseInt(fields[2], 10, 64); err == nil {
				if counts {
					t.Counter(fields[0], fields[1]).Add(amount)
				}
				return false
			}
		}
		line = "not of the form " + e.reporterPrefix + "counter:GROUP,NAME,NUMBER: " + line
	}
	fmt.Fprintln(t.runtime.Job.Log, line)
	return true
}

// A lineWriter writes a child's input. A child need not read it all, so what
// cannot be written is dropped: the exit status decides.
type lineWriter struct {
	stdin     io.Writer
	separator string
	buffer    []byte
}

func (w *lineWriter) writeKey(key string) {
	w.buffer = append(append(w.buffer, key...), w.separator...)
}

func (w *lineWriter) writeOffset(offset int64) {
	w.buffer = append(strconv.AppendInt(w.buffer, offset, 10), w.separator...)
}

func (w *lineWriter) writeValue(value string) {
	if w.buffer = append(append(w.buffer, value...), '\n'); len(w.buffer) >= pipeBufferSize {
		w.flush()
	}
}

func (w *lineWriter) flush() {
	if _, err := w.stdin.Write(w.buffer); err != nil {
		w.stdin = io.Discard
	}
	w.buffer = w.buffer[:0]
}
