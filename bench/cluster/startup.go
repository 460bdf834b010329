package main

import (
	"context"
	"embed"
	"errors"
	"time"

	"github.com/colinmarc/hdfs/v2"

	"github.com/gohadoop/gohadoop/bench/internal/measure"
	"github.com/gohadoop/gohadoop/interop/hadoop"
	"github.com/gohadoop/gohadoop/localcluster"
)

//go:embed java
var javaSources embed.FS

const miniCluster = "MiniDFSCluster"

// startUp times a cluster of three DataNodes as a test starts it, up to its first answer. The
// first in a process costs more than later ones, most of all in a JVM.
func (b *bench) startUp(ctx context.Context) error {
	sample, err := startLocalCluster(ctx)
	if err != nil {
		return err
	}
	first := []measure.Result{{Name: inMemory, Sample: sample}}
	later, err := measure.Compare(ctx, 21, measure.Contender{Name: inMemory, Run: startLocalCluster})
	if err != nil {
		return err
	}
	if b.peers {
		times, err := b.startMiniClusters(ctx)
		if err != nil {
			return err
		}
		first = append(first, measure.Result{Name: miniCluster, Sample: times["first"]})
		later = append(later, measure.Result{Name: miniCluster, Sample: times["later"]})
	}
	target := measure.Target{Speedup: map[string]float64{miniCluster: 100}, Wall: 20 * time.Millisecond}
	b.table.Add("start 3 DataNodes, first in the process", target, first...)
	b.table.Add("start 3 DataNodes, later ones", target, later...)
	return nil
}

func startLocalCluster(context.Context) (measure.Sample, error) {
	start := time.Now()
	cluster, err := localcluster.New(localcluster.Options{DataNodes: 3})
	if err != nil {
		return measure.Sample{}, err
	}
	client, err := hdfs.NewClient(cluster.ClientOptions())
	if err != nil {
		return measure.Sample{}, errors.Join(err, cluster.Close())
	}
	_, err = client.Stat("/")
	sample := measure.Sample{Wall: time.Since(start)}
	return sample, errors.Join(err, client.Close(), cluster.Close())
}

// startMiniClusters uses the JVM's quick-start settings, which suit this work best.
func (b *bench) startMiniClusters(ctx context.Context) (map[string]measure.Sample, error) {
	jvm, err := hadoop.V3.Open()
	if err != nil {
		return nil, err
	}
	if jvm, err = jvm.Compile(ctx, javaSources); err != nil {
		return nil, err
	}
	out, err := hadoop.Output(jvm.WithTempDir(b.workDir).WithFlags("-Dtest.build.data="+b.workDir).Command(ctx, "StartMiniCluster", "3"))
	if err != nil {
		return nil, err
	}
	return measure.Reported(out)
}
