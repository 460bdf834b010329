package shell

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/gohadoop/gohadoop/hdfsfs"
	"github.com/gohadoop/gohadoop/internal/options"
	"github.com/gohadoop/gohadoop/internal/shell/volume"
)

var (
	aclTypes = []string{hdfsfs.ACLUser: "user", hdfsfs.ACLGroup: "group", hdfsfs.ACLMask: "mask", hdfsfs.ACLOther: "other"}
	aclPerms = []string{"---", "--x", "-w-", "-wx", "r--", "r-x", "rw-", "rwx"}
)

var getfaclVerb = &verb{
	name: "getfacl", usage: "[-R] <path>", flags: options.Table{recursiveFlag},
	help: "Print a path's access control list, and a directory's default one.",
	run: func(r *run, args []string) error {
		if err := onePath(args, ""); err != nil {
			return err
		}
		return r.show(args, r.has("R"), func(it *item) error {
			r.startLine(func() (string, error) {
				entries, err := r.wholeACL(it)
				return formatACL(it, entries), err
			})
			return nil
		})
	},
}

// wholeACL adds to an item's entries those that its permission bits stand for.
func (r *run) wholeACL(it *item) ([]hdfsfs.ACLEntry, error) {
	var extended []hdfsfs.ACLEntry
	if hdfs, ok := it.vol.(*volume.HDFS); ok && it.HasACL {
		var err error
		if extended, err = hdfs.Client.ACL(r.ctx, it.name); err != nil {
			return nil, err
		}
	}
	defaults := slices.IndexFunc(extended, func(e hdfsfs.ACLEntry) bool { return e.Default })
	if defaults < 0 {
		defaults = len(extended)
	}
	groupBits := hdfsfs.ACLGroup
	if defaults > 0 {
		groupBits = hdfsfs.ACLMask
	}
	bits := func(of hdfsfs.ACLType, shift int) []hdfsfs.ACLEntry {
		return []hdfsfs.ACLEntry{{Type: of, Perm: fs.FileMode(it.Perm >> shift & 7)}}
	}
	return slices.Concat(bits(hdfsfs.ACLUser, 6), extended[:defaults], bits(groupBits, 3), bits(hdfsfs.ACLOther, 0), extended[defaults:]), nil
}

func formatACL(it *item, entries []hdfsfs.ACLEntry) string {
	var text strings.Builder
	text.WriteString("# file: " + it.shown + "\n# owner: " + it.Owner + "\n# group: " + it.Group + "\n")
	if it.Perm&volume.Sticky != 0 {
		text.WriteString("# flags: --" + it.Perm.String()[8:] + "\n")
	}
	for _, e := range entries {
		if e.Default {
			text.WriteString("default:")
		}
		text.WriteString(aclTypes[e.Type] + ":" + e.Name + ":" + aclPerms[e.Perm])
		mask := slices.IndexFunc(entries, func(m hdfsfs.ACLEntry) bool { return m.Type == hdfsfs.ACLMask && m.Default == e.Default })
		if mask >= 0 && (e.Name != "" || e.Type == hdfsfs.ACLGroup) && e.Perm&^entries[mask].Perm != 0 {
			text.WriteString("\t#effective:" + aclPerms[e.Perm&entries[mask].Perm])
		}
		text.WriteByte('\n')
	}
	return text.String() + "\n"
}

var setfaclVerb = &verb{
	name: "setfacl", usage: "[-R] [{-b|-k} {-m|-x <acl_spec>} <path>]|[--set <acl_spec> <path>]",
	help: "Change an access control list. A spec is entries with commas between,\nsuch as user:bob:rw-,default:group::r-x.",
	flags: options.Table{
		recursiveFlag,
		{Name: "b", Help: "remove all but the entries of the owner, the group and others"},
		{Name: "k", Help: "remove the default entries"},
		{Name: "m", Help: "add or change the spec's entries"},
		{Name: "x", Help: "remove the spec's entries, which have no permissions"},
		{Name: "-set", Help: "replace the list with the spec"},
	},
	run: setfacl,
}

func setfacl(r *run, args []string) (err error) {
	actions := slices.DeleteFunc([]string{"b", "k", "m", "x", "-set"}, func(flag string) bool { return !r.has(flag) })
	var entries []hdfsfs.ACLEntry
	switch {
	case len(actions) > 1:
		return options.Usagef("Specified flags contains both remove and modify flags")
	case len(actions) == 0 || r.has("b") || r.has("k"):
	case len(args) == 0:
		return options.Usagef("Missing arguments: <acl_spec> <path>")
	case len(args) == 1:
		return options.Usagef("Missing either <acl_spec> or <path>")
	default:
		if entries, err = parseACL(args[0], !r.has("x")); err != nil {
			return err
		}
		args = args[1:]
	}
	if err := onePath(args, ""); err != nil {
		return err
	}
	if len(actions) == 0 {
		return options.Usagef("Expected one of -b, -k, -m, -x or --set options")
	}
	forFiles := entries
	if r.has("R") {
		forFiles = slices.DeleteFunc(slices.Clone(entries), func(e hdfsfs.ACLEntry) bool { return e.Default })
	}
	return r.change(args, r.has("R"), func(it *item) (string, error) {
		if it.isFolder() {
			return "", r.changeACL(it, entries)
		}
		return "", r.changeACL(it, forFiles)
	})
}

func (r *run) changeACL(it *item, entries []hdfsfs.ACLEntry) error {
	switch client, err := it.hdfs("ACLs"); {
	case err != nil:
		return err
	case r.has("b"):
		return client.RemoveACL(r.ctx, it.name)
	case r.has("k"):
		return client.RemoveDefaultACL(r.ctx, it.name)
	case len(entries) == 0:
		return nil
	case r.has("m"):
		return client.ModifyACL(r.ctx, it.name, entries)
	case r.has("x"):
		return client.RemoveACLEntries(r.ctx, it.name, entries)
	default:
		return client.SetACL(r.ctx, it.name, entries)
	}
}

func parseACL(spec string, withPerms bool) (entries []hdfsfs.ACLEntry, err error) {
	for text := range strings.FieldsFuncSeq(spec, func(c rune) bool { return c == ',' }) {
		var entry hdfsfs.ACLEntry
		fields := strings.Split(strings.TrimRight(text, ":"), ":")
		if entry.Default = fields[0] == "default"; entry.Default {
			fields = fields[1:]
		}
		if len(fields) == 0 {
			return nil, options.Usagef("Invalid <aclSpec> : %s", text)
		}
		kind := slices.Index(aclTypes, strings.ToLower(fields[0]))
		if kind < 0 {
			return nil, options.Usagef("Invalid type of acl in <aclSpec> :%s", text)
		}
		if withPerms && len(fields) != 3 || !withPerms && len(fields) > 2 {
			return nil, options.Usagef("Invalid <aclSpec> : %s", text)
		}
		entry.Type, entry.Name = hdfsfs.ACLType(kind), orElse(fields[1:], "")[0]
		if withPerms {
			perm := slices.Index(aclPerms, fields[2])
			if perm < 0 {
				return nil, options.Usagef("Invalid permission in <aclSpec> : %s", text)
			}
			entry.Perm = fs.FileMode(perm)
		}
		entries = append(entries, entry)
	}
	if len(entries) == 0 {
		return nil, options.Usagef("Missing <acl_spec> entry")
	}
	return entries, nil
}
