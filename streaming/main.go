package streaming

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/console"
	"github.com/gohadoop/gohadoop/internal/local"
	"github.com/gohadoop/gohadoop/internal/options"
	"github.com/gohadoop/gohadoop/internal/process"
	"github.com/gohadoop/gohadoop/internal/task"
)

// Main runs a job as the command
//
//	NAME [generic options] INPUT... OUTPUT
//
// and exits. It shows progress and the counters on stderr. The exit status is 0
// on success, 1 on failure, 2 for a wrong command line and 130 after Ctrl-C.
//
// With -stage map, combine or reduce, it runs that step from stdin to stdout, for a
// shell's pipeline or Hadoop Streaming. -print-streaming prints the command line
// for the latter.
func Main(job Job) {
	Init(job)
	os.Exit(process.Run(job.Name, func(ctx context.Context) error {
		return runCommand(ctx, job, os.Args[1:])
	}))
}

// A commandLine is that of [Main].
type commandLine struct {
	generic              options.Generic
	paths                []string
	stage                stage
	help, printStreaming bool
}

func (c *commandLine) table() options.Table {
	return append(c.generic.Table(),
		options.Option{Name: "stage", Arg: "map|combine|reduce", Help: "run one step from stdin to stdout, with no paths", Set: c.stage.set},
		options.Option{Name: "print-streaming", Help: "print the command that runs the job under Hadoop Streaming", Set: options.Flag(&c.printStreaming)},
		options.Option{Name: "help", Help: "print this help", Set: options.Flag(&c.help)},
		options.Option{Name: "h", Set: options.Flag(&c.help)})
}

func (c *commandLine) parse(job Job, args []string) (err error) {
	switch c.paths, err = c.table().Parse(args); {
	case err != nil:
	case c.stage != "" && (len(c.paths) > 0 || c.printStreaming):
		err = errors.New("a stage reads stdin and writes stdout: it takes no paths, and no -print-streaming")
	case c.stage != "":
	case job.NoInput && len(c.paths) != 1:
		err = errors.New("exactly one path is needed, the output")
	case !job.NoInput && len(c.paths) < 2:
		err = errors.New("an input and an output are needed")
	}
	return err
}

func runCommand(ctx context.Context, job Job, args []string) error {
	usage := fmt.Sprintf("Usage: %s [options] INPUT... OUTPUT", job.Name)
	if job.NoInput {
		usage = strings.Replace(usage, "INPUT... ", "", 1)
	}
	var line commandLine
	err := line.parse(job, args)
	if line.help {
		fmt.Printf("%s\n\n", usage)
		if job.Help != "" {
			fmt.Printf("%s\n\n", job.Help)
		}
		fmt.Printf("Options:\n%s", line.table().Help())
		return nil
	} else if err != nil {
		return process.WithExitCode(fmt.Errorf("%w\n%s (--help lists the options)", err, usage), process.ExitUsage)
	}

	var site *conf.Configuration
	if line.stage != "" && isHosted() {
		site = hostSettings()
	} else if site, err = conf.FromEnvironment(); err != nil {
		return err
	}
	settings := site.Clone()
	if err := line.generic.Apply(settings); err != nil {
		return err
	}
	if line.stage != "" {
		return runStage(ctx, job, line.stage, settings)
	}
	inputs, output := line.paths[:len(line.paths)-1], line.paths[len(line.paths)-1]
	if line.printStreaming {
		command, err := streamingCommand(job, site, settings, inputs, output)
		if err == nil {
			_, err = fmt.Println(command)
		}
		return err
	}
	return console.RunJob(job.Name, func(progress func(maps, reduces float64), log io.Writer) (fmt.Stringer, error) {
		return Run(ctx, job, Options{Inputs: inputs, Output: output, Settings: settings, Progress: progress, Log: log})
	})
}

var registered sync.Map // the names that Init has seen

func isRegistered(name string) bool {
	_, ok := registered.Load(name)
	return ok
}

// Init lets tasks run in fresh processes of this program. A program that calls
// [Run] itself calls Init first thing in main, with all its jobs; [Main] does so
// for its own. In a process that was started to run a task, Init runs it and exits.
func Init(jobs ...Job) {
	jobs = steps(jobs)
	for _, job := range jobs {
		registered.Store(job.Name, true)
	}
	if !local.IsTaskProcess() {
		return
	}
	os.Exit(process.Run("task", func(ctx context.Context) error {
		return local.ServeTask(ctx, func(name string, settings *conf.Configuration) (task.Program, error) {
			for _, job := range jobs {
				if job.Name == name {
					return job.compile(settings)
				}
			}
			return nil, fmt.Errorf("the job %s is not among those of the first call to streaming.Init", name)
		})
	}))
}
