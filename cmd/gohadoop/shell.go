package main

import (
	"context"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/alecthomas/kong"
	"golang.org/x/term"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/process"
	"github.com/gohadoop/gohadoop/internal/shell"
)

// shellTools are the commands that parse their own arguments, in Hadoop's way.
var shellTools = map[string]func() *shell.Tool{
	"fs": shell.FS, "dfs": shell.FS, "dfsadmin": shell.DFSAdmin, "fsck": shell.Fsck, "getconf": shell.GetConf,
}

type shellCommand struct {
	Args []string `arg:"" optional:""`
}

func (c *shellCommand) Run(ctx context.Context, command *kong.Context) error {
	return runShell(ctx, shellTools[command.Selected().Name](), c.Args)
}

func runShell(ctx context.Context, tool *shell.Tool, args []string) error {
	// Little of a listing stays live, so the default would collect after every few pages.
	debug.SetGCPercent(400)
	env, err := shellEnv()
	if err != nil {
		return err
	}
	// A command that changes files goes on, and cleans up, though its reader has left.
	signal.Ignore(syscall.SIGPIPE)
	status := make(chan int, 1)
	go func() { status <- tool.Run(ctx, env, args) }()
	// Nothing interrupts a write to a full pipe, or the opening of a named one.
	context.AfterFunc(ctx, func() { time.AfterFunc(shell.StopTime, func() { status <- process.ExitFailure }) })
	return process.Exit(<-status)
}

func shellEnv() (shell.Env, error) {
	settings, err := conf.FromEnvironment()
	return shell.Env{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Settings: settings, Terminal: term.IsTerminal(int(os.Stderr.Fd()))}, err
}
