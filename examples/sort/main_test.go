package main

import (
	"testing"

	"github.com/gohadoop/gohadoop/examples/internal/exampletest"
)

var example = exampletest.Example{
	Job:         job,
	TotalOrder:  true,
	KeepsBlanks: true,
	Want: exampletest.Files{
		"part-r-00000": "Fig\tbrown\tand dried\napple\tred\napple\tgreen\npear\tgreen\nplum\tblue\n",
	},
	Word: "pear",
}

func TestSample(t *testing.T) { example.Check(t) }

func TestTrailingSpacesStay(t *testing.T) { example.WantLines(t, "b\t1 \na \t2\n", "a \t2\nb\t1 \n") }
