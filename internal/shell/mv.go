package shell

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
	"syscall"

	"github.com/gohadoop/gohadoop/internal/shell/volume"
)

var mvVerb = &verb{
	name: "mv", usage: "<src> ... <dst>", min: 2,
	help: "Rename a file or directory, or move several into a directory. Nothing is replaced.",
	run: func(r *run, args []string) error {
		destination, err := r.single(args[len(args)-1])
		if err != nil {
			return err
		}
		sources := r.find(args[:len(args)-1], r.glob)
		if err := r.checkDestination(sources, destination); err != nil {
			return err
		}
		_, isHDFS := destination.vol.(*volume.HDFS)
		sideBySide := isHDFS && areSiblings(sources) && !slices.ContainsFunc(sources, func(it *item) bool { return it.holds(destination) })
		r.each(sources, func(source *item) error {
			target := destination.targetOf(source)
			if sideBySide {
				r.startLine(func() (string, error) { return "", r.move(source, target) })
				return nil
			}
			if err := r.move(source, target); !errors.Is(err, syscall.EXDEV) {
				return err
			}
			// The two are on different local disks.
			defer r.wait()
			return (&copier{walker: walker{run: r}, move: true, preserve: "tp"}).copy(source, target, true, true)
		})
		return nil
	},
}

func (r *run) move(source, target *item) error {
	if err := checkNotIntoItself(source, target); err != nil {
		return err
	}
	if plainAddress(source.vol) != plainAddress(target.vol) {
		return source.failure(otherFileSystem)
	}
	if err := r.refresh(target); err != nil {
		return err
	} else if target.exists() {
		return target.failure(fileExists)
	}
	err := source.vol.Rename(r.ctx, source.name, target.name, volume.Move)
	if errors.Is(err, fs.ErrNotExist) {
		return source.failure(ioError)
	}
	return err
}

// plainAddress is the same for the ways to write one address: in either case, and with or without
// the default port.
func plainAddress(vol volume.Volume) string {
	return strings.TrimSuffix(strings.ToLower(volumeURI(vol)), ":8020")
}
