package streaming

import (
	"errors"
	"fmt"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/guard"
	"github.com/gohadoop/gohadoop/internal/task"
)

// A Job describes a MapReduce job. It can be run any number of times.
type Job struct {
	// Name is how a task in a fresh process finds the job: see [Init].
	Name string
	// Help is printed by [Main] for --help, after the usage line.
	Help string
	// Build returns the job's plan. It is called once in every process that works
	// on the job, and must return the same plan for the same settings. A
	// malformed setting that it reads fails the job; it need not check Err.
	Build func(settings *conf.Reader) (Plan, error)
	// NoInput makes [Main] take no input paths, for a job that finds its own input.
	NoInput bool

	stages []Job // of a Chain
}

// A Plan is the code of a job: the result of [MapReduce], [Sort] or [MapOnly], or
// a [Commands].
type Plan interface {
	compile(settings *conf.Reader) (program, error)
}

// A program is a plan that has been checked, as the runtime sees it.
type program interface {
	task.Program
	// prepare returns the map tasks in input order. It may add to the settings.
	prepare(c *task.Context, inputs []string) ([]task.Spec, error)
}

func (j Job) compile(configuration *conf.Configuration) (compiled program, err error) {
	if j.Name == "" || j.Build == nil {
		return nil, errors.New("a job needs a Name and a Build function")
	}
	settings := configuration.Reader()
	err = guard.Call(func() error {
		plan, err := j.Build(settings)
		if err != nil {
			return err
		}
		if plan == nil {
			return fmt.Errorf("the Build function of %s returned no plan", j.Name)
		}
		if err := refuseJavaClasses(plan, settings); err != nil {
			return err
		}
		compiled, err = plan.compile(settings)
		return err
	})
	// A malformed setting explains any error that its default then caused.
	if settings.Err() != nil {
		return nil, settings.Err()
	}
	return compiled, err
}
