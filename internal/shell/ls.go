package shell

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/gohadoop/gohadoop/internal/options"
	"github.com/gohadoop/gohadoop/internal/shell/volume"
)

var lsVerb = &verb{
	name: "ls", usage: "[-C] [-d] [-h] [-q] [-R] [-t] [-S] [-r] [-u] [-e] [--json] [<path> ...]",
	help: "List files, and what directories hold; without a path, the home directory.\n" +
		"The columns are permissions, replication, owner, group, size, time and path.",
	flags: options.Table{
		{Name: "C", Help: "print only the paths"},
		{Name: "d", Help: "list a directory itself, not what it holds"},
		humanFlag,
		{Name: "q", Help: "print ? for characters that cannot be shown"},
		{Name: "R", Help: "list all that is below a directory, always by name"},
		{Name: "t", Help: "sort by time, newest first"},
		{Name: "S", Help: "sort by size, largest first"},
		{Name: "r", Help: "reverse the order"},
		{Name: "u", Help: "show and sort by the time of the last access"},
		{Name: "e", Help: "show the erasure coding policy"},
		jsonFlag,
	},
	run: ls,
}

// A lister prints entries in columns that widen as it goes, as Hadoop's do.
type lister struct {
	walker
	recursive, pathsOnly, asJSON, human, printable, accessed, policies bool

	widths struct{ replication, owner, group, policy, size int }
	minute struct {
		number int64
		text   []byte
	}
}

func ls(r *run, args []string) error {
	l := &lister{
		recursive: r.has("R") && !r.has("d"), pathsOnly: r.has("C"), asJSON: r.has("-json"),
		human: r.has("h"), printable: r.has("q"), accessed: r.has("u"), policies: r.has("e"),
	}
	l.widths.replication, l.widths.size = 3, 10
	l.run, l.ahead, l.group = r, l.recursive, l.prepare
	l.sorted = !l.recursive || r.has("t") || r.has("S") || r.has("r")
	return r.eachMatch(orElse(args, "."), func(root *item) error {
		if _, isHDFS := root.vol.(*volume.HDFS); l.policies && !isHDFS {
			return options.Usagef("FileSystem %s does not support Erasure Coding", volumeURI(root.vol))
		}
		if !root.isFolder() || r.has("d") {
			l.measure([]*item{root})
			return l.visit(root)
		}
		if l.recursive {
			return l.below(root, func(it *item) error { return l.tree(it, l.visit) })
		}
		return l.below(root, l.visit)
	})
}

func (l *lister) prepare(items []*item) {
	l.measure(items)
	if l.recursive {
		return
	}
	if !l.pathsOnly && !l.asJSON {
		l.printf("Found %d items\n", len(items))
	}
	direction := 1
	if l.has("r") {
		direction = -1
	}
	switch {
	case l.has("t"):
		slices.SortStableFunc(items, func(a, b *item) int { return direction * cmp.Compare(l.time(b).UnixMilli(), l.time(a).UnixMilli()) })
	case l.has("S"):
		slices.SortStableFunc(items, func(a, b *item) int { return direction * cmp.Compare(b.Size, a.Size) })
	case l.has("r"):
		slices.Reverse(items)
	}
}

func (l *lister) measure(items []*item) {
	w := &l.widths
	w.policy = 0
	var largest int64
	for _, it := range items {
		largest = max(largest, it.Size)
		w.owner, w.group = max(w.owner, width(it.Owner)), max(w.group, width(it.Group))
		if it.Replication > 999 {
			w.replication = max(w.replication, len(strconv.Itoa(it.Replication)))
		}
		if l.policies {
			w.policy = max(w.policy, len(policy(it)))
		}
	}
	w.size = max(w.size, len(strconv.FormatInt(largest, 10)))
}

func policy(it *item) string {
	if it.Kind == volume.File {
		return cmp.Or(it.ErasureCoding, "Replicated")
	}
	return it.ErasureCoding
}

func (l *lister) time(it *item) time.Time {
	if l.accessed {
		return it.Accessed
	}
	return it.Modified
}

func (l *lister) visit(it *item) error {
	l.stopIfUnheard()
	switch {
	case l.asJSON:
		return l.printStatus(it)
	case l.pathsOnly:
		l.print(it.shown)
		l.print("\n")
	default:
		_, _ = l.out.Write(l.appendLine(l.out.AvailableBuffer(), it))
	}
	return nil
}

func (l *lister) appendLine(line []byte, it *item) []byte {
	kind, acl, replication := byte('-'), byte(' '), "-"
	if it.isFolder() {
		kind = 'd'
	} else if it.Kind != volume.Symlink {
		replication = strconv.Itoa(it.Replication)
	}
	if it.HasACL {
		acl = '+'
	}
	line = append(it.Perm.Append(append(line, kind)), acl)
	column := func(text string, width int) {
		if width != 0 {
			line = append(appendPadded(line, text, width), ' ')
		}
	}
	column(replication, l.widths.replication)
	column(it.Owner, -l.widths.owner)
	column(it.Group, -l.widths.group)
	column(policy(it), -l.widths.policy)
	if l.human {
		column(l.size(it.Size), l.widths.size)
	} else {
		column(strconv.FormatInt(it.Size, 10), l.widths.size)
	}
	if t := l.time(it); l.minute.text == nil || t.Unix()/60 != l.minute.number {
		l.minute.number, l.minute.text = t.Unix()/60, t.AppendFormat(l.minute.text[:0], "2006-01-02 15:04 ")
	}
	line = append(line, l.minute.text...)
	if l.printable {
		return append(append(line, strings.Map(printable, it.shown)...), '\n')
	}
	return append(append(line, it.shown...), '\n')
}

func printable(c rune) rune {
	if unicode.In(c, unicode.L, unicode.M, unicode.N, unicode.P, unicode.S, unicode.Z) {
		return c
	}
	return '?'
}
