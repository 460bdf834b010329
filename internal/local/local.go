// Package local runs a job's tasks on this machine: as goroutines, or each in a
// fresh process as a cluster would.
package local

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/gohadoop/gohadoop/internal/shuffle"
	"github.com/gohadoop/gohadoop/internal/task"
)

// ForkSetting is the setting that runs each task in a fresh process.
const ForkSetting = "gohadoop.local.fork"

// hadoopAttempts is how often a cluster tries a task.
const hadoopAttempts = 4

// A Submission is a job that is ready to run.
type Submission struct {
	Job *task.Job
	// Maps are in input order, which is the order of a reducer's values.
	Maps      []task.Spec
	Resources task.Resources
	Committer *task.Committer
	// Progress, if not nil, is told now and then how far the maps and the
	// reduces are, from 0 to 1. It is called on the goroutine that calls Run.
	Progress func(maps, reduces float64)
}

type runner struct {
	Submission
	tempDir  string
	executor executor
	counters task.Counters

	maps, reduces phase
}

// An executor runs attempts, in a fixed number of slots.
type executor interface {
	run(c *task.Context, slot int, input []shuffle.Run) ([][]shuffle.Run, error)
	close()
}

// Run runs a job and commits its output, or leaves nothing behind. It returns the
// counters of the tasks that succeeded.
func Run(ctx context.Context, s Submission) (map[task.CounterName]int64, error) {
	settings := s.Job.Settings.Reader()
	r := &runner{
		Submission: s,
		tempDir:    settings.Trimmed("gohadoop.tmp.dir", os.TempDir()),
	}
	attempts := 1
	if s.Job.Program.Shape().External {
		attempts = hadoopAttempts
	}
	for name, p := range map[string]*phase{"map": &r.maps, "reduce": &r.reduces} {
		p.slots = min(s.Resources.Cores, max(settings.Int("mapreduce.local."+name+".tasks.maximum", s.Resources.Cores), 1))
		p.attempts = settings.Int("mapreduce."+name+".maxattempts", attempts)
	}
	fork := settings.Bool(ForkSetting, false)
	marked := settings.Bool("mapreduce.fileoutputcommitter.marksuccessfuljobs", true)
	if err := settings.Err(); err != nil {
		return nil, err
	}

	err := r.startExecutor(fork)
	if err != nil {
		return nil, err
	}
	if err = s.Committer.Begin(ctx); err != nil {
		r.executor.close()
	} else if err = r.supervise(ctx); err == nil {
		err = s.Committer.Commit(ctx, marked)
	}
	if err != nil {
		err = errors.Join(err, s.Committer.Abort(ctx))
	}
	return r.counters.Values(), err
}

func (r *runner) startExecutor(fork bool) (err error) {
	var inputSize int64
	for _, spec := range r.Maps {
		inputSize += spec.Size()
	}
	arena, runMemory := r.Resources.Divide(r.Job.Program.Shape(), inputSize)
	if fork {
		r.executor, err = newProcesses(arena, r.tempDir)
	} else {
		r.executor = newGoroutines(r.Resources.Cores, arena, runMemory, inputSize, r.tempDir)
	}
	return err
}

// supervise runs the tasks and reports their progress.
func (r *runner) supervise(ctx context.Context) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	finished := make(chan struct{})
	go func() {
		defer close(finished)
		defer r.executor.close()
		r.runTasks(ctx, fail)
	}()
	ticker := time.NewTicker(progressInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			r.report()
		case <-finished:
			r.report()
			return context.Cause(ctx)
		}
	}
}

func (r *runner) report() {
	if r.Progress != nil {
		r.Progress(r.maps.fraction(), r.reduces.fraction())
	}
}

func (r *runner) runTasks(ctx context.Context, fail func(error)) {
	maps := make([]*localTask, len(r.Maps))
	for i, spec := range r.Maps {
		maps[i] = &localTask{spec: spec, size: spec.Size()}
	}
	r.runPhase(ctx, fail, &r.maps, maps)
	if ctx.Err() != nil {
		return
	}

	reduces := make([]*localTask, r.Job.Program.Shape().Reducers)
	for partition := range reduces {
		var runs []shuffle.Run
		for _, m := range maps {
			runs = append(runs, m.output[partition]...)
			m.output[partition] = nil
		}
		spec := task.Spec{Kind: task.Reduce, Number: partition}
		reduces[partition] = &localTask{spec: spec, input: runs, size: shuffle.TotalSize(runs)}
	}
	r.runPhase(ctx, fail, &r.reduces, reduces)
}
