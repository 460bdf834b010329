package main

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"time"

	"github.com/gohadoop/gohadoop/bench/internal/measure"
	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/hdfsfs"
	"github.com/gohadoop/gohadoop/interop/hadoop"
)

const roundTrip = 5 * time.Millisecond

// servers are the cluster, and a delaying proxy in front of each of its daemons.
type servers struct {
	hdfs    *hadoop.HDFS
	client  *hdfsfs.Client
	proxies map[string]string
}

func startServers(ctx context.Context, dir string) (*servers, error) {
	jvm, err := hadoop.V3.Open()
	if err != nil {
		return nil, err
	}
	s := &servers{proxies: map[string]string{}}
	if s.hdfs, err = jvm.ForThroughput().StartHDFS(ctx, dir, hadoop.HDFSOptions{}); err != nil {
		return nil, err
	}
	if err := s.connect(ctx); err != nil {
		s.hdfs.Close()
		return nil, err
	}
	return s, nil
}

func (s *servers) connect(ctx context.Context) (err error) {
	if s.client, err = hdfsfs.New(hdfsfs.Options{URL: s.hdfs.URL(), Settings: conf.New()}); err != nil {
		return err
	}
	nodes, err := s.client.DataNodes(ctx, hdfsfs.LiveDataNodes)
	if err != nil {
		return err
	}
	for _, addr := range []string{s.hdfs.Addr, nodes[0].Addr} {
		if s.proxies[addr], err = startProxy(ctx, addr, roundTrip/2); err != nil {
			return err
		}
	}
	return nil
}

func (s *servers) close() {
	s.client.Close()
	s.hdfs.Close()
}

func (s *servers) compare(ctx context.Context, w work, rounds int) (results []measure.Result, err error) {
	if w.NameNode = s.hdfs.Addr; w.Far {
		w.Proxies = s.proxies
	}
	if w.Action != write {
		if _, err := s.runWork(ctx, work{Client: ours, Action: write, Size: w.Size, NameNode: w.NameNode}); err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, s.client.Remove(ctx, fileName)) }()
	}
	contender := func(client string) measure.Contender {
		w := w
		w.Client = client
		return measure.Contender{Name: client, Run: func(ctx context.Context) (measure.Sample, error) {
			sample, err := s.runWork(ctx, w)
			if err == nil && w.Action == write {
				_, err = s.runWork(ctx, work{Client: ours, Action: read, Size: w.Size, NameNode: w.NameNode})
				err = errors.Join(err, s.client.Remove(ctx, fileName))
			}
			return sample, err
		}}
	}
	// The first round lets Java compile the DataNode's paths.
	if _, err := measure.Compare(ctx, 1, contender(ours), contender(peer)); err != nil {
		return nil, err
	}
	return measure.Compare(ctx, rounds, contender(ours), contender(peer))
}

func (*servers) runWork(ctx context.Context, w work) (measure.Sample, error) {
	self, err := os.Executable()
	if err != nil {
		return measure.Sample{}, err
	}
	encoded, err := json.Marshal(w)
	if err != nil {
		return measure.Sample{}, err
	}
	cmd := exec.CommandContext(ctx, self)
	cmd.Env = append(os.Environ(), workVariable+"="+string(encoded))
	return measure.Process(cmd)
}
