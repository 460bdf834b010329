// Cluster times the local cluster beside real HDFS 3.4, with one DataNode each and the same
// client, hdfsfs, and prints a Markdown table.
//
//	go run ./interop/fetch
//	go run ./bench/cluster [-cases REGEXP] [-peers=false] [-rounds N]
//
// Client and servers share the machine, so wall times include the client's own work. CPU times
// are the servers' alone.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gohadoop/gohadoop/bench/internal/measure"
	"github.com/gohadoop/gohadoop/interop/hadoop"
	"github.com/gohadoop/gohadoop/interop/programs"
)

// The contenders' names.
const (
	inFolder = "gohadoop in a folder"
	inMemory = "gohadoop in memory"
	realHDFS = "HDFS"
)

type bench struct {
	peers  bool
	rounds int

	workDir string
	table   *measure.Table
}

func main() {
	names := []string{"start-up", "million"}
	for _, w := range workloads {
		names = append(names, w.name)
	}
	var b bench
	pattern := flag.String("cases", ".*", "run the cases whose whole name matches this `regexp`: "+strings.Join(names, ", "))
	flag.BoolVar(&b.peers, "peers", true, "also run real HDFS")
	flag.IntVar(&b.rounds, "rounds", 3, "timed runs in each case")
	flag.Parse()
	chosen, err := measure.Choose(*pattern, names)
	if err == nil {
		err = b.run(chosen)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "cluster:", err)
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
	if err := programs.Build(ctx, b.workDir, "cmd/gohadoop"); err != nil {
		return err
	}

	b.table = measure.NewTable(os.Stdout)
	if chosen["start-up"] {
		if err := b.startUp(ctx); err != nil {
			return fmt.Errorf("start-up: %w", err)
		}
	}
	if chosen["million"] {
		if err := b.millionFiles(ctx); err != nil {
			return fmt.Errorf("million: %w", err)
		}
	}
	if todo := slices.DeleteFunc(slices.Clone(workloads), func(w workload) bool { return !chosen[w.name] }); len(todo) > 0 {
		return b.runWorkloads(ctx, todo)
	}
	return nil
}

func (b *bench) runWorkloads(ctx context.Context, todo []workload) error {
	folder, err := b.startServer(ctx, "--dir", filepath.Join(b.workDir, "cluster"))
	if err != nil {
		return err
	}
	defer folder.stop()
	memory, err := b.startServer(ctx)
	if err != nil {
		return err
	}
	defer memory.stop()
	var peer *hadoop.HDFS
	if b.peers {
		if peer, err = b.startHDFS(ctx); err != nil {
			return err
		}
		defer peer.Close()
	}

	for _, w := range todo {
		contenders := []measure.Contender{
			w.contender(inFolder, folder.url, folder.cmd.Process.Pid),
			w.contender(inMemory, memory.url, memory.cmd.Process.Pid),
		}
		if peer != nil {
			contenders = append(contenders, w.contender(realHDFS, peer.URL(), peer.NameNode.PID(), peer.DataNodes[0].PID()))
			if err := warmUp(ctx, contenders[2]); err != nil {
				return fmt.Errorf("%s: %w", w.name, err)
			}
		}
		results, err := measure.Compare(ctx, b.rounds, contenders...)
		if err != nil {
			return fmt.Errorf("%s: %w", w.name, err)
		}
		target := measure.Target{Speedup: map[string]float64{realHDFS: w.speedup}}
		b.table.Add(w.title, target, slices.Concat(results[:1], results[2:])...)
		b.table.Add("", target, results[1:]...)
	}
	return nil
}

func (b *bench) startHDFS(ctx context.Context) (*hadoop.HDFS, error) {
	jvm, err := hadoop.V3.Open()
	if err != nil {
		return nil, err
	}
	return jvm.ForThroughput().WithFlags("-Xms2g", "-Xmx2g").StartHDFS(ctx, filepath.Join(b.workDir, "hdfs"), hadoop.HDFSOptions{
		Settings: map[string]string{"io.file.buffer.size": "131072"},
	})
}

// warmUp repeats a run for a while, so that the JVM has compiled its code.
func warmUp(ctx context.Context, c measure.Contender) error {
	for start := time.Now(); time.Since(start) < 5*time.Second; {
		if _, err := c.Run(ctx); err != nil {
			return fmt.Errorf("%s: %w", c.Name, err)
		}
	}
	return nil
}
