package shell

import (
	"github.com/gohadoop/gohadoop/hdfsfs"
	"github.com/gohadoop/gohadoop/internal/options"
)

var createSnapshotVerb = &verb{
	name: "createSnapshot", usage: "<snapshotDir> [<snapshotName>]", ownParsing: true,
	help: "Take a snapshot of a directory for which dfsadmin -allowSnapshot was run.",
	run: func(r *run, args []string) error {
		if len(args) == 0 {
			return options.Usagef("<snapshotDir> is missing.")
		} else if len(args) > 2 {
			return options.Usagef("Too many arguments.")
		}
		return r.withSnapshots(args[0], func(client *hdfsfs.Client, root *item) (string, error) {
			name, err := client.CreateSnapshot(r.ctx, root.name, orElse(args[1:], "")[0])
			return "Created snapshot " + name, err
		})
	},
}

var deleteSnapshotVerb = &verb{
	name: "deleteSnapshot", usage: "<snapshotDir> <snapshotName>", help: "Delete a snapshot.", ownParsing: true,
	run: func(r *run, args []string) error {
		if len(args) != 2 {
			return options.Usagef("Incorrect number of arguments.")
		}
		return r.withSnapshots(args[0], func(client *hdfsfs.Client, root *item) (string, error) {
			return "Deleted snapshot " + args[1] + " under " + root.uri(), client.DeleteSnapshot(r.ctx, root.name, args[1])
		})
	},
}

var renameSnapshotVerb = &verb{
	name: "renameSnapshot", usage: "<snapshotDir> <oldName> <newName>", help: "Rename a snapshot.", ownParsing: true,
	run: func(r *run, args []string) error {
		if len(args) != 3 {
			return options.Usagef("Incorrect number of arguments.")
		}
		return r.withSnapshots(args[0], func(client *hdfsfs.Client, root *item) (string, error) {
			return "Renamed snapshot " + args[1] + " to " + args[2] + " under " + root.uri(), client.RenameSnapshot(r.ctx, root.name, args[1], args[2])
		})
	},
}

// withSnapshots acts on the one folder that arg names, and prints the line that act returns.
func (r *run) withSnapshots(arg string, act func(client *hdfsfs.Client, root *item) (string, error)) error {
	if isFlag(arg) {
		return illegalOption(arg)
	}
	root, err := r.single(arg)
	switch {
	case err != nil:
		return err
	case !root.exists():
		return root.failure(noSuchFile)
	case !root.isFolder():
		return root.failure(notDirectory)
	}
	client, err := root.hdfs("snapshots")
	if err != nil {
		return err
	}
	line, err := act(client, root)
	if err == nil {
		r.print(line + "\n")
	}
	return err
}
