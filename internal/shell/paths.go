package shell

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/gohadoop/gohadoop/internal/glob"
	"github.com/gohadoop/gohadoop/internal/options"
	"github.com/gohadoop/gohadoop/internal/shell/volume"
)

// A finder turns an operand into the items that it names.
type finder func(arg string) ([]*item, error)

func (r *run) locate(arg string) (volume.Location, error) {
	if arg == "" {
		return volume.Location{}, options.Usagef("Can not create a Path from an empty string")
	}
	// Hadoop refuses these too, which saves the script whose "/$DIR/*" has lost its DIR.
	if len(arg) > 2 && strings.HasPrefix(arg, "//") && arg[2] != '/' {
		return volume.Location{}, pathFailure(arg, "a path cannot start with //, and a URI needs its scheme")
	}
	return r.volumes.Locate(arg)
}

// named returns the item of exactly that name, which need not exist.
func (r *run) named(arg string) (*item, error) {
	where, err := r.locate(arg)
	if err != nil {
		return nil, err
	}
	it := &item{vol: where.Volume, name: path.Join(where.Base, where.Path), shown: arg}
	return it, r.refresh(it)
}

// literal is the finder that knows no patterns.
func (r *run) literal(arg string) ([]*item, error) {
	it, err := r.named(arg)
	return []*item{it}, err
}

// local is like named, for an operand that is on the local disk whatever the default is.
func (r *run) local(arg string) (*item, error) {
	if arg == "" {
		return nil, options.Usagef("Can not create a Path from an empty string")
	}
	where, err := r.volumes.LocateLocal(arg)
	if err != nil {
		return nil, err
	}
	it := &item{vol: where.Volume, name: path.Join(where.Base, where.Path), shown: arg}
	if where.Scheme != "" {
		it.shown = where.Path
	}
	return it, r.refresh(it)
}

// localSources is the finder for files to upload. A file of that very name comes before a pattern.
func (r *run) localSources(arg string) ([]*item, error) {
	it, err := r.local(arg)
	if err == nil && !it.exists() && glob.HasWildcard(arg) {
		where, _ := r.volumes.LocateLocal(arg)
		where.Scheme = ""
		if matches, _ := r.match(where); len(matches) > 0 {
			return matches, nil
		}
	}
	return []*item{it}, err
}

// glob is the finder of most verbs. A name without wildcards is found even if it does not exist.
func (r *run) glob(arg string) ([]*item, error) {
	where, err := r.locate(arg)
	if err != nil {
		return nil, err
	}
	isHome := strings.EqualFold(arg, "hdfs://"+where.Authority)
	if isHome {
		where.Base, where.Path = where.Client.Home(), "." // as in Hadoop, for a URI without a path
	}
	items, err := r.match(where)
	switch {
	case err != nil || len(items) > 0:
		return items, err
	case isHome || glob.HasWildcard(where.Path):
		return nil, noMatch{pathFailure(arg, noSuchFile)}
	}
	return []*item{{vol: where.Volume, name: path.Join(where.Base, glob.Unescape(where.Path)), shown: glob.Unescape(arg)}}, nil
}

// noMatch is the error of a pattern that matches nothing.
type noMatch struct{ error }

func (r *run) match(where volume.Location) ([]*item, error) {
	stat := func(name string) ([]*volume.Status, error) {
		status, err := where.Volume.Stat(r.ctx, name)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, nil
		}
		return []*volume.Status{status}, err
	}
	list := func(name string) (entries []*volume.Status, err error) {
		found, err := stat(name)
		if err != nil || found == nil || found[0].Kind != volume.Folder {
			return nil, err
		}
		for page, err := range where.Volume.List(r.ctx, found[0], false) {
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return nil, err
			}
			for i := range page {
				entries = append(entries, &page[i])
			}
		}
		return entries, nil
	}
	describe := func(s *volume.Status) (string, bool) { return s.Name, s.Kind == volume.Folder }
	matches, err := glob.Tree[*volume.Status]{Stat: stat, List: list, Describe: describe}.Expand(where.Base, where.Path)
	items := make([]*item, len(matches))
	for i, status := range matches {
		items[i] = &item{vol: where.Volume, name: status.Name, shown: showAs(where, status.Name), Status: status}
	}
	sortByName(items)
	return items, err
}

// showAs writes a name in the form of the pattern that matched it.
func showAs(pattern volume.Location, name string) string {
	switch {
	case pattern.Scheme != "":
		return pattern.Scheme + "://" + pattern.Authority + name
	case strings.HasPrefix(pattern.Path, "/"):
		return name
	}
	relative, err := filepath.Rel(pattern.Base, name)
	if err != nil {
		return name
	}
	return filepath.ToSlash(relative)
}

// find looks all the operands up before any work is done, and reports those that fail.
func (r *run) find(args []string, lookUp finder) (items []*item) {
	for _, arg := range args {
		r.start(1, func() func() error {
			found, err := lookUp(arg)
			return func() error {
				if err == nil {
					items = append(items, found...)
				}
				return err
			}
		})
	}
	r.wait()
	return items
}

// each visits the items that exist, and reports the others.
func (r *run) each(items []*item, visit func(*item) error) {
	r.eachOrMissing(items, func(it *item) error {
		if !it.exists() {
			return it.failure(noSuchFile)
		}
		return visit(it)
	})
}

func (r *run) eachOrMissing(items []*item, visit func(*item) error) {
	for _, it := range items {
		if r.stopped() {
			return
		}
		r.fail(visit(it))
	}
}

// eachAtOnce is like eachOrMissing, but visits items side by side if their order cannot matter.
func (r *run) eachAtOnce(items []*item, visit func(*item) error) {
	if !areSiblings(items) {
		r.eachOrMissing(items, visit)
		return
	}
	r.eachOrMissing(items, func(it *item) error {
		r.startLine(func() (string, error) { return "", visit(it) })
		return nil
	})
}

// areSiblings reports whether items are different entries of one folder, so that what happens to
// one cannot matter to another.
func areSiblings(items []*item) bool {
	seen := map[string]bool{}
	for _, it := range items {
		if seen[it.name] || it.name == "/" || it.vol != items[0].vol || path.Dir(it.name) != path.Dir(items[0].name) {
			return false
		}
		seen[it.name] = true
	}
	return true
}

// eachMatch visits what the patterns match.
func (r *run) eachMatch(args []string, visit func(*item) error) error {
	r.each(r.find(args, r.glob), visit)
	return nil
}

// orElse returns args, or the one operand that stands for none.
func orElse(args []string, standIn string) []string {
	if len(args) == 0 {
		return []string{standIn}
	}
	return args
}

// single returns the one item that a pattern stands for, which need not exist.
func (r *run) single(arg string) (*item, error) {
	items, err := r.glob(arg)
	if err != nil {
		return nil, err
	}
	if len(items) > 1 {
		return nil, pathFailure(arg, "Too many matches")
	}
	return items[0], nil
}
