package main

import (
	"testing"

	"github.com/gohadoop/gohadoop/examples/internal/exampletest"
)

var example = exampletest.Example{
	Job: job,
	Want: exampletest.Files{
		"part-r-00000": "" +
			"13700000000\t400\t600\t1000\n" +
			"13700000001\t830\t2170\t3000\n" +
			"13700000002\t3000000000\t4000000000\t7000000000\n" +
			"13700000003\t200\t1800\t2000\n" +
			"13700000004\t50\t50\t100\n",
	},
	Word: "13700000003",
	Malformed: map[string]string{
		"137 12":                    "down is missing",
		"137 1k 2":                  `up is "1k": expected a whole number`,
		"137 1 9223372036854775808": "does not fit in 64 bits",
		"137 1 2 hn x":              "5 fields are too many",
	},
}

func TestSample(t *testing.T) { example.Check(t) }

func TestSumsDoNotWrap(t *testing.T) {
	example.WantLines(t, "a 9223372036854775807 1\na 9223372036854775807 2\n", "a\t18446744073709551614\t3\t18446744073709551617\n")
}
