//go:build interop && unix

package shell_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"

	"github.com/gohadoop/gohadoop/internal/shell/shelltest"
	"github.com/gohadoop/gohadoop/interop/programs"
	"github.com/gohadoop/gohadoop/localcluster"
)

// TestCompletion presses Tab in each real shell, and runs the line that results.
func TestCompletion(t *testing.T) {
	cluster, dir := localcluster.Start(t), t.TempDir()
	if err := errors.Join(cluster.WriteConfDir(dir), programs.Build(t.Context(), dir, "cmd/gohadoop")); err != nil {
		t.Fatal(err)
	}
	put := shelltest.Step{User: shelltest.Superuser, Args: []string{"-put", "-", "/data set/语 $(echo x) \\[1]'s.txt"}, Stdin: "found it\n"}
	if got := inProcess(t, dir)(put); got.ExitCode != 0 {
		t.Fatal(got.Stderr)
	}
	for command, setUp := range map[string]string{
		"bash --norc":      `eval "$(gohadoop completion bash)"`,
		"zsh --no-rcs":     `autoload compinit; compinit -u -D; source <(gohadoop completion zsh)`,
		"fish --no-config": `gohadoop completion fish | source`,
	} {
		words := strings.Fields(command)
		t.Run(words[0], func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
			defer cancel()
			cmd := exec.CommandContext(ctx, words[0], words[1:]...)
			cmd.Dir = t.TempDir()
			cmd.Env = append(os.Environ(), "HOME="+cmd.Dir, "HADOOP_CONF_DIR="+dir, "PATH="+dir+":"+os.Getenv("PATH"), "LC_ALL=C.UTF-8", "TERM=vt100")
			terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 50, Cols: 200})
			if err != nil {
				t.Fatal(err)
			}
			defer terminal.Close()
			fmt.Fprintf(terminal, "%s\n", setUp)
			for _, start := range []string{"/da", cluster.URL() + "/da", `/data\ s`} {
				fmt.Fprintf(terminal, "gohadoop fs -ca\t%s\t\t >>out\n", start)
			}
			fmt.Fprint(terminal, "exit\n")
			screen, _ := io.ReadAll(terminal) // It ends with an error when the shell does.
			_ = cmd.Wait()
			if got := shelltest.ReadTree(t, cmd.Dir)["out"]; got != strings.Repeat("found it\n", 3) {
				t.Errorf("the commands printed %q, and the screen shows:\n%q", got, screen)
			}
		})
	}
}
