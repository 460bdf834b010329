package shell

import (
	"cmp"
	"context"
	"io"
	"slices"
	"time"

	"github.com/gohadoop/gohadoop/internal/options"
	"github.com/gohadoop/gohadoop/internal/shell/volume"
)

var appendVerb = &verb{
	name: "appendToFile", usage: "[-n] <localsrc> ... <dst>", min: 2, ownParsing: true, local: sourcesAreLocal,
	help:  "Add local files, or stdin if the source is -, to the end of a file, which is made if need be.",
	flags: options.Table{{Name: "n", Help: "start a new block"}},
	run:   appendToFile,
}

func appendToFile(r *run, args []string) error {
	if len(args) < 2 {
		return failure("missing destination argument")
	}
	args, err := r.parse(args)
	if err != nil {
		return err
	}
	target, err := r.single(args[len(args)-1])
	if err != nil {
		return err
	}
	args = args[:len(args)-1]
	if slices.Contains(args, "-") {
		if len(args) > 1 {
			return failure("stdin (-) must be the sole input argument when present")
		}
		return r.appendTo(target, func(w io.Writer) error {
			_, err := r.pour(w, r.stdin())
			return err
		})
	}
	// An append cannot be undone, so it starts only if all the sources are good.
	sources := r.find(args, r.localSources)
	r.showProgress()
	r.each(sources, func(source *item) error {
		r.progress.expect(source.Size)
		switch {
		case source.isFolder():
			return source.failure(isDirectory)
		case source.isSameFile(target):
			return source.failure("cannot be appended to itself")
		}
		return source.vol.Access(r.ctx, source.name, 0o4)
	})
	if r.failures > 0 {
		return nil
	}
	return r.appendTo(target, func(w io.Writer) (err error) {
		for i := 0; i < len(sources) && err == nil; i++ {
			_, err = r.pourFile(w, sources[i])
		}
		return err
	})
}

// appendTo closes the file even after an error or an interrupt: an open one would lock out the
// next append until its lease ran out.
func (r *run) appendTo(target *item, fill func(io.Writer) error) error {
	ctx, cancel := context.WithCancel(context.WithoutCancel(r.ctx))
	defer cancel()
	defer context.AfterFunc(r.ctx, func() { time.AfterFunc(cleanUpTime, cancel) })()
	var w volume.Writer
	var err error
	if target.exists() {
		w, err = target.vol.Append(ctx, target.name, r.has("n"))
	} else {
		w, err = target.vol.Create(ctx, target.name, volume.CreateOptions{Perm: 0o666})
	}
	if err != nil {
		return err
	}
	return cmp.Or(fill(w), w.Close())
}
