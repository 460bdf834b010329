// Package options parses command lines in Hadoop's style, where a long option has one dash.
//
// A command describes its options in a [Table]. To accept Hadoop's generic options too, it appends
// [Generic.Table], so that one pass decides what is an option and what is an option's value.
package options

import (
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"
)

// An Option is one row of a [Table]. It is spelled -name or --name, and its value follows as the
// next argument, whatever that looks like, or after an equals sign.
type Option struct {
	Name string // without the dash
	Arg  string // what the help calls the value, such as "PATH"; empty if the option takes none
	Help string // one line; an option without it is left out of the help

	Repeat   bool // may be given more than once; an option without a value always may
	Many     bool // also takes the arguments after its value, up to the next that starts with a dash
	Attached bool // the value may touch the name, as in -Dkey=value

	// Set is called for each value in turn, or with "" for an option that takes none.
	Set func(value string) error
}

// A Table lists a command's options in the order of its help.
type Table []Option

// A UsageError reports a command line that is wrong in itself.
type UsageError struct{ Message string }

func (e *UsageError) Error() string { return e.Message }

// Usagef returns a [*UsageError].
func Usagef(format string, args ...any) error {
	return &UsageError{Message: fmt.Sprintf(format, args...)}
}

// Parse applies the options in args, which may stand anywhere before "--", and returns the other
// arguments without the "--". Every error is a [*UsageError].
func (t Table) Parse(args []string) (rest []string, err error) {
	return t.parse(args, refuseUnknown)
}

// ParseKnown is like Parse, but leaves an unknown option among the other arguments.
func (t Table) ParseKnown(args []string) (rest []string, err error) {
	return t.parse(args, keepUnknown)
}

// ParseLeading applies the options that args start with, and returns all that follows them.
func (t Table) ParseLeading(args []string) (rest []string, err error) {
	return t.parse(args, stopAtUnknown)
}

// A policy says what to do with an argument that is not in the table.
type policy int

const (
	refuseUnknown policy = iota
	keepUnknown
	stopAtUnknown
)

func (t Table) parse(args []string, unknown policy) (rest []string, err error) {
	seen := make(map[*Option]bool)
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		if arg == "--" {
			return append(rest, args...), nil
		}
		option, values := t.match(arg)
		switch {
		case option == nil && unknown == stopAtUnknown:
			return append([]string{arg}, args...), nil
		case option == nil && isOption(arg) && unknown == refuseUnknown:
			return nil, Usagef("unknown option %s", arg)
		case option == nil:
			rest = append(rest, arg)
			continue
		case option.Arg == "" && values != nil:
			return nil, Usagef("-%s takes no value", option.Name)
		case option.Arg == "":
			values = []string{""}
		case seen[option] && !option.Repeat:
			return nil, Usagef("-%s is given more than once", option.Name)
		case values == nil && len(args) == 0:
			return nil, Usagef("-%s needs a value: -%[1]s %s", option.Name, option.Arg)
		case values == nil:
			values, args = []string{args[0]}, args[1:]
		}
		seen[option] = true
		for option.Many && len(args) > 0 && !isOption(args[0]) {
			values, args = append(values, args[0]), args[1:]
		}
		for _, value := range values {
			if err := option.Set(value); err != nil {
				return nil, Usagef("-%s: %v", option.Name, err)
			}
		}
	}
	return rest, nil
}

// isOption is false for a lone dash, which by custom names standard input or output.
func isOption(arg string) bool { return len(arg) > 1 && arg[0] == '-' }

// match returns the option that arg spells, if any, and the value that arg itself holds, if any.
func (t Table) match(arg string) (*Option, []string) {
	if !isOption(arg) {
		return nil, nil
	}
	name, value, hasValue := strings.Cut(strings.TrimPrefix(arg[1:], "-"), "=")
	for i := range t {
		if t[i].Name == name && hasValue {
			return &t[i], []string{value}
		} else if t[i].Name == name {
			return &t[i], nil
		}
	}
	for i := range t {
		if value, ok := strings.CutPrefix(arg[1:], t[i].Name); ok && t[i].Attached {
			return &t[i], []string{value}
		}
	}
	return nil, nil
}

// Help returns one indented line for each option, in two columns.
func (t Table) Help() string {
	var help strings.Builder
	columns := tabwriter.NewWriter(&help, 0, 0, 3, ' ', 0)
	for _, option := range t {
		if option.Help == "" {
			continue
		}
		usage := strings.TrimSpace(option.Name + " " + option.Arg)
		if option.Many {
			usage += "..."
		}
		fmt.Fprintf(columns, "  -%s\t%s\n", usage, option.Help)
	}
	columns.Flush()
	return help.String()
}

// Flag returns an [Option.Set] that turns *p on.
func Flag(p *bool) func(string) error {
	return func(string) error { *p = true; return nil }
}

// String returns an [Option.Set] that stores the value in *p.
func String(p *string) func(string) error {
	return func(value string) error { *p = value; return nil }
}

// Strings returns an [Option.Set] that appends each value to *p.
func Strings(p *[]string) func(string) error {
	return func(value string) error { *p = append(*p, value); return nil }
}

// Int returns an [Option.Set] that stores a decimal number in *p.
func Int(p *int) func(string) error {
	return func(value string) error {
		n, err := strconv.Atoi(value)
		if err != nil {
			return fmt.Errorf("%q is not a whole number", value)
		}
		*p = n
		return nil
	}
}
