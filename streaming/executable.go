package streaming

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/child"
	"github.com/gohadoop/gohadoop/internal/secrets"
	"github.com/gohadoop/gohadoop/internal/sidefiles"
	"github.com/gohadoop/gohadoop/internal/streamio"
)

// An executable is a mapper, combiner or reducer that runs as a child process.
type executable struct {
	role, line string
	path       string
	args       []string
	folders    sidefiles.Folders

	input, output    streamio.Protocol
	ignoreExitStatus bool
	reporterPrefix   string

	// These wait for the first task, since the job's settings are not whole before.
	setUp          sync.Once
	jobEnvironment []string
	masker         *strings.Replacer
}

// newExecutable reads the stream.PHASE settings, and finds the program.
func newExecutable(role, line, phase string, settings *conf.Reader) (e *executable, err error) {
	e = &executable{
		role: role, line: line, folders: sidefiles.Folders{Shared: sidefiles.Dir(settings)}, args: child.SplitArgs(line),
		ignoreExitStatus: !settings.Bool("stream.non.zero.exit.is.failure", true),
		reporterPrefix:   reporterPrefix(settings),
	}
	if e.input, err = readProtocol("stream."+phase+".input", settings); err != nil {
		return nil, err
	}
	if e.output, err = readProtocol("stream."+phase+".output", settings); err != nil {
		return nil, err
	}
	e.output.KeyFields = max(settings.Int("stream.num."+phase+".output.key.fields", 1), 1)
	if len(e.args) == 0 {
		return nil, fmt.Errorf("the %s's command is empty", role)
	}
	if e.path, err = child.Find(e.args[0], e.folders.Shared, "."); errors.Is(err, child.ErrNotFound) && javaClassName.MatchString(line) {
		return nil, refusedClass("-"+role, line)
	} else if err == nil {
		e.path, e.args, err = child.Interpret(e.path, e.args)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", role, err)
	}
	return e, nil
}

func reporterPrefix(settings *conf.Reader) string {
	return settings.String("stream.stderr.reporter.prefix", "reporter:")
}

func readProtocol(key string, settings *conf.Reader) (streamio.Protocol, error) {
	format, err := streamio.ParseFormat(settings.Trimmed(key, string(streamio.TextFormat)))
	if err != nil {
		return streamio.Protocol{}, fmt.Errorf("%s: %w", key, err)
	}
	return streamio.Protocol{Format: format, Separator: settings.String(key+".field.separator", "\t")}, nil
}

func (e *executable) asMapper(input *commandInput) Mapper[string, string] {
	return MapTask(input, func(c *Context[string, string], records iter.Seq2[string, string]) error {
		classes, err := input.classesOf(c.Task, c.split)
		if err != nil {
			return err
		}
		err = e.run(c.Task, classes, c.Emit, func(w *streamio.Writer) { records(w.Write) })
		c.position = nil // The feeder runs ahead, so its line says nothing.
		return err
	})
}

func (e *executable) asReducer(classes streamio.Classes, order *commandOrder) commandReducer {
	return ReduceTask(func(c *Context[string, string], groups iter.Seq[*Group[string, string]]) error {
		for group := range groups {
			group.unread()
			group.borrowValues()
			return e.run(c.Task, classes, c.Emit, func(w *streamio.Writer) {
				for group := range groups {
					group.current = false
					for group.next() {
						if !w.Write(order.record(group)) {
							return
						}
					}
				}
			})
		}
		// Hadoop starts a reducer that has no input, but drops what it writes.
		return e.run(c.Task, classes, nil, func(*streamio.Writer) {})
	})
}

// run runs the program once. If emit is nil, its output and counters are dropped.
func (e *executable) run(t *Task, classes streamio.Classes, emit func(key, value string), feed func(*streamio.Writer)) error {
	e.setUp.Do(func() {
		e.jobEnvironment, e.masker = jobEnvironment(t, e.role), secrets.NewMasker(t.runtime.Job.Settings, e.line)
	})
	dir, release := e.folders.Take()
	defer release()
	env, err := e.environment(t, dir)
	if err != nil {
		return err
	}
	var feedErr error
	command := child.Command{
		Path: e.path, Args: e.args, Env: env, Dir: dir, IgnoreExitStatus: e.ignoreExitStatus,
		Feed: func(stdin io.Writer) {
			w := e.input.NewWriter(&childInput{stdin}, classes)
			feed(w)
			feedErr = w.Flush()
		},
		Read: func(stdout io.Reader) error {
			if emit == nil {
				_, err := io.Copy(io.Discard, stdout)
				return err
			}
			return e.output.Read(stdout, emit)
		},
		Log:  func(line []byte) bool { return e.log(t, string(line), emit != nil) },
		Stop: t.runtime.Halt,
	}
	if failure := command.Run(t.runtime); feedErr == nil && failure != nil {
		return e.explain(failure)
	}
	return feedErr
}

// explain does not wrap the failure: its text may hold a password, and a file that
// is missing here is not the job's input.
func (e *executable) explain(failure error) error {
	text := fmt.Sprintf("%s %q", e.role, e.masker.Replace(e.line))
	_, exited := errors.AsType[*child.ExitError](failure)
	if !exited {
		text += ":"
	}
	text += " " + e.masker.Replace(failure.Error())
	if exited && slices.ContainsFunc(e.args, isShellOperator) {
		text += "\nNo shell runs the command. For pipes and redirection, write it as: sh -c '...'"
	}
	return errors.New(text)
}

func isShellOperator(arg string) bool {
	return arg == "|" || arg == "<" || arg == "&&" || arg == "||" || strings.HasPrefix(strings.TrimPrefix(arg, "2"), ">")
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
					t.Counter(e.masker.Replace(fields[0]), e.masker.Replace(fields[1])).Add(amount)
				}
				return false
			}
		}
		line = "not of the form " + e.reporterPrefix + "counter:GROUP,NAME,NUMBER: " + line
	}
	fmt.Fprintln(t.runtime.Job.Log, e.masker.Replace(line))
	return true
}

// A childInput drops what cannot be written. A child need not read all its input:
// the exit status decides.
type childInput struct{ stdin io.Writer }

func (c *childInput) Write(data []byte) (int, error) {
	if _, err := c.stdin.Write(data); err != nil {
		c.stdin = io.Discard
	}
	return len(data), nil
}
