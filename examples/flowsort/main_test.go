package main

import (
	"testing"

	"github.com/gohadoop/gohadoop/examples/internal/exampletest"
)

var example = exampletest.Example{
	Job:        job,
	TotalOrder: true,
	Want: exampletest.Files{
		"part-r-00000": "" +
			"13700000002\t3000000000\t4000000000\t7000000000\n" +
			"13700000003\t200\t1800\t2000\n" +
			"13700000000\t400\t600\t1000\n" +
			"13700000001\t120\t880\t1000\n" +
			"13700000001\t700\t300\t1000\n" +
			"13700000001\t10\t990\t1000\n" +
			"13700000004\t50\t50\t100\n",
	},
	Word: "13700000003",
	Malformed: map[string]string{
		"137 12":                    "down is missing",
		"137 1.5 2":                 `up is "1.5": expected a whole number`,
		"137 9223372036854775807 1": "the total does not fit in 64 bits",
	},
}

func TestSample(t *testing.T) { example.Check(t) }
