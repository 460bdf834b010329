package main

import (
	"testing"

	"github.com/gohadoop/gohadoop/examples/internal/exampletest"
)

var example = exampletest.Example{
	Job:        job,
	Settings:   map[string]string{"logclean.marker": "##"},
	TotalOrder: true,
	Want: exampletest.Files{
		"part-m-00000": "08:00:01 login ann\n08:00:07 search maps\n08:00:09 logout ann\n",
	},
	Word: "ann",
}

func TestSample(t *testing.T) { example.Check(t) }

func TestMarkerIsNeeded(t *testing.T) {
	_, err := exampletest.Example{Job: job}.Try(t, exampletest.Sample(t))
	exampletest.WantError(t, err, "-D logclean.marker=TEXT")
}

func TestMarkerKeepsItsSpaces(t *testing.T) {
	example.WantLines(t, "a-b - c\nd-e\n", "a-b\n", "logclean.marker", " - ")
}
