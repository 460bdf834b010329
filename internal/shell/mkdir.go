package shell

import "github.com/gohadoop/gohadoop/internal/options"

var mkdirVerb = &verb{
	name: "mkdir", usage: "[-p] <path> ...", min: 1, help: "Make directories.",
	flags: options.Table{{Name: "p", Help: "make missing parents, and accept a directory that exists"}},
	run: func(r *run, args []string) error {
		r.eachAtOnce(r.find(args, r.glob), r.mkdir)
		return nil
	},
}

func (r *run) mkdir(it *item) error {
	switch {
	case it.isFolder() && r.has("p"):
		return nil
	case it.isFolder():
		return it.failure(fileExists)
	case it.exists():
		return it.failure(notDirectory)
	case !r.has("p"):
		parent := it.parent()
		if err := r.refresh(parent); err != nil {
			return err
		} else if !parent.exists() {
			return parent.failure(noSuchFile)
		}
	}
	return it.vol.MkdirAll(r.ctx, it.name, 0o777)
}
