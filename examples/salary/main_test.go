package main

import (
	"testing"

	"github.com/gohadoop/gohadoop/examples/internal/exampletest"
)

var example = exampletest.Example{
	Job:        job,
	TotalOrder: true,
	Want: exampletest.Files{
		"part-r-00000": "9\t1250\n10\t8300\n100\t3850\n",
	},
	Word: "MOREAU",
	Malformed: map[string]string{
		"1,A,B,,1981/9/28,100,":        "department is missing",
		"1,A,B,,1981/9/28,,,10":        "salary is missing",
		"1,A,B,,1981/9/31,100,,10":     `hired is "1981/9/31": the day is out of range`,
		`1,A,B,,1981/9/28,"1,250",,10`: `salary is "1,250": expected a whole number`,
		"1,A, JR,B,,1981/9/28,100,,10": "9 fields are too many",
		`1,"A,B,,1981/9/28,100,,10`:    "a quoted value must end on its own line",
	},
}

func TestSample(t *testing.T) { example.Check(t) }

func TestSumsDoNotWrap(t *testing.T) {
	example.WantLines(t, "1,A,B,,2000/1/1,9223372036854775807,,1\n2,A,B,,2000/1/1,1,,1\n", "1\t9223372036854775808\n")
}

func TestExportRefusesWhatJavaCannotRead(t *testing.T) {
	_, err := example.Try(t, exampletest.Files{"gbk.csv": "1,\xb1\xb1,B,,2000/1/1,1,,1\n"}, "salary.employees", "true")
	exampletest.WantError(t, err, "gbk.csv, line 1", "UTF-8")
}
