// Jobs times gohadoop's example jobs and streaming beside Hadoop's local runner and GNU
// sort, checks that all give the same output, and prints a Markdown table.
//
//	go run ./interop/fetch
//	go run ./bench/jobs [-cases REGEXP] [-peers=false] [-rounds N] [-D key=value]...
//
// It needs Debian's dict-gcide, 8 GiB of memory, and 4 GB in the cache folder for its inputs.
package main

import (
	"context"
	"embed"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"

	"github.com/gohadoop/gohadoop/bench/internal/measure"
	"github.com/gohadoop/gohadoop/interop/hadoop"
	"github.com/gohadoop/gohadoop/interop/programs"
)

//go:embed java
var javaSources embed.FS

// A bench holds the options and what all cases share.
type bench struct {
	peers              bool
	rounds, peerRounds int
	settings           []string

	inputDir string
	workDir  string // the programs, and one run's output and temporary files
	jvm      hadoop.JVM
}

func main() {
	var b bench
	var names []string
	for _, c := range cases {
		names = append(names, c.name)
	}
	pattern := flag.String("cases", ".*", "run the cases whose whole name matches this `regexp`: "+strings.Join(names, ", "))
	flag.BoolVar(&b.peers, "peers", true, "also run the peers, and compare outputs with theirs")
	flag.IntVar(&b.rounds, "rounds", 3, "runs of gohadoop in each case")
	flag.IntVar(&b.peerRounds, "peer-rounds", 1, "runs of each peer in each case")
	flag.Func("D", "a further `key=value` for every job, Hadoop's too", func(s string) error {
		b.settings = append(b.settings, s)
		return nil
	})
	flag.Parse()
	chosen, err := measure.Choose(*pattern, names)
	if err == nil {
		err = b.run(chosen)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "jobs:", err)
		os.Exit(1)
	}
}

func (b *bench) run(chosen map[string]bool) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if b.workDir, err = os.MkdirTemp("", "gohadoop-bench-"); err != nil {
		return err
	}
	defer os.RemoveAll(b.workDir)
	if err := b.setUp(ctx); err != nil {
		return err
	}

	table := measure.NewTable(os.Stdout)
	for _, c := range cases {
		if !chosen[c.name] {
			continue
		}
		results, err := b.compare(ctx, c)
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		table.Add(c.title, c.target, results...)
	}
	return nil
}

func (b *bench) setUp(ctx context.Context) error {
	cache, err := hadoop.CacheDir()
	if err != nil {
		return err
	}
	b.inputDir = filepath.Join(cache, "inputs")
	if err := os.MkdirAll(b.inputDir, 0o755); err != nil {
		return err
	}
	err = programs.Build(ctx, b.workDir, "examples/wordcount", "examples/sort", "examples/hottest",
		"examples/flowsort", "examples/flowregion", "examples/join", "cmd/gohadoop", "bench/jobs/wordpipe")
	if err != nil || !b.peers {
		return err
	}
	jvm, err := hadoop.V3.Open()
	if err != nil {
		return err
	}
	b.jvm, err = jvm.ForThroughput().WithFlags("-Xms6g", "-Xmx6g", "-XX:+UseTransparentHugePages").Compile(ctx, javaSources)
	return err
}
