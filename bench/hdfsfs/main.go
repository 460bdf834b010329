// Hdfsfs times the hdfsfs package beside colinmarc/hdfs against real HDFS 3.4 with one
// DataNode, checks every byte that either reads or writes, and prints a Markdown table.
//
//	go run ./interop/fetch
//	go run ./bench/hdfsfs [-cases REGEXP] [-rounds N] [-D key=value]...
//
// Each run is a process of its own, so that the CPU time and memory are the client's alone.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"strings"

	"github.com/gohadoop/gohadoop/bench/internal/measure"
)

const (
	ours = "hdfsfs"
	peer = "colinmarc/hdfs"
)

type benchCase struct {
	name, title string
	work        work
	speedup     float64
}

var cases = []benchCase{
	{"write", "write 1 GiB", work{Action: write, Size: 1 << 30}, 1.5},
	{"read", "read 1 GiB", work{Action: read, Size: 1 << 30}, 1},
	{"far", "write 256 MiB at a 5 ms round trip", work{Action: write, Size: 256 << 20, Far: true}, 3},
	// The file is one block, since the peer returns wrong bytes after a seek to another.
	{"random", "2,000 random reads of 4 KiB", work{Action: readAt, Size: 128 << 20, Reads: 2000}, 5},
}

func main() {
	if encoded := os.Getenv(workVariable); encoded != "" {
		exitOn(doWork(encoded))
		return
	}
	var names, settings []string
	for _, c := range cases {
		names = append(names, c.name)
	}
	pattern := flag.String("cases", ".*", "run the cases whose whole name matches this `regexp`: "+strings.Join(names, ", "))
	rounds := flag.Int("rounds", 3, "runs of each client in each case")
	flag.Func("D", "a `key=value` for hdfsfs", func(s string) error {
		settings = append(settings, s)
		return nil
	})
	flag.Parse()
	chosen, err := measure.Choose(*pattern, names)
	exitOn(err)
	exitOn(run(chosen, *rounds, settings))
}

func exitOn(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "hdfsfs:", err)
		os.Exit(1)
	}
}

func run(chosen map[string]bool, rounds int, settings []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	dir, err := os.MkdirTemp("", "gohadoop-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	s, err := startServers(ctx, dir)
	if err != nil {
		return err
	}
	defer s.close()

	table := measure.NewTable(os.Stdout)
	for _, c := range cases {
		if !chosen[c.name] {
			continue
		}
		c.work.Settings = settings
		results, err := s.compare(ctx, c.work, rounds)
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		table.Add(c.title, measure.Target{Speedup: map[string]float64{peer: c.speedup}}, results...)
	}
	return nil
}
