package local

import (
	"context"
	"os"
	"path/filepath"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/shuffle"
	"github.com/gohadoop/gohadoop/internal/storage"
	"github.com/gohadoop/gohadoop/internal/task"
)

// A Builder makes the program of a named job.
type Builder func(name string, settings *conf.Configuration) (task.Program, error)

// IsTaskProcess reports whether this process was started to run one task.
func IsTaskProcess() bool { return os.Getenv(taskVariable) != "" }

// ServeTask runs the task that this process was started for. The task's own
// failure goes to the parent, and is not returned.
func ServeTask(ctx context.Context, build Builder) error {
	stem := os.Getenv(taskVariable)
	// Programs that the task starts are not tasks.
	if err := os.Unsetenv(taskVariable); err != nil {
		return err
	}
	req, err := readMessage[request](stem + ".request")
	if err != nil {
		return err
	}
	var resp response
	if err := serve(ctx, build, stem, req, &resp); err != nil {
		resp.Err = err.Error()
	}
	return writeMessage(stem+".response", &resp)
}

func serve(ctx context.Context, build Builder, stem string, req *request, resp *response) error {
	job, err := req.job(build)
	if err != nil {
		return err
	}
	defer job.Paths.Close()
	store := shuffle.NewStore(0, filepath.Dir(stem))
	defer store.Close()
	worker, err := store.NewWorker(req.Arena)
	if err != nil {
		return err
	}
	if err := store.Import(req.Input); err != nil {
		return err
	}
	c := task.NewContext(ctx, job, req.Spec, req.Cores)
	output, err := task.Run(c, worker, req.Input)
	if err != nil {
		return err
	}
	resp.Counters, resp.Output = c.Counters.Values(), output
	return shuffle.Export(stem+".runs", output)
}

func (req *request) job(build Builder) (*task.Job, error) {
	job := &task.Job{Name: req.JobName, ID: req.JobID, Settings: conf.New(), Log: os.Stderr}
	for key, value := range req.Settings {
		job.Settings.Set(key, value)
	}
	var err error
	if job.Paths, err = storage.NewResolver(job.Settings); err != nil {
		return nil, err
	}
	if job.Staging, err = job.Paths.Resolve(req.Staging); err != nil {
		return nil, err
	}
	job.Program, err = build(job.Name, job.Settings)
	return job, err
}
