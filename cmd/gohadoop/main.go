// Command gohadoop runs Hadoop jobs and works with Hadoop's files, with no JVM.
package main

import (
	"context"
	"os"

	"github.com/alecthomas/kong"

	"github.com/gohadoop/gohadoop/internal/process"
	"github.com/gohadoop/gohadoop/streaming"
)

// commandLine lists the subcommands. Each has a Run method, which may take a
// context.Context that ends on Ctrl-C. process.WithExitCode sets
// the exit status.
type commandLine struct {
	FS         shellCommand      `cmd:"" name:"fs" aliases:"dfs" passthrough:"" help:"Work with files on HDFS or the local disk, as hadoop fs does."`
	DFSAdmin   shellCommand      `cmd:"" name:"dfsadmin" passthrough:"" help:"Report on HDFS, and set safe mode, quotas and snapshots."`
	Fsck       shellCommand      `cmd:"" passthrough:"" help:"Check files for missing and corrupt blocks."`
	Getconf    shellCommand      `cmd:"" passthrough:"" help:"Print Hadoop's settings."`
	Streaming  streamingCommand  `cmd:"" passthrough:"" help:"Run a MapReduce job made of executables, as Hadoop Streaming does."`
	Jar        jarCommand        `cmd:"" passthrough:"" help:"The same, for a command line that starts with Hadoop's streaming jar."`
	Seq        seqCommand        `cmd:"" help:"Read and write SequenceFiles, MapFiles and compressed text."`
	Cluster    clusterCommand    `cmd:"" help:"Run HDFS on this machine, for tests and for learning."`
	Completion completionCommand `cmd:"" help:"Print the script that completes commands and paths in a shell."`
	Complete   completeCommand   `cmd:"" passthrough:"" hidden:""`
}

func main() {
	streaming.Init(streamingJob)
	os.Exit(run(os.Args[1:]))
}

func run(args []string) int {
	// Building kong's model would be a good part of the time of one -ls, or of a small job.
	if len(args) > 0 && shellTools[args[0]] != nil {
		return process.Run("gohadoop", func(ctx context.Context) error { return runShell(ctx, shellTools[args[0]](), args[1:]) })
	}
	if len(args) > 0 && args[0] == "streaming" {
		return process.Run("gohadoop", (&streamingCommand{args[1:]}).Run)
	}
	parser := kong.Must(&commandLine{},
		kong.Name("gohadoop"),
		kong.Description("Hadoop without the JVM."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}))
	if len(args) == 0 {
		args = []string{"--help"}
	}
	return process.Run("gohadoop", func(ctx context.Context) error {
		command, err := parser.Parse(args)
		if err != nil {
			return process.WithExitCode(err, process.ExitUsage)
		}
		command.BindTo(ctx, (*context.Context)(nil))
		return command.Run()
	})
}
