package shell

import (
	"strings"

	"github.com/gohadoop/gohadoop/internal/options"
)

var chownVerb = &verb{
	name: "chown", usage: "[-R] [OWNER][:[GROUP]] PATH...", flags: options.Table{recursiveFlag}, min: 2,
	help: "Change the owner, the group or both. Names hold letters, digits and - + _ . / @",
	run: func(r *run, args []string) error {
		owner, group, _ := strings.Cut(strings.TrimSpace(args[0]), ":")
		if !isAccountName(owner + group) {
			return options.Usagef("'%s' does not match expected pattern for [owner][:group].", args[0])
		}
		if owner+group == "" {
			return options.Usagef("'%s' does not specify owner or group.", args[0])
		}
		return r.chown(args[1:], owner, group)
	},
}

var chgrpVerb = &verb{
	name: "chgrp", usage: "[-R] GROUP PATH...", flags: options.Table{recursiveFlag}, min: 2,
	help: "Change the group.",
	run: func(r *run, args []string) error {
		group := strings.TrimSpace(args[0])
		if group == "" || !isAccountName(group) {
			return options.Usagef("'%s' does not match expected pattern for group", args[0])
		}
		return r.chown(args[1:], "", group)
	},
}

func isAccountName(name string) bool {
	return strings.Trim(name, "-+_./@0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ") == ""
}

func (r *run) chown(args []string, owner, group string) error {
	// Only a real change needs the right to make it.
	unlessIs := func(name, old string) string {
		if name == old {
			return ""
		}
		return name
	}
	return r.change(args, r.has("R"), func(it *item) (string, error) {
		owner, group := unlessIs(owner, it.Owner), unlessIs(group, it.Group)
		if owner+group == "" {
			return "", nil
		}
		return "", changing("ownership", it, it.vol.Chown(r.ctx, it.name, owner, group))
	})
}
