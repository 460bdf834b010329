package streaming

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"sync"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/local"
	"github.com/gohadoop/gohadoop/internal/storage"
	"github.com/gohadoop/gohadoop/internal/task"
)

// Options say what [Run] runs a job on.
type Options struct {
	// Inputs are files, folders or globs.
	Inputs []string
	// Output is a folder that does not exist yet.
	Output string
	// Settings are not changed. Nil stands for [conf.FromEnvironment].
	Settings *conf.Configuration
	// Progress, if not nil, is told several times a second how far the maps and
	// the reduces are, from 0 to 1.
	Progress func(maps, reduces float64)
	// Log takes warnings, and the stderr of executables. Nil stands for os.Stderr.
	Log io.Writer
}

// Run runs a job and returns its counters. The output folder appears whole, with
// _SUCCESS, or not at all. The error matches [fs.ErrExist] if the folder is there
// already, and [fs.ErrNotExist] if an input is not.
//
// When ctx ends or a task fails, Run stops the other tasks and removes their
// files. It waits two seconds at most for one that is stuck in the job's code.
func Run(ctx context.Context, job Job, options Options) (Counters, error) {
	removeSideFiles, err := localize(ctx, job, &options)
	if err != nil {
		return nil, err
	}
	defer removeSideFiles()
	if len(job.stages) > 0 {
		return runChain(ctx, job, options)
	}
	runtimeJob, err := newRuntimeJob(job, options)
	if err != nil {
		return nil, err
	}
	defer runtimeJob.Paths.Close()
	submission, err := submit(ctx, job, runtimeJob, options)
	if err != nil {
		return nil, err
	}
	values, err := local.Run(ctx, submission)
	return newCounters(values), err
}

// submit checks all that can be checked before any work, and plans the tasks.
func submit(ctx context.Context, job Job, runtimeJob *task.Job, options Options) (s local.Submission, err error) {
	s.Job, s.Progress = runtimeJob, options.Progress
	settings := s.Job.Settings
	if err := refuseUnsupported(settings); err != nil {
		return s, err
	}
	if settings.Reader().Bool(local.ForkSetting, false) && !isRegistered(job.Name) {
		return s, fmt.Errorf("tasks in other processes could not find the job %s: pass it to streaming.Init first", job.Name)
	}
	if s.Resources, err = task.ReadResources(settings.Reader()); err != nil {
		return s, err
	}
	if s.Committer, err = newCommitter(ctx, s.Job, options.Output); err != nil {
		return s, err
	}
	program, err := job.compile(settings)
	if err != nil {
		return s, err
	}
	s.Job.Program = program

	c := task.NewContext(ctx, s.Job, task.Spec{Kind: task.Map}, s.Resources.Cores)
	var maps []task.Spec
	err = task.Watch(c, func() (err error) {
		maps, err = program.prepare(c, options.Inputs)
		return err
	}, func() {})
	if err != nil {
		return s, err
	}

	s.Maps, s.Resources = maps, s.Resources.Reserve(formatMemory(maps, settings.Reader()))
	s.Job.Staging = s.Committer.Staging()
	if !settings.Reader().Has("mapreduce.job.name") {
		settings.Set("mapreduce.job.name", job.Name)
	}
	settings.Set("mapreduce.job.id", s.Job.ID)
	settings.Set("mapreduce.job.maps", strconv.Itoa(len(s.Maps)))
	settings.Set(reducersSetting, strconv.Itoa(program.Shape().Reducers))
	settings.Set("mapreduce.input.fileinputformat.inputdir", strings.Join(options.Inputs, ","))
	settings.Set("mapreduce.output.fileoutputformat.outputdir", s.Committer.Output().URI())
	return s, nil
}

func newRuntimeJob(job Job, options Options) (j *task.Job, err error) {
	j = &task.Job{Name: job.Name, ID: task.NewJobID(), Log: &lockedWriter{w: os.Stderr}}
	if options.Log != nil {
		j.Log = &lockedWriter{w: options.Log}
	}
	if options.Settings != nil {
		j.Settings = options.Settings.Clone()
	} else if j.Settings, err = conf.FromEnvironment(); err != nil {
		return nil, err
	}
	j.Paths, err = storage.NewResolver(j.Settings)
	return j, err
}

func newCommitter(ctx context.Context, job *task.Job, output string) (*task.Committer, error) {
	if output == "" {
		return nil, errors.New("the job has no output directory")
	}
	path, err := job.Paths.Resolve(output)
	if err != nil {
		return nil, err
	}
	return task.NewCommitter(ctx, path, job.ID)
}

type lockedWriter struct {
	mu sync.Mutex
	w  io.Writer
}

func (l *lockedWriter) Write(data []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.w.Write(data)
}
