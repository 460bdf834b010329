package main

import (
	"testing"

	"github.com/gohadoop/gohadoop/examples/internal/exampletest"
)

var example = exampletest.Example{
	Job:        job,
	Settings:   map[string]string{"flowregion.regions": "hn, bj"},
	TotalOrder: true,
	Want: exampletest.Files{
		"part-r-00000": "13700000001\t120\t880\t1000\thn\n13700000004\t50\t50\t100\thn\n",
		"part-r-00001": "13700000002\t3000000000\t4000000000\t7000000000\tbj\n",
		"part-r-00002": "" +
			"13700000003\t200\t1800\t2000\tsh\n" +
			"13700000000\t400\t600\t1000\tsh\n" +
			"13700000001\t700\t300\t1000\tgd\n" +
			"13700000001\t10\t990\t1000\tcq\n",
	},
	Word: "sh",
	Malformed: map[string]string{
		"137 1 2":                        "region is missing",
		"137 -9223372036854775808 -1 hn": "the total does not fit in 64 bits",
	},
}

func TestSample(t *testing.T) { example.Check(t) }

func TestWithoutRegionsAllShareOnePart(t *testing.T) {
	exampletest.Example{Job: job}.WantLines(t, "a 1 1 hn\nb 2 2 bj\na 2 0 bj\n", "b\t2\t2\t4\tbj\na\t1\t1\t2\thn\na\t2\t0\t2\tbj\n")
}

func TestTooFewReducers(t *testing.T) {
	_, err := example.Try(t, exampletest.Sample(t), "mapreduce.job.reduces", "2")
	exampletest.WantError(t, err, "13700000003", "partition 2 is out of range for 2 reducers")
}
