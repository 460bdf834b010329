package storage

import (
	"context"
	"strings"

	"github.com/gohadoop/gohadoop/internal/glob"
)

// HasGlob reports whether a location holds any of the characters of a pattern.
func HasGlob(location string) bool { return strings.ContainsAny(location, `*?[{\`) }

// SplitList splits a list of patterns at the commas that are outside braces.
func SplitList(list string) []string { return glob.SplitList(list) }

// Glob returns what a pattern of package [glob] matches, sorted by name, each entry once.
func (r *Resolver) Glob(ctx context.Context, pattern string) ([]Info, error) {
	base, rest, err := r.split(pattern)
	if err != nil {
		return nil, err
	}
	stat := func(name string) ([]Info, error) {
		info, err := base.FS.Stat(ctx, name)
		if IsMissing(err) {
			return nil, nil
		}
		return []Info{info}, err
	}
	return glob.Tree[Info]{
		Stat: stat,
		List: func(name string) ([]Info, error) {
			if found, err := stat(name); err != nil || found == nil || found[0].Kind != Folder {
				return nil, err
			}
			return base.FS.List(ctx, name)
		},
		Describe: func(info Info) (string, bool) { return info.Path.Name, info.Kind == Folder },
	}.Expand(base.Name, rest)
}
