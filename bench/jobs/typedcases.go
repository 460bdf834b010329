package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/gohadoop/gohadoop/bench/internal/measure"
)

// typedCases are the examples with struct keys and values, and two hard shapes of input.
var typedCases = []benchCase{
	{
		name: "hottest-1m", title: "hottest, 1 M rows",
		job: "hottest", input: input{"weather-1m.txt", weather(1_000_000)},
		target: measure.Target{Speedup: speedups{hadoopPeer: 20}},
	},
	{
		name: "hottest", title: "hottest, 20 M rows",
		job: "hottest", input: input{"weather-20m.txt", weather(20_000_000)},
		target: measure.Target{Speedup: speedups{hadoopPeer: 8}},
	},
	{
		name: "flowsort", title: "flowsort, 20 M rows",
		job: "flowsort", input: flows20M,
		target: measure.Target{Speedup: speedups{hadoopPeer: 5}},
	},
	{
		name: "comparator", title: "flowregion, which has a comparator function, 20 M rows",
		job: "flowregion", input: flows20M, settings: []string{"flowregion.regions=hn,bj,tj", "mapreduce.job.reduces=4"},
		target: measure.Target{Speedup: speedups{hadoopPeer: 5}},
	},
	{
		name: "join", title: "join, 4 M students and 16 M courses",
		job: "join", input: folder{"join-20m", []input{{"students.txt", students(4_000_000)}, {"courses.txt", courses(16_000_000, 4_200_000)}}},
		target: measure.Target{Speedup: speedups{hadoopPeer: 5}},
	},
	{
		name: "small-files", title: "word count, 10,000 files of 1 kB",
		job: "wordcount", input: folder{"small-files-10k", smallFiles(10_000)},
		target: measure.Target{Speedup: speedups{hadoopPeer: 10}},
	},
	{
		name: "one-key", title: "one key with 50 M values, in 256 MiB",
		job: "wordcount", input: input{"one-key-50m.txt", words(50_000_000, oneWord)},
		settings: []string{"wordcount.combine=false", "gohadoop.memory=256m"},
		target:   measure.Target{Speedup: speedups{hadoopPeer: 2}, PeakRSS: (256 + 64) << 20},
	},
}

var flows20M = input{"flows-20m.txt", flows(20_000_000)}

// weather writes readings of a hundred years, in no order.
func weather(count int) func(*bufio.Writer) error {
	start := time.Date(1925, 1, 1, 0, 0, 0, 0, time.UTC).Unix()
	return generated(count, func(line []byte, random *rand.Rand, _ int) []byte {
		line = time.Unix(start+random.Int64N(36525*24*3600), 0).UTC().AppendFormat(line, time.DateTime+"\t")
		return append(strconv.AppendInt(line, int64(12+10*random.NormFloat64()), 10), "c\n"...)
	})
}

// flows repeats no phone, since Hadoop would leave the order of a tie to chance.
func flows(count int) func(*bufio.Writer) error {
	regions := []string{"hn", "bj", "tj", "sh", "gd"}
	return generated(count, func(line []byte, random *rand.Rand, i int) []byte {
		line = append(strconv.AppendInt(line, 13_000_000_000+scattered(i, 1_000_000_000), 10), ' ')
		line = append(strconv.AppendInt(line, random.Int64N(100_000), 10), ' ')
		line = append(strconv.AppendInt(line, random.Int64N(1_000_000), 10), ' ')
		return append(append(line, regions[random.IntN(len(regions))]...), '\n')
	})
}

// scattered numbers 0 to n-1 afresh, for any n that the prime does not divide.
func scattered(i, n int) int64 { return int64(i) * 2_654_435_761 % int64(n) }

func students(count int) func(*bufio.Writer) error {
	return generated(count, func(line []byte, random *rand.Rand, i int) []byte {
		line = append(appendPrintable(line, random, 8), ' ')
		return append(strconv.AppendInt(line, 10_000_000+scattered(i, count), 10), '\n')
	})
}

func courses(count int, ids int64) func(*bufio.Writer) error {
	return generated(count, func(line []byte, random *rand.Rand, _ int) []byte {
		line = append(strconv.AppendInt(line, 10_000_000+random.Int64N(ids), 10), " course"...)
		return append(strconv.AppendInt(line, random.Int64N(500), 10), '\n')
	})
}

func smallFiles(count int) []input {
	files := make([]input, count)
	for i := range count {
		files[i].name = fmt.Sprintf("%05d.txt", i)
		files[i].write = func(w *bufio.Writer) error {
			random := rand.New(rand.NewPCG(3, uint64(i)))
			for range 50 {
				fmt.Fprintf(w, "w%d w%d w%d w%d\n", random.IntN(10), random.IntN(100), random.IntN(1000), random.IntN(100_000))
			}
			return nil // Flush reports what went wrong.
		}
	}
	return files
}

func oneWord(b []byte, _ *rand.Rand) []byte { return append(b, "popular"...) }
