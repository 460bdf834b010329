package main

import (
	"bufio"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/gohadoop/gohadoop/bench/internal/measure"
	"github.com/gohadoop/gohadoop/interop/programs"
)

// A server is `gohadoop cluster` in a process of its own, as real HDFS is.
type server struct {
	url string
	cmd *exec.Cmd
}

func (b *bench) startServer(ctx context.Context, args ...string) (*server, error) {
	cmd := exec.CommandContext(ctx, filepath.Join(b.workDir, "gohadoop"),
		append([]string{"cluster", "--port", "0", "--datanodes", "1"}, args...)...)
	var stderr strings.Builder
	cmd.Env, cmd.Stderr = programs.LocalEnv(), &stderr
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	url, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		return nil, fmt.Errorf("gohadoop cluster: %w\n%s", cmd.Wait(), &stderr)
	}
	return &server{url: strings.TrimSpace(url), cmd: cmd}, nil
}

// stop ends the server, and returns the CPU time and peak memory of its whole life.
func (s *server) stop() measure.Sample {
	_ = s.cmd.Process.Kill() // it may have ended with its context
	_ = s.cmd.Wait()         // it was killed
	return measure.Usage(s.cmd.ProcessState)
}
