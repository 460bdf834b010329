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
func Main(job Job) {
	Init(job)
	os.Exit(process.Run(job.Name, func(ctx context.Context) error {
		return runCommand(ctx, job, os.Args[1:])
	}))
}

func runCommand(ctx context.Context, job Job, args []string) error {
	var generic options.Generic
	var help bool
	table := append(generic.Table(),
		options.Option{Name: "help", Help: "print this help", Set: options.Flag(&help)},
		options.Option{Name: "h", Set: options.Flag(&help)})
	usage := fmt.Sprintf("Usage: %s [options] INPUT... OUTPUT", job.Name)
	if job.NoInput {
		usage = strings.Replace(usage, "INPUT... ", "", 1)
	}
	paths, err := table.Parse(args)
	if help {
		fmt.Printf("%s\n\n", usage)
		if job.Help != "" {
			fmt.Printf("%s\n\n", job.Help)
		}
		fmt.Printf("Options:\n%s", table.Help())
		return nil
	}
	switch {
	case err != nil:
	case job.NoInput && len(paths) != 1:
		err = errors.New("exactly one path is needed, the output")
	case !job.NoInput && len(paths) < 2:
		err = errors.New("an input and an output are needed")
	}
	if err != nil {
		return process.WithExitCode(fmt.Errorf("%w\n%s (--help lists the options)", err, usage), process.ExitUsage)
	}

	settings, err := conf.FromEnvironment()
	if err != nil {
		return err
	}
	if err := generic.Apply(settings); err != nil {
		return err
	}
	last := len(paths) - 1
	return console.RunJob(job.Name, func(progress func(maps, reduces float64), log io.Writer) (fmt.Stringer, error) {
		return Run(ctx, job, Options{Inputs: paths[:last], Output: paths[last], Settings: settings, Progress: progress, Log: log})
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
