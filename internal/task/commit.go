package task

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"io/fs"
	"os"
	"sync"

	"github.com/gohadoop/gohadoop/internal/storage"
)

// A Committer makes a job's output folder appear whole or not at all. Until then
// everything lies in a hidden folder beside it:
//
//	.gohadoop-HASH/JOB/ATTEMPT/   the files of a running attempt
//	.gohadoop-HASH/JOB/output/    those of the attempts that have succeeded
//
// HASH stands for the output folder, so that a job which succeeds can clear away
// what killed jobs for the same folder have left.
type Committer struct {
	output  storage.Path
	staging storage.Path
	mu      sync.Mutex // held while an attempt's files are moved
}

// OutputExistsError refuses an output folder that is there already.
type OutputExistsError struct{ Path storage.Path }

func (e OutputExistsError) Error() string {
	return fmt.Sprintf("output directory %s already exists", e.Path)
}

// Unwrap returns fs.ErrExist.
func (OutputExistsError) Unwrap() error { return fs.ErrExist }

// NewCommitter checks that output does not exist. It creates nothing yet.
func NewCommitter(ctx context.Context, output storage.Path, jobID string) (*Committer, error) {
	for dir := output; ; dir = dir.Parent() {
		info, err := dir.FS.Stat(ctx, dir.Name)
		switch {
		case storage.IsMissing(err) && dir.Name != dir.Parent().Name:
			continue
		case err != nil:
			return nil, fmt.Errorf("check the output directory: %w", err)
		case dir.Name == output.Name:
			return nil, OutputExistsError{output}
		case info.Kind != storage.Folder:
			return nil, fmt.Errorf("cannot create the output directory %s: %s is not a directory", output, dir)
		}
		hash := fnv.New64a()
		fmt.Fprint(hash, os.Getuid(), output.Name)
		return &Committer{output: output, staging: dir.Join(fmt.Sprintf(".gohadoop-%x", hash.Sum64()), jobID)}, nil
	}
}

// Output returns the folder that Commit makes.
func (c *Committer) Output() storage.Path { return c.output }

// Staging returns the folder for Job.Staging.
func (c *Committer) Staging() storage.Path { return c.staging }

func (c *Committer) pending() storage.Path { return c.staging.Join("output") }

// Begin creates the hidden folder. Commit or Abort must follow.
func (c *Committer) Begin(ctx context.Context) error {
	if err := c.staging.FS.MkdirAll(ctx, c.pending().Name); err != nil {
		return fmt.Errorf("cannot create the output directory %s: %w", c.output, err)
	}
	return nil
}

// CommitAttempt adds the files in an attempt's folder to the job's output.
func (c *Committer) CommitAttempt(ctx context.Context, workDir storage.Path) error {
	entries, err := workDir.FS.List(ctx, workDir.Name)
	if storage.IsMissing(err) {
		return nil
	} else if err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.move(ctx, entries, "")
}

// move puts entries in a folder of the pending output, merging folders.
func (c *Committer) move(ctx context.Context, entries []storage.Info, dir string) error {
	files := c.staging.FS
	for _, entry := range entries {
		name := dir + entry.Path.Base()
		err := files.Rename(ctx, entry.Path.Name, c.pending().Join(name).Name)
		if errors.Is(err, fs.ErrExist) {
			if entry.Kind != storage.Folder {
				return fmt.Errorf("another task has also written the output file %s", name)
			}
			var below []storage.Info
			if below, err = files.List(ctx, entry.Path.Name); err == nil {
				err = c.move(ctx, below, name+"/")
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Commit makes the output folder appear, with a _SUCCESS file if marked.
func (c *Committer) Commit(ctx context.Context, marked bool) error {
	files := c.staging.FS
	if marked {
		marker, err := files.Create(ctx, c.pending().Join("_SUCCESS").Name)
		if err == nil {
			err = marker.Close()
		}
		if err != nil {
			return c.commitError(ctx, err)
		}
	}
	if err := files.MkdirAll(ctx, c.output.Parent().Name); err != nil {
		return c.commitError(ctx, err)
	}
	if err := files.Rename(ctx, c.pending().Name, c.output.Name); err != nil {
		return c.commitError(ctx, err)
	}
	// The output is in place, so what cannot be removed is only litter.
	_ = files.RemoveAll(ctx, c.staging.Parent().Name)
	return nil
}

func (c *Committer) commitError(ctx context.Context, err error) error {
	if _, statErr := c.output.FS.Stat(ctx, c.output.Name); statErr == nil {
		return fmt.Errorf("%w: it appeared while the job ran", OutputExistsError{c.output})
	}
	return fmt.Errorf("commit the output directory %s: %w", c.output, err)
}

// Abort removes everything that the job has written.
func (c *Committer) Abort(ctx context.Context) error {
	ctx = context.WithoutCancel(ctx)
	err := c.staging.FS.RemoveAll(ctx, c.staging.Name)
	// This fails, rightly, if another job for the same output is running.
	_ = c.staging.FS.Remove(ctx, c.staging.Parent().Name)
	return err
}
