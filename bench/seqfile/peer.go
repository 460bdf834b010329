package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/gohadoop/gohadoop/bench/internal/measure"
	"github.com/gohadoop/gohadoop/interop/hadoop"
)

// A peer is one JVM that runs Peer.java. It stays warm from case to case.
type peer struct {
	cmd      *exec.Cmd
	requests io.WriteCloser
	answers  *bufio.Reader
}

func startPeer(ctx context.Context, jvm hadoop.JVM) (*peer, error) {
	cmd := jvm.WithFlags("-Xms2g", "-Xmx2g").Command(ctx, "Peer")
	cmd.Stderr = os.Stderr
	requests, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	answers, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &peer{cmd, requests, bufio.NewReader(answers)}, cmd.Start()
}

// ask returns the time that the JVM took over a request, by its own clock, and its result.
func (p *peer) ask(request ...string) (sample measure.Sample, result int64, err error) {
	if _, err := fmt.Fprintln(p.requests, strings.Join(request, "\t")); err != nil {
		return sample, 0, err
	}
	var nanoseconds int64
	if _, err := fmt.Fscanln(p.answers, &nanoseconds, &result); err != nil {
		return sample, 0, fmt.Errorf("the JVM did not answer %q: %w", request, err)
	}
	return measure.Sample{Wall: time.Duration(nanoseconds)}, result, nil
}

func (p *peer) stop() error {
	p.requests.Close()
	return p.cmd.Wait()
}
