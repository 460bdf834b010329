package main

import (
	"testing"

	"github.com/gohadoop/gohadoop/examples/internal/exampletest"
)

var example = exampletest.Example{
	Job: job,
	Want: exampletest.Files{
		"part-r-00000": "2024-03-01\t4\t3\n2024-03-02\t2\t1\n2024-03-03\t1\t1\n",
	},
	Word: "bob",
	Malformed: map[string]string{
		"2024-03-01 ann":       "url is missing: expected date, visitor, url",
		"2024-03-01 ann /a /b": "4 fields are too many",
	},
}

func TestSample(t *testing.T) { example.Check(t) }
