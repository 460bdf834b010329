package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/gohadoop/gohadoop/bench/internal/measure"
	"github.com/gohadoop/gohadoop/interop/programs"
	"github.com/gohadoop/gohadoop/seqfile"
)

const peerName = "Hadoop 3.4"

// A trial is one case under way.
type trial struct {
	*bench
	benchCase
	records             recordSet
	plain, ours, theirs string // files: the records with no compression, and each side's output
	readSum, digest     int64
}

type runFunc = func(context.Context) (measure.Sample, error)

func (b *bench) runCase(ctx context.Context, c benchCase) error {
	const keyAndLength = 9
	t := trial{
		bench: b, benchCase: c,
		records: recordSet{b.text, c.megabytes * 1e6 / c.recordSize, c.recordSize - keyAndLength},
		plain:   filepath.Join(b.dir, "plain"), ours: filepath.Join(b.dir, "ours"), theirs: filepath.Join(b.dir, "theirs"),
	}
	t.readSum, t.digest = t.records.sums()
	if err := cmp.Or(os.RemoveAll(t.plain), t.records.write(t.plain, seqfile.WriterOptions{})); err != nil {
		return err
	}
	if _, _, err := b.peer.ask("load", t.plain); err != nil {
		return err
	}
	for _, work := range []func(context.Context) error{t.write, t.read, t.convert, t.cat} {
		if err := work(ctx); err != nil {
			return err
		}
	}
	return nil
}

// compare times both sides, after a run of each that warms the JVM to this work.
func (t *trial) compare(ctx context.Context, ours, theirs runFunc) ([]measure.Result, error) {
	contenders := []measure.Contender{{Name: "gohadoop", Run: ours}, {Name: peerName, Run: theirs}}
	if _, err := measure.Compare(ctx, 1, contenders...); err != nil {
		return nil, err
	}
	return measure.Compare(ctx, t.rounds, contenders...)
}

func (t *trial) report(work, note string, results []measure.Result) {
	target := 2.0
	if t.compression == seqfile.None {
		target = 3
	}
	results[0].PeakRSS = 0 // A child's starts at this program's, which holds the text.
	t.table.Add(fmt.Sprintf("%s %s, %d MB%s", work, t.name(), t.megabytes, note), measure.Target{Speedup: map[string]float64{peerName: target}}, results...)
}

// compareOutputs times two ways to make the case's file. Hadoop must find the records in both.
func (t *trial) compareOutputs(ctx context.Context, work string, ours runFunc, peerArgs ...string) error {
	afresh := func(path string, run runFunc) runFunc {
		return func(ctx context.Context) (measure.Sample, error) {
			if err := os.RemoveAll(path); err != nil {
				return measure.Sample{}, err
			}
			return run(ctx)
		}
	}
	request := append([]string{work, t.theirs, t.compression.String(), strings.Replace(cmp.Or(t.codec, "none"), "zlib", "default", 1)}, peerArgs...)
	results, err := t.compare(ctx, afresh(t.ours, ours), afresh(t.theirs, func(context.Context) (measure.Sample, error) {
		sample, _, err := t.peer.ask(request...)
		return sample, err
	}))
	if err != nil {
		return err
	}
	var sizes [2]float64
	for i, path := range []string{t.ours, t.theirs} {
		if _, digest, err := t.peer.ask("digest", path); err != nil || digest != t.digest {
			return cmp.Or(err, fmt.Errorf("%s: %s holds other records", work, path))
		}
		info, err := os.Stat(path)
		if err != nil {
			return err
		}
		sizes[i] = float64(info.Size())
	}
	note := fmt.Sprintf(" (file size %+.1f%%)", 100*(sizes[0]/sizes[1]-1))
	if sizes[0] > 1.1*sizes[1] {
		note += " **too large**"
	}
	t.report(work, note, results)
	return nil
}

func (t *trial) write(ctx context.Context) error {
	return t.compareOutputs(ctx, "write", func(context.Context) (measure.Sample, error) {
		return measure.Call(func() error {
			return t.records.write(t.ours, seqfile.WriterOptions{Compression: t.compression, Codec: t.codec})
		})
	})
}

func (t *trial) gohadoop(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, filepath.Join(t.dir, "gohadoop"), args...)
	cmd.Env = programs.LocalEnv()
	return cmd
}

// convert times the whole command against the warm JVM.
func (t *trial) convert(ctx context.Context) error {
	return t.compareOutputs(ctx, "convert", func(ctx context.Context) (measure.Sample, error) {
		return measure.Process(t.gohadoop(ctx, "seq", "convert", "--compression", t.compression.String(), "--codec="+t.codec, t.plain, t.ours))
	}, t.plain)
}

// read has both sides read the file that Hadoop wrote.
func (t *trial) read(ctx context.Context) error {
	check := func(sum int64, err error) error {
		if err == nil && sum != t.readSum {
			return fmt.Errorf("read: the sum is %d, want %d", sum, t.readSum)
		}
		return err
	}
	results, err := t.compare(ctx,
		func(context.Context) (measure.Sample, error) {
			return measure.Call(func() error { return check(read(t.theirs)) })
		},
		func(context.Context) (measure.Sample, error) {
			sample, sum, err := t.peer.ask("read", t.theirs)
			return sample, check(sum, err)
		})
	if err == nil {
		t.report("read", "", results)
	}
	return err
}

// cat times whole processes that print to a file, for two of the cases.
func (t *trial) cat(ctx context.Context) error {
	if t.compression != seqfile.Block || t.codec != "snappy" {
		return nil
	}
	printTo := func(path string, command func() *exec.Cmd) runFunc {
		return func(context.Context) (measure.Sample, error) {
			if err := os.RemoveAll(path); err != nil {
				return measure.Sample{}, err
			}
			out, err := os.Create(path)
			if err != nil {
				return measure.Sample{}, err
			}
			defer out.Close()
			cmd := command()
			cmd.Stdout = out
			return measure.Process(cmd)
		}
	}
	results, err := measure.Compare(ctx, t.rounds,
		measure.Contender{Name: "gohadoop", Run: printTo(t.ours, func() *exec.Cmd { return t.gohadoop(ctx, "seq", "cat", t.theirs) })},
		measure.Contender{Name: peerName, Runs: 1, Run: printTo(t.plain, func() *exec.Cmd {
			return t.jvm.Command(ctx, "org.apache.hadoop.fs.FsShell", "-D", "io.file.buffer.size=131072", "-text", t.theirs)
		})})
	if err != nil {
		return err
	}
	ours, oursErr := os.ReadFile(t.ours)
	theirs, theirsErr := os.ReadFile(t.plain)
	if err := cmp.Or(oursErr, theirsErr); err != nil || !bytes.Equal(ours, theirs) {
		return cmp.Or(err, errors.New("seq cat and hadoop fs -text print different text"))
	}
	results[1].PeakRSS = 0
	t.report("cat", "", results)
	return nil
}
