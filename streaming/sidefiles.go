package streaming

import (
	"context"

	"github.com/gohadoop/gohadoop/internal/sidefiles"
)

// SideFile returns the local path of a file or folder given with -files, or of the
// folder that an archive given with -archives was unpacked in. Its name is its
// base name, or what follows the # in PATH#NAME, and may go on into a folder, as
// in "maps.zip/cities.txt". Other tasks share it, so it is only to be read.
func (t *Task) SideFile(name string) (localPath string, err error) {
	return sidefiles.Path(t.settings, name)
}

// localize fetches the job's side files, and gives options the settings that lead
// to them. Unless it fails, the caller must call remove.
func localize(ctx context.Context, job Job, options *Options) (remove func(), err error) {
	runtimeJob, err := newRuntimeJob(job, *options)
	if err != nil {
		return nil, err
	}
	defer runtimeJob.Paths.Close()
	options.Settings = runtimeJob.Settings
	return sidefiles.Localize(ctx, runtimeJob.Settings, runtimeJob.Paths)
}
