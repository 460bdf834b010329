package main

import (
	"slices"
	"time"

	"github.com/gohadoop/gohadoop/bench/internal/measure"
)

// The contenders' names.
const (
	ours       = "gohadoop"
	hadoopPeer = "Hadoop"
	gnuPeer    = "GNU sort"
)

// A benchCase is one job on one input.
type benchCase struct {
	name     string
	title    string
	job      string // an example, or streaming
	input    source
	settings []string // key=value, after the default of two reducers
	// steps are a streaming job's options, in place of those of word count.
	steps []string
	// gnuBuffer is GNU sort's -S.
	gnuBuffer string
	// target also chooses the peers: those that it names.
	target measure.Target
}

type speedups = map[string]float64

var cases = slices.Concat(textCases, typedCases)

var textCases = []benchCase{
	{
		name: "wordcount", title: "word count, 240 MB of text",
		job: "wordcount", input: text240MB,
		target: measure.Target{Speedup: speedups{hadoopPeer: 8}},
	},
	{
		name: "no-combiner", title: "the same without a combiner, 32 M records",
		job: "wordcount", input: text240MB, settings: []string{"wordcount.combine=false"},
		target: measure.Target{Speedup: speedups{hadoopPeer: 5}},
	},
	{
		name: "sort", title: "sort, 1 GB of 100-byte records",
		job: "sort", input: records1GB, gnuBuffer: "4G",
		target: measure.Target{Speedup: speedups{hadoopPeer: 5, gnuPeer: 2}},
	},
	{
		name: "sort-256m", title: "the same in 256 MiB",
		job: "sort", input: records1GB, settings: []string{"gohadoop.memory=256m"}, gnuBuffer: "256M",
		target: measure.Target{Speedup: speedups{gnuPeer: 1.5}, PeakRSS: (256 + 64) << 20},
	},
	{
		name: "streaming", title: "word count by executables, 120 MB, 16 M records",
		job: "streaming", input: text120MB,
		target: measure.Target{Speedup: speedups{hadoopPeer: 3}},
	},
	keyFieldsCase,
	{
		name: "three-lines", title: "word count, three lines",
		job: "wordcount", input: threeLines,
		target: measure.Target{Speedup: speedups{hadoopPeer: 2}, Wall: 20 * time.Millisecond},
	},
	{
		name: "hot-key", title: "10 M words, nine in ten the same, no combiner",
		job: "wordcount", input: hotKey, settings: []string{"wordcount.combine=false"},
		target: measure.Target{Speedup: speedups{hadoopPeer: 2}},
	},
	{
		name: "distinct-keys", title: "word count, 8 M words, all distinct",
		job: "wordcount", input: distinctWords,
		target: measure.Target{Speedup: speedups{hadoopPeer: 2}},
	},
	{
		name: "shared-prefix", title: "sort, 400 MB, 180-byte keys that share 170 bytes",
		job: "sort", input: sharedPrefix, gnuBuffer: "4G",
		target: measure.Target{Speedup: speedups{hadoopPeer: 2, gnuPeer: 2}},
	},
	{
		name: "one-reducer", title: "sort, 1 GB, one reducer",
		job: "sort", input: records1GB, settings: []string{"mapreduce.job.reduces=1"},
		target: measure.Target{Speedup: speedups{hadoopPeer: 2}},
	},
}
