package shell

import (
	"slices"
	"strings"

	"github.com/gohadoop/gohadoop/internal/options"
)

var (
	overwriteFlag = options.Option{Name: "f", Help: "replace a file that exists, in one step once the copy is whole"}
	preserveFlag  = options.Option{Name: "p", Help: "keep the times, the owner and the permissions"}
	lazyFlag      = options.Option{Name: "l", Help: "keep one replica, which a DataNode may hold in memory for a while"}
	directFlag    = options.Option{Name: "d", Help: "write a new file under its own name, not as NAME" + copyingSuffix}
	threadsFlag   = options.Option{Name: "t", Arg: "N", Help: "copy N files at once, instead of as many as pays"}
	queueFlag     = options.Option{Name: "q", Arg: "N", Help: "changes nothing"}
)

var putVerb = &verb{
	name: "put", usage: "[-f] [-p] [-l] [-d] [-t <thread count>] [-q <thread pool queue size>] <localsrc> ... <dst>",
	help:  "Upload local files and directories, or stdin if the source is -.",
	flags: options.Table{overwriteFlag, preserveFlag, lazyFlag, directFlag, threadsFlag, queueFlag},
	min:   1, local: sourcesAreLocal,
	run: func(r *run, args []string) error { return upload(r, args, false) },
}

var moveFromLocalVerb = &verb{
	name: "moveFromLocal", usage: "[-f] [-p] [-l] [-d] <localsrc> ... <dst>",
	help:  "Like -put, and delete each source once its copy is on disk.",
	flags: options.Table{overwriteFlag, preserveFlag, lazyFlag, directFlag},
	min:   1, local: sourcesAreLocal,
	run: func(r *run, args []string) error { return upload(r, args, true) },
}

func upload(r *run, args []string, move bool) error {
	c, err := r.newCopier(move)
	if err != nil {
		return err
	}
	var destination *item
	if len(args) == 1 {
		destination, err = r.named(".")
	} else {
		destination, err = r.single(args[len(args)-1])
		args = args[:len(args)-1]
	}
	if err != nil {
		return err
	}
	if len(args) == 1 && args[0] == "-" {
		return c.copyStdin(destination)
	}
	return c.copyAll(r.find(args, r.localSources), destination)
}

var getVerb = &verb{
	name: "get", usage: "[-f] [-p] [-crc] [-ignoreCrc] [-t <thread count>] [-q <thread pool queue size>] <src> ... <localdst>",
	help: "Download files and directories.",
	flags: options.Table{
		overwriteFlag, preserveFlag, {Name: "crc", Help: "write Hadoop's .NAME.crc beside each file"},
		ignoreCRCFlag, threadsFlag, queueFlag,
	},
	min: 1, local: lastIsLocal,
	run: func(r *run, args []string) error { return download(r, args, false) },
}

var moveToLocalVerb = &verb{
	name: "moveToLocal", usage: "[-f] [-p] <src> ... <localdst>",
	help:  "Like -get, and delete each source once its copy is on disk.",
	flags: options.Table{overwriteFlag, preserveFlag},
	min:   2, local: lastIsLocal,
	run: func(r *run, args []string) error { return download(r, args, true) },
}

func download(r *run, args []string, move bool) error {
	c, err := r.newCopier(move)
	if err != nil {
		return err
	}
	if len(args) == 1 {
		args = append(args, ".")
	}
	destination, err := r.local(args[len(args)-1])
	if err != nil {
		return err
	}
	return c.copyAll(r.find(args[:len(args)-1], r.glob), destination)
}

var cpVerb = &verb{
	name: "cp", usage: "[-f] [-p | -p[topax]] [-d] [-t <thread count>] [-q <thread pool queue size>] <src> ... <dst>",
	help: "Copy files and directories, within a file system or between two.",
	flags: options.Table{
		overwriteFlag, {Name: "p", Help: "keep the times, owner and permissions, or with letters only: t times, o owner, p permissions, a ACLs, x extended attributes"},
		directFlag, threadsFlag, queueFlag,
	},
	min: 2, ownParsing: true,
	run: cp,
}

func cp(r *run, args []string) error {
	if i := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-p") }); i >= 0 {
		if r.flags["p"] = strings.ToLower(args[i][2:]); strings.Trim(r.flags["p"], "topax") != "" {
			return illegalOption(args[i])
		}
		args = slices.Delete(args, i, i+1)
	}
	args, err := r.parse(args)
	if err != nil {
		return err
	}
	c, err := r.newCopier(false)
	if err != nil {
		return err
	}
	destination, err := r.single(args[len(args)-1])
	if err != nil {
		return err
	}
	return c.copyAll(r.find(args[:len(args)-1], r.glob), destination)
}
