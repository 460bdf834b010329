package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/gohadoop/gohadoop/bench/internal/measure"
	"github.com/gohadoop/gohadoop/interop/hadoop"
	"github.com/gohadoop/gohadoop/interop/programs"
)

func (b *bench) withCluster(cmd *exec.Cmd) *exec.Cmd {
	if cmd.Env == nil { // Java's has its classpath.
		cmd.Env = programs.LocalEnv()
	}
	cmd.Env = append(cmd.Env, "HADOOP_CONF_DIR="+b.hdfs.ConfDir, "HADOOP_USER_NAME="+b.client.User())
	return cmd
}

func (b *bench) ours(ctx context.Context, args []string) *exec.Cmd {
	return b.withCluster(exec.CommandContext(ctx, b.local("gohadoop"), append([]string{"fs"}, args...)...))
}

// A trial is the runs of one case.
type trial struct {
	*bench
	benchCase
	// want is the sum of the input, or of our listing, which has so many lines.
	want  uint32
	lines int
}

func (b *bench) compare(ctx context.Context, c benchCase) (_ []measure.Result, err error) {
	if !b.made[c.input.name] {
		if err := c.input.make(ctx, b); err != nil {
			return nil, fmt.Errorf("making the input: %w", err)
		}
		b.made[c.input.name] = true
	}
	t := &trial{bench: b, benchCase: c}
	if c.result != printsListing {
		if t.want, err = digest(os.DirFS(b.dir), c.input.name); err != nil {
			return nil, err
		}
	}
	ours := t.contender("gohadoop", func(ctx context.Context) *exec.Cmd { return b.ours(ctx, t.expand(c.args)) })
	rounds := b.rounds
	if c.brief {
		rounds *= 10
	}
	// The servers' JIT warms up on runs that do not count.
	if _, err := measure.Compare(ctx, rounds, ours); err != nil {
		return nil, err
	}
	if !b.peers {
		return measure.Compare(ctx, rounds, ours)
	}
	colinmarc := t.contender(colinmarcName, func(ctx context.Context) *exec.Cmd {
		return b.withCluster(exec.CommandContext(ctx, b.local("hdfs-cli/hdfs"), t.expand(c.colinmarc)...))
	})
	if !c.brief && c.input.name != largeFile.name {
		colinmarc.Runs = 1 // It is slow at many files.
	}
	results, err := measure.Compare(ctx, rounds, append([]measure.Contender{ours, colinmarc}, t.hadoops()...)...)
	if err != nil {
		return nil, err
	}
	return append(results[:2:2], slices.MinFunc(results[2:], func(a, b measure.Result) int { return cmp.Compare(a.Wall, b.Wall) })), nil
}

func (t *trial) expand(line string) []string {
	args := strings.Fields(line)
	for i, arg := range args {
		args[i] = strings.ReplaceAll(arg, "$L", t.dir)
	}
	return args
}

// hadoops returns the ways to run Hadoop's shell, of which the fastest counts: with each number of
// threads, or else with a JVM tuned to start quickly and with one tuned to run fast.
func (t *trial) hadoops() (ways []measure.Contender) {
	add := func(jvm hadoop.JVM, args []string) {
		way := t.contender(hadoopName, func(ctx context.Context) *exec.Cmd {
			return t.withCluster(jvm.WithClasspath(t.hdfs.ConfDir).Command(ctx, "org.apache.hadoop.fs.FsShell", args...))
		})
		way.Runs = 1
		ways = append(ways, way)
	}
	for _, threads := range t.threads {
		add(t.jvm, slices.Insert(t.expand(t.args), 1, "-t", threads))
	}
	if ways == nil {
		add(t.jvm, t.expand(t.args))
		add(t.jvm.ForThroughput(), t.expand(t.args))
	}
	return ways
}

func (t *trial) contender(name string, command func(context.Context) *exec.Cmd) measure.Contender {
	return measure.Contender{Name: name, Run: func(ctx context.Context) (measure.Sample, error) {
		cmd, printed, lines := command(ctx), crc32.NewIEEE(), new(lineCounter)
		if cmd.Stdout = printed; t.result == printsListing {
			cmd.Stdout = io.MultiWriter(printed, lines)
		}
		sample, err := measure.Process(cmd)
		if err == nil {
			err = t.check(ctx, name, printed.Sum32(), int(*lines))
		}
		if removeErr := t.client.RemoveAll(ctx, "/out"); !errors.Is(removeErr, fs.ErrNotExist) {
			err = cmp.Or(err, removeErr)
		}
		return sample, cmp.Or(err, os.RemoveAll(t.local("out")))
	}}
}

func (t *trial) check(ctx context.Context, name string, got uint32, lines int) (err error) {
	switch {
	case t.result == uploadsInput:
		got, err = digest(t.client.FS(ctx, "/"), "out")
	case t.result == downloadsInput:
		got, err = digest(os.DirFS(t.dir), "out")
	case t.result == printsInput:
	case t.lines == 0:
		t.want, t.lines = got, lines
	case name == colinmarcName && lines >= t.lines-1:
		return nil // It has a format of its own, without "Found N items".
	}
	if err == nil && got != t.want {
		return fmt.Errorf("%s gave a different result", name)
	}
	return err
}

type lineCounter int

func (n *lineCounter) Write(p []byte) (int, error) {
	*n += lineCounter(bytes.Count(p, []byte{'\n'}))
	return len(p), nil
}
