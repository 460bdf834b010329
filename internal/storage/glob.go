package storage

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
)

// maxAlternatives bounds what the braces of one pattern expand to.
const maxAlternatives = 10000

// HasGlob reports whether a location holds any of the characters of a pattern.
func HasGlob(location string) bool { return strings.ContainsAny(location, `*?[{\`) }

// Glob returns what a Hadoop pattern matches, sorted by name, each entry once.
// A pattern has *, ?, [a-z], [^a], [!a], {a,b/c} and \ to escape; * matches
// names that start with a dot too.
func (r *Resolver) Glob(ctx context.Context, pattern string) ([]Info, error) {
	base, rest, err := r.split(pattern)
	if err != nil {
		return nil, err
	}
	alternatives, err := expandBraces(rest)
	if err != nil {
		return nil, fmt.Errorf("illegal file pattern %s: %w", pattern, err)
	}
	var matches []Info
	for _, alternative := range alternatives {
		found, err := match(ctx, base, alternative)
		if errors.Is(err, path.ErrBadPattern) {
			return nil, fmt.Errorf("illegal file pattern %s: a [ is not closed or is empty, or a \\ escapes nothing", pattern)
		} else if err != nil {
			return nil, err
		}
		matches = append(matches, found...)
	}
	SortByName(matches)
	return slices.CompactFunc(matches, func(a, b Info) bool { return a.Path.Name == b.Path.Name }), nil
}

// match follows a pattern without braces from dir, listing only the folders in
// which it has to choose.
func match(ctx context.Context, dir Path, pattern string) ([]Info, error) {
	element, rest, _ := strings.Cut(strings.TrimLeft(pattern, "/"), "/")
	if element != "" && !HasGlob(element) {
		return match(ctx, dir.Join(element), rest)
	}
	element = negateAsGo(element)
	if _, err := path.Match(element, ""); err != nil {
		return nil, err
	}
	info, err := dir.FS.Stat(ctx, dir.Name)
	switch {
	case IsMissing(err):
		return nil, nil
	case err != nil:
		return nil, err
	case element == "":
		return []Info{info}, nil
	case info.Kind != Folder:
		return nil, nil
	}
	entries, err := dir.FS.List(ctx, dir.Name)
	if err != nil {
		return nil, err
	}
	var matches []Info
	for _, entry := range entries {
		switch ok, _ := path.Match(element, entry.Path.Base()); {
		case !ok:
		case rest == "":
			matches = append(matches, entry)
		case entry.Kind == Folder:
			below, err := match(ctx, entry.Path, rest)
			if err != nil {
				return nil, err
			}
			matches = append(matches, below...)
		}
	}
	return matches, nil
}

// negateAsGo rewrites [!a] as [^a].
func negateAsGo(element string) string {
	out := []byte(element)
	for i := 0; i < len(out)-1; i++ {
		if out[i] == '\\' {
			i++
		} else if out[i] == '[' && out[i+1] == '!' {
			out[i+1] = '^'
		}
	}
	return string(out)
}

// expandBraces returns the patterns without braces that pattern stands for.
func expandBraces(pattern string) ([]string, error) {
	var done []string
	for todo := []string{pattern}; len(todo) > 0; {
		next := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		before, body, after, err := cutBraces(next)
		if err != nil {
			return nil, err
		}
		if before == next {
			done = append(done, next)
			continue
		}
		for _, choice := range SplitList(body) {
			todo = append(todo, before+choice+after)
		}
		if len(done)+len(todo) > maxAlternatives {
			return nil, fmt.Errorf("its braces give more than %d alternatives", maxAlternatives)
		}
	}
	return done, nil
}

// cutBraces cuts a pattern round its first outermost pair of braces.
func cutBraces(pattern string) (before, body, after string, err error) {
	open := -1
	for i, depth := range braceDepths(pattern) {
		if open < 0 && depth == 1 {
			open = i
		} else if open >= 0 && depth == 0 {
			return pattern[:open], pattern[open+1 : i], pattern[i+1:], nil
		}
	}
	if open >= 0 {
		return "", "", "", errors.New("a { is not closed")
	}
	return pattern, "", "", nil
}

// SplitList splits a list of patterns at the commas that are outside braces.
func SplitList(list string) []string {
	var items []string
	start := 0
	for i, depth := range braceDepths(list) {
		if depth == 0 && list[i] == ',' {
			items, start = append(items, list[start:i]), i+1
		}
	}
	return append(items, list[start:])
}

// braceDepths yields the index of each byte that is not escaped, and how many
// braces are open after it.
func braceDepths(pattern string) func(yield func(index, depth int) bool) {
	return func(yield func(int, int) bool) {
		for i, depth := 0, 0; i < len(pattern); i++ {
			switch pattern[i] {
			case '\\':
				i++
				continue
			case '{':
				depth++
			case '}':
				depth = max(depth-1, 0)
			}
			if !yield(i, depth) {
				return
			}
		}
	}
}
