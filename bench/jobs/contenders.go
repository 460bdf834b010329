package main

import (
	"context"
	"fmt"
	"hash/crc32"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"

	"github.com/gohadoop/gohadoop/bench/internal/measure"
	"github.com/gohadoop/gohadoop/interop/programs"
)

// A run is the paths of one run of one contender. The output folder does not exist yet.
type run struct {
	input, output, temp string
}

// compare measures one case, and fails unless every run gives the same output.
func (b *bench) compare(ctx context.Context, c benchCase) ([]measure.Result, error) {
	input, err := c.input.prepare(b.inputDir)
	if err != nil {
		return nil, err
	}
	var checksums []uint32
	contender := func(name string, runs int) measure.Contender {
		return measure.Contender{Name: name, Runs: runs, Run: func(ctx context.Context) (measure.Sample, error) {
			sample, checksum, err := b.runOnce(ctx, name, c, input)
			if checksums = append(checksums, checksum); err == nil && checksum != checksums[0] {
				err = fmt.Errorf("the output differs from that of %s's first run", ours)
			}
			return sample, err
		}}
	}
	contenders := []measure.Contender{contender(ours, b.rounds)}
	for _, peer := range []string{hadoopPeer, gnuPeer} {
		if _, named := c.target.Speedup[peer]; named && b.peers {
			contenders = append(contenders, contender(peer, b.peerRounds))
		}
	}
	return measure.Compare(ctx, b.rounds, contenders...)
}

func (b *bench) runOnce(ctx context.Context, contender string, c benchCase, input string) (measure.Sample, uint32, error) {
	dir, err := os.MkdirTemp(b.workDir, "run-")
	if err != nil {
		return measure.Sample{}, 0, err
	}
	// Deleting the output at once spares the next run its write-back.
	defer os.RemoveAll(dir)
	r := run{input: input, output: filepath.Join(dir, "out"), temp: dir}

	var cmd *exec.Cmd
	switch contender {
	case ours:
		cmd = b.ourCommand(ctx, c, r)
	case hadoopPeer:
		cmd = b.jvm.WithTempDir(r.temp).Command(ctx, "Peer", append([]string{c.job}, b.jobArgs(c, r)...)...)
	case gnuPeer:
		if err := os.Mkdir(r.output, 0o755); err != nil {
			return measure.Sample{}, 0, err
		}
		cmd = gnuSort(ctx, c, r)
	}
	sample, err := measure.Process(cmd)
	if err != nil {
		return measure.Sample{}, 0, err
	}
	checksum, err := checksumParts(r.output)
	return sample, checksum, err
}

func (b *bench) ourCommand(ctx context.Context, c benchCase, r run) *exec.Cmd {
	program, args := c.job, b.jobArgs(c, r)
	if c.job == "streaming" {
		program, args = "gohadoop", append([]string{"streaming"}, args...)
	}
	cmd := exec.CommandContext(ctx, filepath.Join(b.workDir, program), args...)
	cmd.Env = append(programs.LocalEnv(), "TMPDIR="+r.temp)
	return cmd
}

// jobArgs returns the arguments of a job, which are the same for gohadoop and Hadoop.
func (b *bench) jobArgs(c benchCase, r run) []string {
	var args []string
	for _, setting := range slices.Concat([]string{"mapreduce.job.reduces=2"}, c.settings, b.settings) {
		args = append(args, "-D", setting)
	}
	if c.steps != nil {
		return slices.Concat(args, []string{"-input", r.input, "-output", r.output}, c.steps)
	}
	if c.job == "streaming" {
		wordpipe := filepath.Join(b.workDir, "wordpipe")
		return append(args, "-input", r.input, "-output", r.output, "-mapper", wordpipe+" map", "-reducer", wordpipe+" reduce")
	}
	return append(args, r.input, r.output)
}

// gnuSort compares whole lines, which is its fastest way, and here gives the order of the keys.
func gnuSort(ctx context.Context, c benchCase, r run) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "sort", "--parallel", strconv.Itoa(runtime.NumCPU()), "-S", c.gnuBuffer,
		"-T", r.temp, "-o", filepath.Join(r.output, "part-0"), r.input)
	cmd.Env = append(os.Environ(), "LC_ALL=C")
	return cmd
}

// checksumParts sums the part files joined in order, since each sort picks its own cut points.
func checksumParts(dir string) (uint32, error) {
	parts, err := filepath.Glob(filepath.Join(dir, "part-*"))
	if err != nil {
		return 0, err
	}
	if len(parts) == 0 {
		return 0, fmt.Errorf("no part file in %s", dir)
	}
	sum := crc32.New(crc32.MakeTable(crc32.Castagnoli))
	for _, part := range parts {
		if err := copyFile(sum, part); err != nil {
			return 0, err
		}
	}
	return sum.Sum32(), nil
}
