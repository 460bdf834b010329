package main

import (
	"testing"

	"github.com/gohadoop/gohadoop/examples/internal/exampletest"
)

var example = exampletest.Example{
	Job: job,
	Want: exampletest.Files{
		"part-r-00000": "" +
			"1949-09-30\t21\n" +
			"1949-10-01\t38\n" +
			"1949-10-02\t33\n" +
			"1950-01-05\t-3\n" +
			"1950-01-20\t-12\n" +
			"1951-07-01\t41\n" +
			"1951-07-02\t41\n" +
			"1952-02-29\t9\n",
	},
	Malformed: map[string]string{
		"1949-02-29 12:00:00 5c":     `date is "1949-02-29": the day is out of range`,
		"1949-13-01 12:00:00 5c":     "the month is out of range",
		"01/10/1949 12:00:00 5c":     "expected the form 2006-01-02",
		"1949-10-01 25:00:00 5c":     "the hour is out of range",
		"1949-10-01 12:00:00 5":      `temperature is "5": expected whole degrees, such as 34c`,
		"1949-10-01 12:00:00 65536c": "expected whole degrees",
		"1949-10-01 12:00:00":        "temperature is missing",
	},
}

func TestSample(t *testing.T) { example.Check(t) }

func TestEachYearHasOnePart(t *testing.T) {
	result, err := example.Try(t, exampletest.Sample(t), "mapreduce.job.reduces", "3")
	if err != nil || result.Files["part-r-00000"] != "1950-01-05\t-3\n1950-01-20\t-12\n" {
		t.Errorf("got %q and the error %v", result.Files, err)
	}
}
