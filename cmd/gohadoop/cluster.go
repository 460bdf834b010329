package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/gohadoop/gohadoop/localcluster"
)

type clusterCommand struct {
	Dir       string   `help:"Keep the files in this folder, from one run to the next. Without it they are kept in memory." placeholder:"DIR"`
	Port      int      `help:"The NameNode's port; 0 picks a free one." default:"8020"`
	DataNodes *int     `help:"How many DataNodes to start: by default, as many as --dir holds or --racks lists, or one." name:"datanodes" placeholder:"N"`
	Racks     []string `help:"Racks to give to the DataNodes in turn." placeholder:"/RACK"`
	ConfDir   string   `help:"Write site files here, for use as HADOOP_CONF_DIR." placeholder:"DIR"`
	Define    []string `help:"Set one of Hadoop's dfs.* or fs.* settings." short:"D" sep:"none" placeholder:"KEY=VALUE"`
	Host      string   `help:"The address to listen on. Anyone who can reach it can read and change every file." default:"127.0.0.1"`
	WebPort   int      `help:"The web page's port; by default a free one." placeholder:"N"`
}

func (c *clusterCommand) Validate() error {
	if c.DataNodes != nil && *c.DataNodes < 1 {
		return errors.New("--datanodes must be at least 1")
	}
	for _, setting := range c.Define {
		if key, _, ok := strings.Cut(setting, "="); !ok || strings.TrimSpace(key) == "" {
			return fmt.Errorf("-D %s is not KEY=VALUE", setting)
		}
	}
	return nil
}

func (c *clusterCommand) Run(ctx context.Context) (err error) {
	options := localcluster.Options{Dir: c.Dir, Racks: c.Racks, Host: c.Host, Port: c.Port, WebPort: c.WebPort, Settings: map[string]string{}}
	if c.DataNodes != nil {
		options.DataNodes = *c.DataNodes
	}
	for _, setting := range c.Define {
		key, value, _ := strings.Cut(setting, "=")
		options.Settings[strings.TrimSpace(key)] = value
	}
	// The heap is mostly files that stay, so it should not double between collections.
	// The ballast, which is never touched, keeps a small heap from being collected all the time.
	debug.SetGCPercent(50)
	defer runtime.KeepAlive(make([]byte, 32<<20))

	cluster, err := localcluster.New(options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, cluster.Close()) }()
	if c.ConfDir != "" {
		if err := cluster.WriteConfDir(c.ConfDir); err != nil {
			return err
		}
	}

	// Only the address goes to standard output, where scripts wait for it.
	if _, err := fmt.Println(cluster.URL()); err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, "Web page:", cluster.WebURL())
	if c.Dir == "" {
		fmt.Fprintln(os.Stderr, "Files are kept in memory, and are lost when the cluster stops; --dir keeps them.")
	}
	fmt.Fprintln(os.Stderr, "Press Ctrl-C to stop.")
	<-ctx.Done()
	return nil
}
