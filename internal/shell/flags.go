package shell

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gohadoop/gohadoop/internal/options"
)

var (
	humanFlag     = options.Option{Name: "h", Help: "show sizes as 1.5 K, 64 M and so on"}
	recursiveFlag = options.Option{Name: "R", Help: "also do all that is below a directory"}
	jsonFlag      = options.Option{Name: "-json", Help: "print one JSON object a line"}
)

// parse takes the verb's flags off the front of args, as Hadoop does: they end at the first
// operand, and cannot be run together.
func (r *run) parse(args []string) (operands []string, err error) {
	for len(args) > 0 && isFlag(args[0]) {
		flag := r.verb.flag(args[0])
		if flag == nil {
			return nil, illegalOption(args[0])
		}
		r.flags[flag.Name], args = "", args[1:]
		// A value is optional, and is never the last operand that the verb needs.
		if flag.Arg != "" && len(args) > r.verb.min && !strings.HasPrefix(args[0], "-") {
			r.flags[flag.Name], args = args[0], args[1:]
		}
	}
	return args, countOperands(args, r.verb.min, r.verb.max)
}

// parseAnywhere takes the verb's flags out of args wherever they stand. A value may look like a flag.
func (r *run) parseAnywhere(args []string) (operands []string, err error) {
	for i := 0; i < len(args); i++ {
		switch flag := r.verb.flag(args[i]); {
		case flag == nil:
			operands = append(operands, args[i])
		case flag.Arg == "":
			r.flags[flag.Name] = ""
		case i+1 == len(args):
			return nil, options.Usagef("option %s requires 1 argument.", args[i])
		default:
			i++
			r.flags[flag.Name] = args[i]
		}
	}
	return operands, nil
}

func isFlag(arg string) bool { return len(arg) > 1 && arg[0] == '-' }

func illegalOption(arg string) error { return options.Usagef("Illegal option %s", arg) }

// refuseFlags fails if any of the operands looks like a flag.
func refuseFlags(operands []string) error {
	if i := slices.IndexFunc(operands, isFlag); i >= 0 {
		return illegalOption(operands[i])
	}
	return nil
}

func (v *verb) flag(arg string) *options.Option {
	for i := range v.flags {
		if arg == "-"+v.flags[i].Name {
			return &v.flags[i]
		}
	}
	return nil
}

func countOperands(args []string, least, most int) error {
	switch {
	case len(args) < least:
		return options.Usagef("Not enough arguments: expected %d but got %d", least, len(args))
	case most != 0 && len(args) > max(most, 0):
		return options.Usagef("Too many arguments: expected %d but got %d", max(most, 0), len(args))
	}
	return nil
}

// onePath checks the operands of a verb that takes a single path. Hadoop ends some of these
// messages with a full stop.
func onePath(args []string, stop string) error {
	switch {
	case len(args) == 0:
		return options.Usagef("<path> is missing%s", stop)
	case len(args) > 1:
		return options.Usagef("Too many arguments%s", stop)
	}
	return nil
}

func (r *run) has(flag string) bool {
	_, ok := r.flags[flag]
	return ok
}

// number returns a flag's value, or 0 if the flag was not given.
func (r *run) number(flag string) (int64, error) {
	if !r.has(flag) {
		return 0, nil
	}
	return parseNumber(r.flags[flag], 64)
}

func parseNumber(text string, bits int) (int64, error) {
	n, err := strconv.ParseInt(text, 10, bits)
	if err != nil {
		return 0, options.Usagef(`For input string: "%s"`, text)
	}
	return n, nil
}
