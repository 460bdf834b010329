package main

import (
	"testing"

	"github.com/gohadoop/gohadoop/examples/internal/exampletest"
)

var example = exampletest.Example{
	Job: job,
	Want: exampletest.Files{
		"part-r-00000": "Rain\t1\nagain\t1\nhills\t1\nin\t2\nrain\t1\nriver\t1\nthe\t4\ntown\t1\n",
	},
	Word: "river",
}

func TestSample(t *testing.T) { example.Check(t) }

func TestSeparators(t *testing.T) {
	for _, combine := range []string{"true", "false"} {
		example.WantLines(t, "a\fb\ra\vb a\u00a0b a", "a\t2\na\vb\t1\na\u00a0b\t1\nb\t1\n", "wordcount.combine", combine)
	}
}

func TestCounter(t *testing.T) {
	result, err := example.Try(t, exampletest.Sample(t))
	if got := result.Counters["wordcount"]["WORDS_USED_ONCE"]; err != nil || got != 6 {
		t.Errorf("got %d words used once and the error %v, want 6", got, err)
	}
}
