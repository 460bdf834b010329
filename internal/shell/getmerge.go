package shell

import (
	"io"
	"path/filepath"

	"github.com/gohadoop/gohadoop/internal/options"
	"github.com/gohadoop/gohadoop/internal/shell/volume"
)

var getmergeVerb = &verb{
	name: "getmerge", usage: "[-nl] [-skip-empty-file] <src> <localdst>", min: 2, local: lastIsLocal,
	help: "Join files, and the files of directories in the order of their names, into one local file.",
	flags: options.Table{
		{Name: "nl", Help: "add a newline after each file"},
		{Name: "skip-empty-file", Help: "but not after an empty one"},
	},
	run: getmerge,
}

func getmerge(r *run, args []string) error {
	target, err := r.local(args[len(args)-1])
	if err != nil {
		return err
	}
	if target.isFolder() {
		return target.failure(isDirectory)
	}
	var sources []*item
	add := func(it *item) error { //nolint:unparam // A visitor may fail, though this one cannot.
		if !it.isFolder() {
			sources = append(sources, it)
			r.progress.expect(it.Size)
		}
		return nil
	}
	r.showProgress()
	w := &walker{run: r, sorted: true, toRead: true}
	r.each(r.find(args[:len(args)-1], r.glob), func(it *item) error {
		if it.isFolder() {
			return w.below(it, add)
		}
		return add(it)
	})
	if r.failures > 0 {
		return nil
	}
	merge := func(out io.Writer) error { return r.merge(out, sources) }
	if target.name == "/dev/stdout" { // If that leads to a file, the file must not be replaced.
		return merge(r.stdout())
	}
	if target.exists() && target.IsLocalLink && target.Kind == volume.File {
		if target.name, err = filepath.EvalSymlinks(target.name); err != nil {
			return err
		}
	}
	return r.writeFile(target, writeOptions{CreateOptions: volume.CreateOptions{Perm: 0o666, Overwrite: true}}, merge)
}

// merge ends at the first error.
func (r *run) merge(out io.Writer, sources []*item) (err error) {
	r.queue.resize(defaultWorkers, readAheadFiles)
	for i := 0; i < len(sources) && err == nil; i++ {
		r.startReading(sources[i], func(pour func(io.Writer) (int64, error)) error {
			if err != nil {
				return nil
			}
			var size int64
			if size, err = pour(out); err == nil && r.has("nl") && (size > 0 || !r.has("skip-empty-file")) {
				_, err = io.WriteString(out, "\n")
			}
			return nil
		})
	}
	r.wait()
	return err
}
