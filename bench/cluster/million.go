package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gohadoop/gohadoop/bench/internal/measure"
	"github.com/gohadoop/gohadoop/hdfsfs"
)

// millionFiles fills a cluster in memory with a thousand folders of a thousand empty files.
// The CPU time and peak memory are the server's.
func (b *bench) millionFiles(ctx context.Context) error {
	const folders, filesEach = 1000, 1000
	s, err := b.startServer(ctx)
	if err != nil {
		return err
	}
	filling, err := measure.Call(func() error {
		clients, err := connect(s.url, 1)
		if err != nil {
			return err
		}
		defer clients.close()
		err = slices.Repeat(clients, 64).share(ctx, "", folders, func(ctx context.Context, c *hdfsfs.Client, _ string, i int) error {
			folder := file("", i)
			return errors.Join(c.Mkdir(ctx, folder, 0o755), crowd{c}.share(ctx, folder, filesEach, touch))
		})
		if err != nil {
			return err
		}
		summary, err := clients[0].ContentSummary(ctx, "/")
		if err == nil && summary.Files != folders*filesEach {
			return fmt.Errorf("the cluster holds %d files", summary.Files)
		}
		return err
	})
	usage := s.stop()
	if err != nil {
		return err
	}
	usage.Wall = filling.Wall
	b.table.Add("create a million empty files", measure.Target{PeakRSS: 1e9}, measure.Result{Name: inMemory, Sample: usage})
	return nil
}
