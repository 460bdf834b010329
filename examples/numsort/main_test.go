package main

import (
	"testing"

	"github.com/gohadoop/gohadoop/examples/internal/exampletest"
)

var example = exampletest.Example{
	Job:        job,
	TotalOrder: true,
	Want: exampletest.Files{
		"part-r-00000": "-9223372036854775808\n-7\n0\n9\n42\n42\n100\n9223372036854775807\n",
	},
	Malformed: map[string]string{
		"4.5":                 `value is "4.5": expected a whole number`,
		"9223372036854775808": "does not fit in 64 bits",
		"1 2":                 "2 fields are too many",
	},
}

func TestSample(t *testing.T) { example.Check(t) }

func TestDescending(t *testing.T) {
	descending := example
	descending.Settings = map[string]string{"numsort.descending": "true"}
	descending.Want = exampletest.Files{"part-r-00000": "9223372036854775807\n100\n42\n42\n9\n0\n-7\n-9223372036854775808\n"}
	descending.Check(t)
}
