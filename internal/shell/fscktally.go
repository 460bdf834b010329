package shell

import (
	"fmt"
	"strconv"
	"strings"
)

// A tally adds up either the replicated files of a tree, or the erasure-coded ones.
type tally struct {
	files, openFiles, corruptFiles            int
	all, open, missing, corrupt               amount
	readable, over, under, misplaced          int // blocks
	replicas, wantedReplicas, lackingReplicas int
}

type amount struct {
	blocks int
	bytes  int64
}

func (a *amount) add(blocks int, bytes int64) { a.blocks, a.bytes = a.blocks+blocks, a.bytes+bytes }

// tallyWords are what differs between the two halves of fsck's summary.
type tallyWords struct {
	block, kept, unreadable, misplaced, average, replicas string
}

var (
	replicaWords = tallyWords{"block", "replicated", "UNDER MIN REPL'D BLOCKS", "Mis-replicated blocks:\t\t", "replication", "replicas:\t\t"}
	stripeWords  = tallyWords{"block group", "erasure-coded", "UNRECOVERABLE BLOCK GROUPS", "Unsatisfactory placement block groups:\t", "group size", "internal blocks:\t"}
)

// summary takes a defaultReplication of 0 for erasure-coded files.
func (t *tally) summary(words tallyWords, defaultReplication int) string {
	var text strings.Builder
	add := func(when bool, format string, args ...any) {
		if when {
			fmt.Fprintf(&text, format, args...)
		}
	}
	share := func(label string, n, of int) {
		add(true, "\n %s%d", label, n)
		add(of > 0, " (%s %%)", ratio(100*n, of))
	}
	blocks := words.block + "s"
	add(true, " Total size:\t%d B", t.all.bytes)
	add(t.open.bytes > 0, " (Total open files size: %d B)", t.open.bytes)
	add(true, "\n Total files:\t%d", t.files)
	add(t.openFiles > 0, " (Files currently being written: %d)", t.openFiles)
	add(true, "\n Total %s (validated):\t%d", blocks, t.all.blocks)
	add(t.all.blocks > 0, " (avg. %s size %d B)", words.block, t.all.bytes/int64(max(t.all.blocks, 1)))
	add(t.open.blocks > 0, " (Total open file %s (not validated): %d)", blocks, t.open.blocks)
	if t.corruptFiles > 0 {
		rule := "\n  " + strings.Repeat("*", 32)
		text.WriteString(rule)
		share(" "+words.unreadable+":\t", t.missing.blocks+t.corrupt.blocks, t.all.blocks)
		add(defaultReplication > 0, "\n  MINIMAL BLOCK REPLICATION:\t1")
		add(true, "\n  CORRUPT FILES:\t%d", t.corruptFiles)
		add(t.missing.blocks > 0, "\n  MISSING %s:\t%d\n  MISSING SIZE:\t\t%d B", strings.ToUpper(blocks), t.missing.blocks, t.missing.bytes)
		add(t.corrupt.blocks > 0, "\n  CORRUPT %s: \t%d\n  CORRUPT SIZE:\t\t%d B", strings.ToUpper(blocks), t.corrupt.blocks, t.corrupt.bytes)
		text.WriteString(rule)
	}
	share("Minimally "+words.kept+" "+blocks+":\t", t.readable, t.all.blocks)
	share("Over-"+words.kept+" "+blocks+":\t", t.over, t.all.blocks)
	share("Under-"+words.kept+" "+blocks+":\t", t.under, t.all.blocks)
	share(words.misplaced, t.misplaced, t.all.blocks)
	add(defaultReplication > 0, "\n Default replication factor:\t%d", defaultReplication)
	add(true, "\n Average block %s:\t%s", words.average, ratio(t.replicas, t.all.blocks))
	add(true, "\n Missing %s:\t\t%d\n Corrupt %[1]s:\t\t%[3]d", blocks, t.missing.blocks, t.corrupt.blocks)
	share("Missing "+words.replicas, t.lackingReplicas, min(t.replicas, 1)*t.wantedReplicas)
	return text.String() + "\n Blocks queued for replication:\t0\n"
}

// ratio divides in a Java float, and prints as one.
func ratio(n, of int) string {
	text := strconv.FormatFloat(float64(float32(n)/float32(max(of, 1))), 'f', -1, 32)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}
