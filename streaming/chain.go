package streaming

import (
	"context"
	"errors"
	"fmt"
)

// Chain returns a job that runs jobs in turn, each on the output of the one before.
// Only the last one's output is kept. Each gets the same settings, and the
// counters are the sums over all of them.
func Chain(name string, jobs ...Job) Job {
	chain := Job{Name: name, NoInput: len(jobs) > 0 && jobs[0].NoInput}
	for _, job := range jobs {
		chain.stages = append(chain.stages, job.steps()...)
	}
	return chain
}

// steps returns the jobs that have plans of their own.
func (j Job) steps() []Job {
	if len(j.stages) > 0 {
		return j.stages
	}
	return []Job{j}
}

func runChain(ctx context.Context, chain Job, options Options) (total Counters, err error) {
	runtimeJob, err := newRuntimeJob(chain, options)
	if err != nil {
		return nil, err
	}
	defer runtimeJob.Paths.Close()
	committer, err := newCommitter(ctx, runtimeJob, options.Output)
	if err != nil {
		return nil, err
	}
	for _, job := range chain.stages {
		if _, err := job.compile(runtimeJob.Settings); err != nil {
			return nil, fmt.Errorf("%s: %w", job.Name, err)
		}
	}
	// The outputs between lie in the hidden folder beside the last.
	defer func() { err = errors.Join(err, committer.Abort(ctx)) }()

	total = Counters{}
	stage, count := options, float64(len(chain.stages))
	for i, job := range chain.stages {
		if stage.Output = options.Output; i < len(chain.stages)-1 {
			stage.Output = committer.Staging().Join(fmt.Sprint("stage-", i)).URI()
		}
		if options.Progress != nil {
			stage.Progress = func(maps, reduces float64) {
				options.Progress((float64(i)+maps)/count, (float64(i)+reduces)/count)
			}
		}
		counters, err := Run(ctx, job, stage)
		total.add(counters)
		if err != nil {
			return total, fmt.Errorf("%s: %w", job.Name, err)
		}
		stage.Inputs = []string{stage.Output}
	}
	return total, nil
}
