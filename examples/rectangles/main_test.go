package main

import (
	"testing"

	"github.com/gohadoop/gohadoop/examples/internal/exampletest"
)

var example = exampletest.Example{
	Job:        job,
	TotalOrder: true,
	Want: exampletest.Files{
		"part-r-00000": "1\t1\n3\t3\n10\t10\n",
		"part-r-00001": "9\t1\n2\t6\n3\t4\n3\t4\n6\t2\n",
	},
	Malformed: map[string]string{
		"3":    "width is missing",
		"3 x":  `width is "x"`,
		"3 -4": "a side is negative",
	},
}

func TestSample(t *testing.T) { example.Check(t) }

func TestAreasDoNotWrap(t *testing.T) {
	example.WantLines(t, "4294967296 8589934592\n2 3\n", "2\t3\n4294967296\t8589934592\n")
}
