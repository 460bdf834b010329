package shell

import (
	"cmp"
	"time"

	"github.com/gohadoop/gohadoop/internal/options"
	"github.com/gohadoop/gohadoop/internal/shell/volume"
)

var touchzVerb = &verb{
	name: "touchz", usage: "<path> ...", min: 1,
	help: "Make empty files. It is an error if one exists and is not empty.",
	run: func(r *run, args []string) error {
		r.eachAtOnce(r.find(args, r.glob), func(it *item) error {
			switch {
			case it.isFolder():
				return it.failure(isDirectory)
			case it.exists() && it.Size != 0:
				return it.failure("Not a zero-length file")
			case !it.exists():
				if err := r.requireParent(it); err != nil {
					return err
				}
			}
			return r.createEmpty(it, true)
		})
		return nil
	},
}

func (r *run) createEmpty(it *item, overwrite bool) error {
	w, err := it.vol.Create(r.ctx, it.name, volume.CreateOptions{Perm: 0o666, Overwrite: overwrite})
	if err != nil {
		return err
	}
	return w.Close()
}

var touchVerb = &verb{
	name: "touch", usage: "[-a] [-m] [-t TIMESTAMP (yyyyMMdd:HHmmss) ] [-c] <path> ...", ownParsing: true,
	help: "Set the times of access and modification, and make files that do not exist.",
	flags: options.Table{
		{Name: "a", Help: "set only the time of access"},
		{Name: "m", Help: "set only the time of modification"},
		{Name: "t", Arg: "TIMESTAMP", Help: "this local time, such as 20240131:235900, instead of now"},
		{Name: "c", Help: "make no files"},
	},
	run: touch,
}

func touch(r *run, args []string) error {
	args, err := r.parseAnywhere(args)
	if err = cmp.Or(err, refuseFlags(args), countOperands(args, 1, 0)); err != nil {
		return err
	}
	when := time.Now()
	if r.has("t") {
		if when, err = time.ParseInLocation("20060102:150405", r.flags["t"], time.Local); err != nil {
			return options.Usagef("Unable to parse the specified timestamp %s. The expected format is yyyyMMdd:HHmmss", r.flags["t"])
		}
	}
	modified, accessed := when, when
	if r.has("a") && !r.has("m") {
		modified = time.Time{}
	} else if r.has("m") && !r.has("a") {
		accessed = time.Time{}
	}
	r.eachAtOnce(r.find(args, r.glob), func(it *item) error {
		if !it.exists() {
			// An earlier operand may have made it.
			if err := cmp.Or(r.requireParent(it), r.refresh(it)); err != nil || r.has("c") {
				return err
			}
		}
		if !it.exists() {
			if err := r.createEmpty(it, false); err != nil || !r.has("t") {
				return err
			}
		}
		return it.vol.SetTimes(r.ctx, it.name, modified, accessed)
	})
	return nil
}
