package main

import (
	"fmt"
	"math/rand/v2"

	"github.com/gohadoop/gohadoop/bench/internal/measure"
)

// keyFieldsCase is Hadoop Streaming's secondary sort.
var keyFieldsCase = benchCase{
	name: "key-fields", title: "streaming, -k1,1 -k2,2nr, 5 M lines",
	job: "streaming", input: input{"scores-5m.txt", generated(5_000_000, scoreLine)},
	settings: []string{
		"stream.num.map.output.key.fields=2",
		"mapreduce.partition.keypartitioner.options=-k1,1",
		"mapreduce.job.output.key.comparator.class=org.apache.hadoop.mapred.lib.KeyFieldBasedComparator",
		"mapreduce.partition.keycomparator.options=-k1,1 -k2,2nr",
	},
	steps:  []string{"-mapper", "cat", "-reducer", "cat", "-partitioner", "org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner"},
	target: measure.Target{Speedup: speedups{hadoopPeer: 3}},
}

// scoreLine appends a user, a score and a value. No score repeats, so all correct
// sorts give the same bytes.
func scoreLine(line []byte, random *rand.Rand, i int) []byte {
	line = fmt.Appendf(line, "user%d\t%d\t", random.IntN(100_000), int32(uint32(i)*2654435761))
	return append(appendPrintable(line, random, 10), '\n')
}
