package main

import (
	"strings"
	"testing"

	"github.com/gohadoop/gohadoop/examples/internal/exampletest"
)

var example = exampletest.Example{
	Job: job,
	Want: exampletest.Files{
		"part-r-00000": "ann\t83.67\nbo\t60.00\nlin\t87.50\n",
	},
	Word: "lin",
	Malformed: map[string]string{
		"ann maths":      "score is missing",
		"ann maths 71.5": `score is "71.5": expected a whole number`,
	},
}

func TestSample(t *testing.T) { example.Check(t) }

func TestRounding(t *testing.T) {
	// One score, and zeros to make up the count.
	scores := func(score string, count int) string {
		return "a s " + score + "\n" + strings.Repeat("a s 0\n", count-1)
	}
	example.WantLines(t, scores("1", 8), "a\t0.13\n")
	example.WantLines(t, scores("-1", 8), "a\t-0.13\n")
	example.WantLines(t, scores("201", 200), "a\t1.01\n")
	example.WantLines(t, scores("-1", 201), "a\t0.00\n")
	example.WantLines(t, strings.Repeat("a s 9223372036854775807\n", 3), "a\t9223372036854775807.00\n")
}
