package main

import (
	"context"
	"errors"
	"os/user"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/gohadoop/gohadoop/bench/internal/measure"
	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/hdfsfs"
)

// contender runs the workload against the cluster at url. The CPU time is that of the
// cluster's processes.
func (w workload) contender(name, url string, pids ...int) measure.Contender {
	return measure.Contender{Name: name, Run: func(ctx context.Context) (measure.Sample, error) {
		const dir = "/bench"
		clients, err := connect(url, w.clients)
		if err != nil {
			return measure.Sample{}, err
		}
		defer clients.close()
		if err := errors.Join(clients[0].Mkdir(ctx, dir, 0o755), clients.share(ctx, dir, w.prepared, w.prepare)); err != nil {
			return measure.Sample{}, err
		}
		workers := slices.Repeat(clients, max(1, w.inFlight))
		before := measure.CPUSoFar(pids...)
		sample, err := measure.Call(func() error { return workers.share(ctx, dir, w.count, w.step) })
		sample.CPU = measure.CPUSoFar(pids...) - before
		return sample, errors.Join(err, clients[0].RemoveAll(ctx, dir))
	}}
}

// A crowd is several clients, each with a connection of its own.
type crowd []*hdfsfs.Client

// connect logs in as the current user, who started the servers.
func connect(url string, count int) (crowd, error) {
	me, err := user.Current()
	if err != nil {
		return nil, err
	}
	var clients crowd
	for range count {
		c, err := hdfsfs.New(hdfsfs.Options{URL: url, User: me.Username, Settings: conf.New()})
		if err != nil {
			clients.close()
			return nil, err
		}
		clients = append(clients, c)
	}
	return clients, nil
}

// share does count steps, each on whichever client is free.
func (clients crowd) share(ctx context.Context, dir string, count int, do step) error {
	group, ctx := errgroup.WithContext(ctx)
	var taken atomic.Int64
	for _, c := range clients {
		group.Go(func() error {
			for ctx.Err() == nil {
				i := int(taken.Add(1)) - 1
				if i >= count {
					return nil
				}
				if err := do(ctx, c, dir, i); err != nil {
					return err
				}
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

func (clients crowd) close() {
	for _, c := range clients {
		c.Close()
	}
}
