// Shell times gohadoop fs beside Hadoop's shell and the command of colinmarc/hdfs, on a real
// NameNode and DataNode, checks what each did, and prints a Markdown table.
//
//	go run ./interop/fetch
//	go run ./bench/shell [-cases REGEXP] [-peers=false] [-rounds N]
//
// It needs 5 GB in the folder for temporary files.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"

	"github.com/gohadoop/gohadoop/bench/internal/measure"
	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/hdfsfs"
	"github.com/gohadoop/gohadoop/interop/hadoop"
	"github.com/gohadoop/gohadoop/interop/programs"
)

const colinmarcCommand = "github.com/colinmarc/hdfs/v2/cmd/hdfs@v2.9.0"

// A bench holds the options and what all cases share.
type bench struct {
	peers  bool
	rounds int

	dir    string // the programs, the cluster and the local files
	jvm    hadoop.JVM
	hdfs   *hadoop.HDFS
	client *hdfsfs.Client
	made   map[string]bool // the inputs that exist
}

func main() {
	b := bench{made: map[string]bool{}}
	var names []string
	for _, c := range cases {
		names = append(names, c.name)
	}
	pattern := flag.String("cases", ".*", "run the cases whose whole name matches this `regexp`: "+strings.Join(names, ", "))
	flag.BoolVar(&b.peers, "peers", true, "also run the peers")
	flag.IntVar(&b.rounds, "rounds", 3, "runs of gohadoop in each case; ten times as many of a single call")
	flag.Parse()
	chosen, err := measure.Choose(*pattern, names)
	if err == nil {
		err = b.run(chosen)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "shell:", err)
		os.Exit(1)
	}
}

func (b *bench) run(chosen map[string]bool) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if b.dir, err = os.MkdirTemp("", "gohadoop-bench-"); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	if err := b.build(ctx); err != nil {
		return err
	}
	if b.jvm, err = hadoop.V3.Open(); err != nil {
		return err
	}
	if b.hdfs, err = b.jvm.ForThroughput().WithFlags("-Xms1g").StartHDFS(ctx, b.local("hdfs"), hadoop.HDFSOptions{}); err != nil {
		return err
	}
	defer b.hdfs.Close()
	settings := conf.New()
	if err := settings.LoadFile(filepath.Join(b.hdfs.ConfDir, "core-site.xml")); err != nil {
		return err
	}
	if b.client, err = hdfsfs.New(hdfsfs.Options{Settings: settings}); err != nil {
		return err
	}
	defer b.client.Close()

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

func (b *bench) local(name string) string { return filepath.Join(b.dir, name) }

func (b *bench) build(ctx context.Context) error {
	if err := programs.Build(ctx, b.dir, "cmd/gohadoop"); err != nil || !b.peers {
		return err
	}
	install := exec.CommandContext(ctx, "go", "install", colinmarcCommand)
	install.Env = append(os.Environ(), "GOBIN="+b.local("hdfs-cli"))
	_, err := hadoop.Output(install)
	return err
}
