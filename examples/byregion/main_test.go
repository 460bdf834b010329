package main

import (
	"testing"

	"github.com/gohadoop/gohadoop/examples/internal/exampletest"
)

var example = exampletest.Example{
	Job:        job,
	TotalOrder: true,
	Want: exampletest.Files{
		"bj.txt": "13700000002\t007\t40\tbj\n",
		"hn.txt": "13700000001\t120\t880\thn\n",
		"sh.txt": "13700000003\t200\t1800\tsh\n13700000000\t400\t600\tsh\n",
	},
	Word: "13700000003",
	Malformed: map[string]string{
		"137 1 2":          "region is missing",
		"137 1 x hn":       `the amount "x" is not a whole number`,
		"137 1 2 hn/north": `the region "hn/north" cannot be the name of a file`,
		"137 1 2 ../hn":    "cannot be the name of a file",
	},
}

func TestSample(t *testing.T) { example.Check(t) }

func TestChineseRegion(t *testing.T) {
	result, err := example.Try(t, exampletest.Files{"flows.txt": "137 1 2 北京\n"})
	if err != nil || result.Files["北京.txt"] != "137\t1\t2\t北京\n" {
		t.Errorf("got %q and the error %v", result.Files, err)
	}
}
