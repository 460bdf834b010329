// Package shell is Hadoop's command-line tools for files: fs, dfsadmin, fsck and getconf. They
// take Hadoop's flags, and give its output and exit statuses.
package shell

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/options"
)

// Hadoop's exit statuses.
const (
	exitFailure     = 1
	exitUsage       = 255
	exitInterrupted = 130
)

// Env is what a command runs in.
type Env struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Settings is left unchanged by the generic options.
	Settings *conf.Configuration
	// Terminal says that a person is watching Stderr.
	Terminal bool
}

// A Tool is one of Hadoop's programs.
type Tool struct {
	name  string
	verbs []*verb
	// only is the whole of a tool that has no verbs.
	only *verb
	// failure is the exit status after an error.
	failure int
}

// A verb is one command of a tool.
type verb struct {
	name  string
	usage string // what follows the name
	help  string
	flags options.Table // Set is not used: the verb asks its run for them
	// min and max bound the operands. A max of 0 is no bound, and one of none forbids any.
	min, max int
	// ownParsing leaves the flags among the operands.
	ownParsing bool
	// replacement marks a deprecated verb.
	replacement string
	// local tells completion which operands are local paths.
	local operands
	run   func(r *run, args []string) error
}

const none = -1

// alias returns v under another name.
func (v verb) alias(name string) *verb {
	v.help, v.name = "The same as -"+v.name+".", name
	return &v
}

// deprecated returns a verb that is v with a flag.
func (v verb) deprecated(name, flag, replacement string) *verb {
	original := v.run
	v.name, v.usage, v.replacement, v.help = name, "", replacement, "The old name of '"+replacement+"'."
	v.run = func(r *run, args []string) error {
		r.flags[flag] = ""
		return original(r, args)
	}
	return &v
}

// FS returns hadoop fs.
func FS() *Tool {
	return &Tool{name: "fs", failure: exitFailure, verbs: []*verb{
		appendVerb, catVerb, checksumVerb, chgrpVerb, chmodVerb, chownVerb, concatVerb,
		putVerb.alias("copyFromLocal"), getVerb.alias("copyToLocal"), countVerb, cpVerb,
		createSnapshotVerb, deleteSnapshotVerb, dfVerb, duVerb, duVerb.deprecated("dus", "s", "du -s"),
		expungeVerb, findVerb, getVerb, getfaclVerb, getfattrVerb, getmergeVerb, headVerb, helpVerb,
		lsVerb, lsVerb.deprecated("lsr", "R", "ls -R"), mkdirVerb, moveFromLocalVerb, moveToLocalVerb,
		mvVerb, putVerb, renameSnapshotVerb, rmVerb, rmdirVerb, rmVerb.deprecated("rmr", "r", "-rm -r"),
		setfaclVerb, setfattrVerb, setrepVerb, statVerb, tailVerb, testVerb, textVerb, touchVerb,
		touchzVerb, truncateVerb, usageVerb,
	}}
}

// Run runs a command line, and returns the exit status.
func (t *Tool) Run(ctx context.Context, env Env, args []string) int {
	env.Settings = env.Settings.Clone()
	args, err := applyGenericOptions(env.Settings, args)
	if err != nil {
		fmt.Fprintf(env.Stderr, "%s: %v\n", t.name, err)
		return exitUsage
	}
	v := t.only
	switch {
	case len(args) == 0:
		fmt.Fprint(env.Stderr, t.overview())
		return exitUsage
	case args[0] == "--help" || args[0] == "-h" || args[0] == "-help" && v != nil:
		fmt.Fprint(env.Stdout, t.overview())
		return 0
	case v == nil:
		if v = t.verb(args[0]); v == nil {
			t.refuse(env.Stderr, args[0])
			return exitUsage
		}
		args = args[1:]
	}
	return t.execute(ctx, env, v, args)
}

func applyGenericOptions(settings *conf.Configuration, args []string) ([]string, error) {
	var generic options.Generic
	args, err := generic.Table().ParseLeading(args)
	if err != nil {
		return nil, err
	}
	// Hadoop drops every -- here, so that no verb sees one.
	return slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return arg == "--" }), generic.Apply(settings)
}

// verb returns the verb that arg names, with its dash. Only fs minds the case.
func (t *Tool) verb(arg string) *verb {
	for _, v := range t.verbs {
		if arg == "-"+v.name || t.name != "fs" && strings.EqualFold(arg, "-"+v.name) {
			return v
		}
	}
	return nil
}

func (t *Tool) refuse(stderr io.Writer, arg string) {
	fmt.Fprintf(stderr, "%s: Unknown command\n", arg)
	if t.verb("-"+arg) != nil {
		fmt.Fprintf(stderr, "Did you mean -%s?  This command begins with a dash.\n", arg)
	}
	fmt.Fprint(stderr, t.overview())
}

func (t *Tool) execute(ctx context.Context, env Env, v *verb, args []string) int {
	r := newRun(ctx, env, t, v)
	if v.replacement != "" {
		r.warn("DEPRECATED: Please use '" + v.replacement + "' instead.")
	}
	err := r.connect()
	if err == nil && !v.ownParsing {
		args, err = r.parse(args)
	}
	if err == nil {
		err = v.run(r, args)
	}
	r.fail(err)
	stopped := r.close()
	if usage, ok := errors.AsType[*options.UsageError](stopped); ok {
		prefix := v.name
		if t.name == "fs" {
			prefix = "-" + prefix
		}
		fmt.Fprintf(env.Stderr, "%s: %s\n%s", prefix, usage.Message, t.usage(v))
		return exitUsage
	}
	if ctx.Err() != nil {
		r.warn("Interrupted")
		return exitInterrupted
	}
	return r.exitCode
}
