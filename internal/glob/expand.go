package glob

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// lookUps is how many calls to a Tree are under way at once.
const lookUps = 16

// A Tree is a file system whose entries are of type E. Names are absolute and slash-separated.
// Its functions must be safe for concurrent use.
type Tree[E any] struct {
	// Stat returns the entry of that name, or none.
	Stat func(name string) ([]E, error)
	// List returns a folder's entries, or none if name is not a folder.
	List     func(name string) ([]E, error)
	Describe func(entry E) (name string, isFolder bool)
}

// Expand returns what pattern matches when followed from the folder base, each entry once, sorted
// by the bytes of their names. It lists only the folders in which it has to choose.
func (t Tree[E]) Expand(base, pattern string) ([]E, error) {
	alternatives, err := flatten(pattern)
	if err != nil {
		return nil, err
	}
	var matches []E
	for _, alternative := range alternatives {
		found, err := t.follow(base, alternative)
		if err != nil {
			return nil, err
		}
		matches = append(matches, found...)
	}
	slices.SortFunc(matches, func(a, b E) int { return strings.Compare(t.name(a), t.name(b)) })
	return slices.CompactFunc(matches, func(a, b E) bool { return t.name(a) == t.name(b) }), nil
}

func (t Tree[E]) name(entry E) string {
	name, _ := t.Describe(entry)
	return name
}

func (t Tree[E]) follow(base, pattern string) ([]E, error) {
	names, elements := []string{base}, strings.Split(path.Clean(pattern), "/")
	for i, element := range elements {
		p, err := Compile(element)
		if err != nil {
			return nil, err
		}
		if p.wildcard == nil {
			for j := range names {
				names[j] = path.Join(names[j], p.literal)
			}
			continue
		}
		entries, err := gather(names, func(folder string) ([]E, error) {
			entries, err := t.List(folder)
			return slices.DeleteFunc(entries, func(e E) bool { return !p.Match(path.Base(t.name(e))) }), err
		})
		if err != nil || i == len(elements)-1 {
			return entries, err
		}
		names = nil
		for _, entry := range entries {
			if name, isFolder := t.Describe(entry); isFolder {
				names = append(names, name)
			}
		}
	}
	return gather(names, t.Stat)
}

// gather looks names up side by side. Its error is that of the earliest name.
func gather[E any](names []string, lookUp func(string) ([]E, error)) ([]E, error) {
	if len(names) == 1 {
		return lookUp(names[0])
	}
	found, errs := make([][]E, len(names)), make([]error, len(names))
	var group errgroup.Group
	group.SetLimit(lookUps)
	for i, name := range names {
		group.Go(func() error {
			found[i], errs[i] = lookUp(name)
			return nil
		})
	}
	_ = group.Wait()
	return slices.Concat(found...), cmp.Or(errs...)
}
