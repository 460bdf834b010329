package streaming

import (
	"context"
	"errors"
	"fmt"

	"github.com/gohadoop/gohadoop/conf"
)

// Chain returns a job that runs jobs in turn, each on the output of the one before.
// Only the last one's output is kept. The counters are the sums over all of them.
//
// Each job gets the same settings, except that those which describe text files
// apply only to the chain's own input and output.
func Chain(name string, jobs ...Job) Job {
	chain := Job{Name: name, NoInput: len(jobs) > 0 && jobs[0].NoInput, stages: steps(jobs)}
	for i := range chain.stages {
		// A task in a fresh process must not mistake one stage for another.
		chain.stages[i].Name = fmt.Sprintf("%s/%d/%s", name, i+1, chain.stages[i].Name)
	}
	return chain
}

// steps returns the jobs with each chain replaced by its stages.
func steps(jobs []Job) (all []Job) {
	for _, job := range jobs {
		if len(job.stages) > 0 {
			all = append(all, job.stages...)
		} else {
			all = append(all, job)
		}
	}
	return all
}

// stageSettings leaves out what would make two stages disagree about the files
// between them.
func stageSettings(all *conf.Configuration, first, last bool) *conf.Configuration {
	settings := all.Clone()
	if !first {
		settings.Unset(delimiterSetting)
		settings.Unset(maxLineSetting)
		settings.Unset(inputSeparatorSetting)
	}
	if !last {
		settings.Unset(outputSeparatorSetting)
		settings.Unset(baseNameSetting)
	}
	return settings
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
	if err := committer.Begin(ctx); err != nil {
		return nil, err
	}

	total = Counters{}
	stage, count := options, float64(len(chain.stages))
	for i, job := range chain.stages {
		last := i == len(chain.stages)-1
		stage.Settings = stageSettings(runtimeJob.Settings, i == 0, last)
		if stage.Output = options.Output; !last {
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
