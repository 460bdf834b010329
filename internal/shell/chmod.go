package shell

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/gohadoop/gohadoop/internal/options"
	"github.com/gohadoop/gohadoop/internal/shell/volume"
)

var chmodVerb = &verb{
	name: "chmod", usage: "[-R] <MODE[,MODE]... | OCTALMODE> PATH...", flags: options.Table{recursiveFlag}, ownParsing: true,
	help: "Change permissions, to a mode such as 750, 1777, u+x,go-w, a+rX, g=u or +t.\n" +
		"No umask applies, and there are no set-user-ID or set-group-ID bits.",
	run: func(r *run, args []string) error {
		// A mode may start with a dash, as -w does.
		args, _ = r.parseAnywhere(args)
		if err := countOperands(args, 2, 0); err != nil {
			return err
		}
		apply, ok := parseMode(args[0])
		if !ok {
			return options.Usagef("chmod : mode '%s' does not match the expected pattern.", args[0])
		}
		if err := refuseFlags(args[1:]); err != nil {
			return err
		}
		return r.change(args[1:], r.has("R"), func(it *item) (string, error) {
			if perm := apply(it.Perm, it.isFolder()); perm != it.Perm {
				return "", changing("permissions", it, it.vol.Chmod(r.ctx, it.name, perm))
			}
			return "", nil
		})
	},
}

// changing words the error, if any, of chmod and chown.
func changing(what string, it *item, err error) error {
	if err == nil || isUnreachable(err) {
		return err
	}
	return failuref("changing %s of '%s': %s", what, it.shown, message(err))
}

// parseMode reads an octal mode, or clauses as POSIX has them.
func parseMode(mode string) (apply func(old volume.Perm, isFolder bool) volume.Perm, ok bool) {
	mode = strings.TrimSpace(mode)
	if octal, err := strconv.ParseUint(strings.TrimPrefix(mode, "+"), 8, 10); err == nil {
		return func(volume.Perm, bool) volume.Perm { return volume.Perm(octal) }, true
	}
	clause := regexp.MustCompile(`^\s*([ugoa]*)((?:[-+=](?:[ugo]|[rwxXt]*))+)\s*$`)
	action := regexp.MustCompile(`[-+=][^-+=]*`)
	var changes []modeChange
	for text := range strings.SplitSeq(strings.TrimRight(mode, ","), ",") {
		parts := clause.FindStringSubmatch(text)
		if parts == nil {
			return nil, false
		}
		for _, text := range action.FindAllString(parts[2], -1) {
			changes = append(changes, modeChange{parts[1], text[0], text[1:]})
		}
	}
	return func(perm volume.Perm, isFolder bool) volume.Perm {
		searchable := isFolder || perm&0o111 != 0
		for _, change := range changes {
			perm = change.apply(perm, searchable)
		}
		return perm
	}, true
}

// parseUmask reads an octal mask, or clauses that say what to allow.
func parseUmask(text string) (volume.Perm, error) {
	apply, ok := parseMode(text)
	switch {
	case !ok:
		return 0, failuref("fs.permissions.umask-mode is %q, not a mask such as 022 or u=rwx,g=rx,o=", text)
	case strings.ContainsAny(text, "=+-"):
		return 0o777 &^ apply(0, true), nil
	}
	return apply(0, true), nil
}

// A modeChange is a step such as go-w.
type modeChange struct {
	who      string
	operator byte
	what     string
}

func (c modeChange) apply(perm volume.Perm, searchable bool) volume.Perm {
	var mask, bits volume.Perm
	for _, class := range cmp.Or(c.who, "a") {
		mask |= [...]volume.Perm{'u': 0o700, 'g': 0o070, 'o': 0o007 | volume.Sticky, 'a': 0o777 | volume.Sticky}[class]
	}
	for _, letter := range c.what {
		switch letter {
		case 'r', 'w', 'x':
			bits |= 0o444 >> strings.IndexRune("rwx", letter)
		case 'u', 'g', 'o':
			bits |= (perm >> (3 * strings.IndexRune("ogu", letter)) & 7) * 0o111
		case 't':
			bits |= volume.Sticky
		case 'X':
			if searchable {
				bits |= 0o111
			}
		}
	}
	switch c.operator {
	case '+':
		return perm | bits&mask
	case '-':
		return perm &^ (bits & mask)
	}
	return perm&^mask | bits&mask
}
