package shell

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/gohadoop/gohadoop/internal/glob"
	"github.com/gohadoop/gohadoop/internal/options"
)

// operands says which operands of a verb are local paths.
type operands int

const (
	noneIsLocal operands = iota
	sourcesAreLocal
	lastIsLocal
)

// completionTime is how long a key press may wait for the NameNode.
const completionTime = 2 * time.Second

// Complete returns what the last of args may grow into: a verb, a flag or a path. A folder ends in
// a slash. It says nothing of errors.
func (t *Tool) Complete(ctx context.Context, env Env, args []string) []string {
	args, word := args[:len(args)-1], args[len(args)-1]
	env.Settings, env.Stdout, env.Stderr = env.Settings.Clone(), io.Discard, io.Discard
	if len(args) > 0 && args[len(args)-1] == "-conf" {
		return CompleteLocal(ctx, env, word)
	}
	args, err := applyGenericOptions(env.Settings, args)
	if err != nil {
		return nil
	}
	v := t.only
	if v == nil && len(args) > 0 {
		v, args = t.verb(args[0]), args[1:]
	} else if v == nil {
		return starting(word, append(t.verbNames("-"), flagNames(genericOptions())...))
	}
	switch {
	case v == nil || t.name == "getconf":
		return nil
	case v == helpVerb || v == usageVerb:
		return starting(word, t.verbNames(""))
	case strings.HasPrefix(word, "-") || v.max == none:
		return starting(word, flagNames(v.flags))
	case v == safemodeVerb:
		return starting(word, []string{"enter", "leave", "get", "wait", "forceExit"})
	}
	// The first operand is a source. A later one is most often the last.
	isFirst := !slices.ContainsFunc(args, func(arg string) bool { return !isFlag(arg) && strings.Trim(arg, "0123456789") != "" })
	if v.local == sourcesAreLocal && isFirst || v.local == lastIsLocal && !isFirst {
		return CompleteLocal(ctx, env, word)
	}
	return completePath(ctx, env, word, false)
}

// CompleteLocal returns the local paths that word may grow into.
func CompleteLocal(ctx context.Context, env Env, word string) []string {
	return completePath(ctx, env, word, true)
}

func completePath(ctx context.Context, env Env, word string, local bool) (paths []string) {
	ctx, cancel := context.WithTimeout(ctx, completionTime)
	defer cancel()
	r := newRun(ctx, env, &Tool{}, &verb{})
	defer r.close()
	cut := strings.LastIndexByte(word, '/') + 1
	prefix, start := word[:cut], word[cut:]
	// Most operands are patterns, so the characters of one have to be escaped in them.
	lookUp, escape, unescape := r.named, glob.Escape, glob.Unescape
	if local {
		lookUp, escape, unescape = r.local, strings.Clone, strings.Clone
	}
	if r.connect() != nil || strings.HasSuffix(prefix, "://") { // A host is still being typed.
		return nil
	}
	folder, err := lookUp(cmp.Or(unescape(prefix), "."))
	if err != nil || !folder.isFolder() {
		return nil
	}
	for it, err := range (&walker{run: r}).entries(folder) {
		if err != nil {
			break
		}
		name := escape(it.base())
		if it.isFolder() {
			name += "/"
		}
		if strings.HasPrefix(name, start) && !strings.ContainsFunc(name, unicode.IsControl) {
			paths = append(paths, prefix+name)
		}
	}
	return paths
}

func (t *Tool) verbNames(prefix string) (names []string) {
	for _, v := range t.verbs {
		if v.replacement == "" {
			names = append(names, prefix+v.name)
		}
	}
	return names
}

func flagNames(flags options.Table) (names []string) {
	for _, flag := range flags {
		names = append(names, "-"+flag.Name)
	}
	return names
}

func starting(prefix string, words []string) []string {
	return slices.DeleteFunc(words, func(word string) bool { return !strings.HasPrefix(word, prefix) })
}
