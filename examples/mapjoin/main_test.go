package main

import (
	"testing"

	"github.com/gohadoop/gohadoop/examples/internal/exampletest"
)

var example = exampletest.Example{
	Job:        job,
	SideFile:   "places.txt",
	TotalOrder: true,
	Want: exampletest.Files{
		"part-m-00000": "lin\tShanghai\nann\tBeijing\ncy\tShanghai\n",
	},
	Word: "Shanghai",
	Malformed: map[string]string{
		"010":   "is missing",
		"a b c": "3 fields are too many",
	},
}

func TestSample(t *testing.T) { example.Check(t) }

func TestUnknownCodesAreCounted(t *testing.T) {
	result, err := example.Try(t, exampletest.Sample(t))
	if got := result.Counters["mapjoin"]["UNKNOWN_CODES"]; err != nil || got != 1 {
		t.Errorf("got %d unknown codes and the error %v, want 1", got, err)
	}
}

func TestBadSideFile(t *testing.T) {
	_, err := example.Try(t, exampletest.Files{"people.txt": "ann 010\n"})
	exampletest.WantError(t, err, "places.txt", "-files")
	_, err = example.Try(t, exampletest.Files{"people.txt": "ann 010\n", "places.txt": "010 Beijing\n010 Xian\n"})
	exampletest.WantError(t, err, "places.txt, line 2 (byte 12): the code 010 already stands for Beijing")
}
