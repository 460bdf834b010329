package shell

import (
	"bufio"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/gohadoop/gohadoop/internal/options"
)

var rmVerb = &verb{
	name: "rm", usage: "[-f] [-r|-R] [-skipTrash] [-safely] <src> ...", min: 1,
	help: "Delete files. They go to the trash if fs.trash.interval is set, here or on the server.",
	flags: options.Table{
		{Name: "f", Help: "say nothing of a path that does not exist"},
		{Name: "r", Help: "delete directories too, with all that they hold; also -R"},
		{Name: "R"},
		{Name: "skipTrash", Help: "delete at once"},
		{Name: "safely", Help: "ask before deleting more than hadoop.shell.safely.delete.limit.num.files files"},
	},
	run: rm,
}

func rm(r *run, args []string) error {
	items := r.find(args, func(arg string) ([]*item, error) {
		found, err := r.glob(arg)
		if _, ok := errors.AsType[noMatch](err); ok && r.has("f") {
			return nil, nil
		}
		return found, err
	})
	var answers *bufio.Scanner
	if r.has("safely") {
		answers = bufio.NewScanner(r.stdin())
	}
	sideBySide := answers == nil && areSiblings(items)
	r.eachOrMissing(items, func(it *item) error {
		switch {
		case !it.exists() && r.has("f"):
			return nil
		case !it.exists():
			return it.failure(noSuchFile)
		case it.isFolder() && !r.has("r") && !r.has("R"):
			return it.failure(isDirectory)
		case sideBySide:
			r.start(1, func() func() error { return r.remove(it, nil) })
			return nil
		}
		return r.remove(it, answers)()
	})
	return nil
}

// remove trashes or deletes an item, and returns what reports it. With answers, it may ask first.
func (r *run) remove(it *item, answers *bufio.Scanner) (report func() error) {
	var trashed *item
	var err error
	if !r.has("skipTrash") {
		trashed, err = r.moveToTrash(it)
	}
	deletes := err == nil && trashed == nil
	if deletes && answers != nil {
		deletes, err = r.confirm(it, answers)
	}
	if deletes {
		err = it.vol.Remove(r.ctx, it.name, it.isFolder())
	}
	return func() error {
		switch {
		case errors.Is(err, fs.ErrNotExist) && r.has("skipTrash"):
			return it.failure(ioError)
		case errors.Is(err, fs.ErrNotExist):
			return failure("File does not exist: " + it.uri())
		case err == nil && deletes:
			r.print("Deleted " + it.shown + "\n")
		case trashed != nil && r.Terminal: // Hadoop only logs this.
			r.tell(fmt.Sprintf("Moved: '%s' to trash at: %s", it.uri(), trashed.uri()))
		}
		return err
	}
}

func (r *run) confirm(it *item, answers *bufio.Scanner) (bool, error) {
	settings := r.Settings.Reader()
	limit := settings.Int64("hadoop.shell.safely.delete.limit.num.files", 100)
	if err := settings.Err(); err != nil || limit <= 0 {
		return err == nil, err
	}
	summary, err := it.vol.Summary(r.ctx, it.Status)
	if err != nil || summary.Files <= limit {
		return err == nil, err
	}
	r.flush()
	for {
		fmt.Fprintf(r.Stderr, "Proceed deleting %d files? (Y or N) ", summary.Files)
		if !answers.Scan() {
			r.tell("")
			return false, it.failure("not deleted, because there was no answer")
		}
		switch strings.ToLower(strings.TrimSpace(answers.Text())) {
		case "y", "yes":
			return true, nil
		case "n", "no":
			r.tell("Delete aborted at user request.\n")
			return false, nil
		}
		r.tell("Invalid input: " + answers.Text())
	}
}

var rmdirVerb = &verb{
	name: "rmdir", usage: "[--ignore-fail-on-non-empty] <dir> ...", min: 1, help: "Delete empty directories.",
	flags: options.Table{{Name: "-ignore-fail-on-non-empty", Help: "say nothing of one that is not empty"}},
	run: func(r *run, args []string) error {
		return r.eachMatch(args, func(it *item) error {
			if !it.isFolder() {
				return it.failure(notDirectory)
			}
			for page, err := range it.vol.List(r.ctx, it.Status, false) {
				if err != nil || len(page) > 0 && r.has("-ignore-fail-on-non-empty") {
					return err
				} else if len(page) > 0 {
					return it.failure("Directory is not empty")
				}
			}
			return it.vol.Remove(r.ctx, it.name, false)
		})
	},
}
