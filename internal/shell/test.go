package shell

import (
	"errors"
	"io/fs"

	"github.com/gohadoop/gohadoop/internal/options"
	"github.com/gohadoop/gohadoop/internal/shell/volume"
)

var testVerb = &verb{
	name: "test", usage: "-[defswrz] <path>", min: 1, max: 1,
	help: "Exit with 0 if the path passes the test, and otherwise with 1.",
	flags: options.Table{
		{Name: "d", Help: "it is a directory"},
		{Name: "e", Help: "it exists"},
		{Name: "f", Help: "it is a file"},
		{Name: "s", Help: "its size is above zero"},
		{Name: "w", Help: "the user may write to it"},
		{Name: "r", Help: "the user may read it"},
		{Name: "z", Help: "its size is zero"},
	},
	run: func(r *run, args []string) error {
		if len(r.flags) == 0 {
			return options.Usagef("No test flag given")
		} else if len(r.flags) > 1 {
			return options.Usagef("Only one test flag is allowed")
		}
		r.eachOrMissing(r.find(args, r.glob), func(it *item) error {
			ok, err := r.passes(it)
			if !ok {
				r.exitCode = exitFailure
			}
			return err
		})
		return nil
	},
}

func (r *run) passes(it *item) (bool, error) {
	switch {
	case !it.exists() || r.has("e"):
		return it.exists(), nil
	case r.has("d") || r.has("f"):
		return it.isFolder() == r.has("d"), nil
	case r.has("s") || r.has("z"):
		return (it.Size == 0) == r.has("z"), nil
	}
	access := volume.Perm(0o4)
	if r.has("w") {
		access = 0o2
	}
	err := it.vol.Access(r.ctx, it.name, access)
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil, err
}
