package shell

import (
	"github.com/gohadoop/gohadoop/internal/options"
)

var duVerb = &verb{
	name: "du", usage: "[-s] [-h] [-v] [-x] [--json] <path> ...",
	help: "For each entry of a directory, print its size, the space that all its\nreplicas take, and its path.",
	flags: options.Table{
		{Name: "s", Help: "print one total for each path"},
		humanFlag, headerFlag, noSnapshotsFlag, jsonFlag,
	},
	run: du,
}

var (
	headerFlag      = options.Option{Name: "v", Help: "print a header"}
	noSnapshotsFlag = options.Option{Name: "x", Help: "leave out what only snapshots hold"}
)

func du(r *run, args []string) error {
	var rows [][]string
	add := func(it *item) error { //nolint:unparam // A visitor may fail, though this one cannot.
		r.start(1, func() func() error {
			summary, err := r.summary(it, r.has("x"))
			return func() error {
				if err == nil && r.has("-json") {
					var line string
					line, err = summaryLine(it, summary)
					r.print(line)
				} else if err == nil {
					rows = append(rows, []string{r.size(summary.Size), r.size(summary.Consumed), it.shown})
				}
				return err
			}
		})
		return nil
	}
	w := &walker{run: r}
	r.each(r.find(orElse(args, "."), r.glob), func(it *item) error {
		if it.isFolder() && !r.has("s") {
			return w.below(it, add)
		}
		return add(it)
	})
	r.wait()
	if len(rows) > 0 && r.has("v") {
		rows = append([][]string{{"SIZE", "DISK_SPACE_CONSUMED_WITH_ALL_REPLICAS", "FULL_PATH_NAME"}}, rows...)
	}
	r.printTable("ll.", rows)
	return nil
}

var dfVerb = &verb{
	name: "df", usage: "[-h] [<path> ...]", flags: options.Table{humanFlag},
	help: "Print the capacity, and the used and free space, of each path's file system.",
	run: func(r *run, args []string) error {
		rows := [][]string{{"Filesystem", "Size", "Used", "Available", "Use%"}}
		r.each(r.find(orElse(args, "/"), r.glob), func(it *item) error {
			space, err := it.vol.Space(r.ctx, it.name)
			if err == nil {
				rows = append(rows, []string{volumeURI(it.vol), r.size(space.Capacity), r.size(space.Used), r.size(space.Remaining), percent(space.Used, space.Capacity, 0)})
			}
			return err
		})
		if len(rows) > 1 {
			r.printTable("lrrrr", rows)
		}
		return nil
	},
}
