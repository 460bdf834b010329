// Seqfile times reading, writing and converting SequenceFiles beside Hadoop 3.4 in a warm
// JVM, and gohadoop seq cat beside hadoop fs -text. It checks the results, and prints a
// Markdown table.
//
//	go run ./interop/fetch
//	go run ./bench/seqfile [-cases REGEXP] [-rounds N]
//
// It needs Debian's dict-gcide. Files stay in the page cache: neither side syncs to disk.
package main

import (
	"context"
	"embed"
	"flag"
	"fmt"
	"os"
	"os/signal"

	"github.com/gohadoop/gohadoop/bench/internal/measure"
	"github.com/gohadoop/gohadoop/interop/hadoop"
	"github.com/gohadoop/gohadoop/interop/programs"
	"github.com/gohadoop/gohadoop/seqfile"
)

//go:embed java
var javaSources embed.FS

// A benchCase is a kind of file. Its size keeps Hadoop's runs near half a second.
type benchCase struct {
	recordSize  int
	compression seqfile.Compression
	codec       string
	megabytes   int
}

const small, large = 50, 100_000

var cases = []benchCase{
	{small, seqfile.None, "", 150},
	{small, seqfile.Block, "snappy", 60},
	{small, seqfile.Block, "lz4", 60},
	{small, seqfile.Block, "zlib", 20},
	{small, seqfile.Record, "snappy", 20},
	{small, seqfile.Record, "lz4", 20},
	{small, seqfile.Record, "zlib", 3},
	{large, seqfile.None, "", 400},
	{large, seqfile.Block, "snappy", 100},
	{large, seqfile.Block, "lz4", 100},
	{large, seqfile.Block, "zlib", 20},
	{large, seqfile.Record, "snappy", 100},
	{large, seqfile.Record, "lz4", 100},
	{large, seqfile.Record, "zlib", 20},
}

func (c benchCase) name() string {
	name := map[int]string{small: "small-", large: "large-"}[c.recordSize] + c.compression.String()
	if c.codec != "" {
		name += "-" + c.codec
	}
	return name
}

// A bench holds what all cases share.
type bench struct {
	rounds int
	dir    string
	text   string
	jvm    hadoop.JVM
	peer   *peer
	table  *measure.Table
}

func main() {
	var b bench
	pattern := flag.String("cases", ".*", "run the cases whose whole name matches this `regexp`, such as small-none or large-block-.*")
	flag.IntVar(&b.rounds, "rounds", 3, "timed runs of each program in each case")
	flag.Parse()
	if err := b.run(*pattern); err != nil {
		fmt.Fprintln(os.Stderr, "seqfile:", err)
		os.Exit(1)
	}
}

func (b *bench) run(pattern string) error {
	var names []string
	for _, c := range cases {
		names = append(names, c.name())
	}
	chosen, err := measure.Choose(pattern, names)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if b.dir, err = os.MkdirTemp("", "gohadoop-bench-"); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	if err := b.setUp(ctx); err != nil {
		return err
	}
	b.table = measure.NewTable(os.Stdout)
	for _, c := range cases {
		if chosen[c.name()] {
			if err := b.runCase(ctx, c); err != nil {
				return fmt.Errorf("%s: %w", c.name(), err)
			}
		}
	}
	return b.peer.stop()
}

func (b *bench) setUp(ctx context.Context) (err error) {
	if b.text, err = dictionary(); err != nil {
		return err
	}
	if err := programs.Build(ctx, b.dir, "cmd/gohadoop"); err != nil {
		return err
	}
	if b.jvm, err = hadoop.V3.Open(); err != nil {
		return err
	}
	if b.jvm, err = b.jvm.ForThroughput().Compile(ctx, javaSources); err != nil {
		return err
	}
	b.peer, err = startPeer(ctx, b.jvm)
	return err
}
