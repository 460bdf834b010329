package shell

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"path"
	"time"

	"github.com/gohadoop/gohadoop/hdfsfs"
	"github.com/gohadoop/gohadoop/internal/shell/volume"
)

// copyingSuffix marks a file that is not whole yet.
const copyingSuffix = "._COPYING_"

// cleanUpTime bounds the wait for a server to delete an unfinished file.
const cleanUpTime = 5 * time.Second

// StopTime is how long a command may need to clean up after an interrupt.
const StopTime = cleanUpTime + time.Second

type writeOptions struct {
	volume.CreateOptions
	// direct writes a new file under its own name.
	direct bool
	// keepLeftover spares a file that has the working name.
	keepLeftover bool
}

// writeFile makes a file from what fill writes. The file appears whole or not at all, and one that
// it replaces stays until then.
func (r *run) writeFile(target *item, options writeOptions, fill func(io.Writer) error) error {
	vol, name := target.vol, target.name+copyingSuffix
	mode, create := volume.Move, options.CreateOptions
	if create.Overwrite = false; options.Overwrite {
		mode = volume.Replace
	}
	isDevice := target.exists() && target.Kind == volume.Special
	if isDevice || options.direct && !target.exists() {
		name, create.Overwrite = target.name, isDevice
	}
	w, err := vol.Create(r.ctx, name, create)
	if name != target.name && (errors.Is(err, fs.ErrExist) || errors.Is(err, hdfsfs.ErrBusy)) {
		// Either a copy crashed, or another is under way, which now fails for want of its file.
		// Were the name reused, that one would rename our half of a file into place.
		if !options.keepLeftover {
			_ = vol.Remove(r.ctx, name, false)
		}
		name = target.name + "." + rand.Text()[:8] + copyingSuffix
		w, err = vol.Create(r.ctx, name, create)
	}
	if err == nil {
		err = r.fillAndClose(w, fill)
	} else if !r.stopped() || name == target.name {
		return err // Only an interrupted call may have made a file all the same.
	}
	if err == nil && name != target.name {
		err = vol.Rename(r.ctx, name, target.name, mode)
	}
	if local, ok := vol.(*volume.Local); ok && options.Durable {
		local.SyncFolder(path.Dir(name))
	}
	if err != nil && !isDevice && !errors.Is(err, volume.ErrDisplaced) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(r.ctx), cleanUpTime)
		defer cancel()
		_ = vol.Remove(ctx, name, false)
	}
	return err
}

func (r *run) fillAndClose(w volume.Writer, fill func(io.Writer) error) error {
	// Ctrl-C also ends the program that feeds a pipe, and that must not pass for the end of the data.
	if err := cmp.Or(fill(w), r.ctx.Err()); err != nil {
		w.Abort()
		return err
	}
	return w.Close()
}
