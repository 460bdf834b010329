package main

import "github.com/gohadoop/gohadoop/bench/internal/measure"

const (
	hadoopName    = "Hadoop"
	colinmarcName = "colinmarc/hdfs"
)

// A benchCase is one command. In its arguments, $L is the local folder.
type benchCase struct {
	name, title string
	input       input
	// args are those of hadoop fs, and colinmarc those of its command.
	args, colinmarc string
	// threads are the values of -t that Hadoop tries.
	threads []string
	// result says what to check: a copy of the input at /out or $L/out, or what is printed.
	result result
	// brief marks a single call, which is run many times.
	brief  bool
	target measure.Target
}

type result int

const (
	printsListing result = iota
	printsInput
	uploadsInput
	downloadsInput
)

func speedups(overHadoop, overColinmarc float64) measure.Target {
	return measure.Target{Speedup: map[string]float64{hadoopName: overHadoop, colinmarcName: overColinmarc}}
}

func lean(target measure.Target) measure.Target {
	target.PeakRSS = 150e6
	return target
}

var cases = []benchCase{
	{
		name: "ls-tree", title: "-ls -R, 100,000 entries", input: tree,
		args: "-ls -R /tree", colinmarc: "ls -l -R /tree", target: speedups(5, 3),
	},
	{
		name: "find", title: "-find, 100,000 entries", input: tree,
		args: "-find /tree -name part-*7", colinmarc: "find /tree -name part-*7", target: speedups(5, 3),
	},
	{
		name: "put-small", title: "-put, 2,000 files of 4 KB", input: smallFiles, result: uploadsInput, threads: []string{"16", "64"},
		args: "-put $L/small /out", colinmarc: "put $L/small /out", target: speedups(10, 3),
	},
	{
		name: "get-small", title: "-get, 2,000 files of 4 KB", input: smallFiles, result: downloadsInput, threads: []string{"4", "16"},
		args: "-get /small $L/out", colinmarc: "get /small $L/out", target: speedups(10, 3),
	},
	{
		name: "ls", title: "one -ls", input: smallFiles, brief: true,
		args: "-ls /small", colinmarc: "ls -l /small", target: speedups(50, 1),
	},
	{
		name: "stat", title: "one -stat", input: smallFiles, brief: true,
		args: "-stat /small", colinmarc: "stat /small", target: speedups(50, 1),
	},
	{
		name: "put-large", title: "-put, 1 GB", input: largeFile, result: uploadsInput,
		args: "-put $L/large /out", colinmarc: "put $L/large /out", target: lean(speedups(2, 1.5)),
	},
	{
		name: "get-large", title: "-get, 1 GB", input: largeFile, result: downloadsInput,
		args: "-get /large $L/out", colinmarc: "get /large $L/out", target: lean(speedups(2, 1)),
	},
	{
		name: "cat-large", title: "-cat, 1 GB into a pipe", input: largeFile, result: printsInput,
		args: "-cat /large", colinmarc: "cat /large", target: lean(speedups(2, 1)),
	},
}
