package shell

import (
	"slices"
	"strings"

	"github.com/gohadoop/gohadoop/internal/glob"
	"github.com/gohadoop/gohadoop/internal/options"
)

var findVerb = &verb{
	name: "find", usage: "<path> ... <expression> ...", ownParsing: true,
	help: "Print the paths in each tree that pass every test.",
	flags: options.Table{
		{Name: "name", Arg: "PATTERN", Help: "the last element of the path matches the glob"},
		{Name: "iname", Arg: "PATTERN", Help: "the same, in either case"},
		{Name: "print", Help: "print the path and a newline, which is the default"},
		{Name: "print0", Help: "print the path and a NUL"},
		{Name: "a", Help: "both sides must pass, as they must without it; also -and"},
	},
	run: find,
}

func find(r *run, args []string) error {
	// The two say how to follow HDFS's symbolic links, which Hadoop keeps turned off.
	for len(args) > 0 && (args[0] == "-L" || args[0] == "-H") {
		args = args[1:]
	}
	if err := countOperands(args, 1, 0); err != nil {
		return err
	}
	split := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-") })
	if split < 0 {
		split = len(args)
	}
	terms, err := r.parseTerms(args[split:])
	if err != nil {
		return err
	}
	return r.show(orElse(args[:split], "."), true, func(it *item) error {
		for _, passes := range terms {
			if !passes(it) {
				break
			}
		}
		return nil
	})
}

// parseTerms needs no tree, since "and" is the only operator that Hadoop has.
func (r *run) parseTerms(args []string) (terms []func(*item) bool, err error) {
	prints := false
	addPrint := func(end string) {
		prints = true
		terms = append(terms, func(it *item) bool {
			r.print(it.shown)
			r.print(end)
			return true
		})
	}
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; arg {
		case "-a", "-and", "(", ")":
		case "-print":
			addPrint("\n")
		case "-print0":
			addPrint("\x00")
		case "-name", "-iname":
			if i++; i == len(args) {
				return nil, options.Usagef("%s needs a pattern", arg)
			}
			fold := func(name string) string { return name }
			if arg == "-iname" {
				fold = strings.ToLower
			}
			pattern, err := glob.Compile(fold(args[i]))
			if err != nil {
				return nil, options.Usagef("%v", err)
			}
			terms = append(terms, func(it *item) bool { return pattern.Match(fold(it.base())) })
		default:
			return nil, failure("Unexpected argument: " + arg)
		}
	}
	if !prints {
		addPrint("\n")
	}
	return terms, nil
}
