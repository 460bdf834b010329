package shell

import (
	"fmt"
	"strings"

	"github.com/gohadoop/gohadoop/internal/options"
)

var helpVerb = &verb{
	name: "help", usage: "[cmd ...]", help: "Describe the given commands, or all of them.", ownParsing: true,
	run: func(r *run, names []string) error {
		if len(names) == 0 {
			r.print(r.tool.overview())
			for _, v := range r.tool.verbs {
				r.print("\n" + v.describe())
			}
		}
		return r.explain(names, (*verb).describe)
	},
}

var usageVerb = &verb{
	name: "usage", usage: "[cmd ...]", help: "Show the syntax of the given commands, or of all of them.", ownParsing: true,
	run: func(r *run, names []string) error {
		if len(names) == 0 {
			r.print(r.tool.overview())
		}
		return r.explain(names, r.tool.usage)
	},
}

func (r *run) explain(names []string, text func(*verb) string) error {
	for _, name := range names {
		v := r.tool.verb("-" + strings.TrimPrefix(name, "-"))
		if v == nil {
			return options.Usagef("`%s': Unknown command", name)
		}
		r.print(text(v))
	}
	return nil
}

func (v *verb) syntax() string { return strings.TrimSpace("-" + v.name + " " + v.usage) }

func (v *verb) describe() string { return v.syntax() + " :\n" + v.details() }

func (v *verb) details() string {
	return "  " + strings.ReplaceAll(v.help, "\n", "\n  ") + "\n" + v.flags.Help()
}

func (t *Tool) usage(v *verb) string {
	syntax := v.syntax()
	if v == t.only {
		syntax = v.usage
	}
	return fmt.Sprintf("Usage: gohadoop %s [generic options] %s\n", t.name, syntax)
}

func (t *Tool) overview() string {
	var text strings.Builder
	if t.only != nil {
		text.WriteString(t.usage(t.only) + t.only.details())
	} else {
		fmt.Fprintf(&text, "Usage: gohadoop %s [generic options]\n", t.name)
	}
	for _, v := range t.verbs {
		if v.replacement == "" {
			fmt.Fprintf(&text, "\t[%s]\n", v.syntax())
		}
	}
	text.WriteString("\nGeneric options, which come first:\n" + genericOptions().Help())
	return text.String()
}

// genericOptions returns those that mean something without a job.
func genericOptions() (table options.Table) {
	for _, option := range new(options.Generic).Table() {
		if option.Name == "D" || option.Name == "conf" || option.Name == "fs" {
			table = append(table, option)
		}
	}
	return table
}
