package measure

import (
	"context"
	"maps"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestCompareAlternatesAndTakesMedians(t *testing.T) {
	order := ""
	scripted := func(name string, runs int, samples ...Sample) Contender {
		return Contender{Name: name, Runs: runs, Run: func(context.Context) (Sample, error) {
			order += name
			return samples[strings.Count(order, name)-1], nil
		}}
	}
	got, err := Compare(t.Context(), 3,
		scripted("a", 0, Sample{90, 1, 7}, Sample{10, 3, 9}, Sample{20, 2, 8}),
		scripted("b", 2, Sample{Wall: 10}, Sample{Wall: 30}))
	want := []Result{{"a", Sample{20, 2, 9}}, {"b", Sample{Wall: 20}}}
	if err != nil || order != "ababa" || !slices.Equal(got, want) {
		t.Errorf("got %v, %v in order %s; want %v in order ababa", got, err, order, want)
	}
}

func TestProcess(t *testing.T) {
	got, err := Process(exec.Command(os.Args[0], "-test.run=^$"))
	if err != nil || got.Wall <= 0 || runtime.GOOS != "windows" && got.PeakRSS < 1<<20 {
		t.Errorf("got %+v, %v; want a time and at least 1 MiB", got, err)
	}
	_, err = Process(exec.Command(os.Args[0], "-unknown"))
	if err == nil || !strings.Contains(err.Error(), "not defined") {
		t.Errorf("got %v, want the child's standard error", err)
	}
}

func TestReported(t *testing.T) {
	got, err := Reported([]byte("warming up\ntime read 30\ntime write 5\ntime read 10\ntime read 11\n"))
	if want := map[string]Sample{"read": {Wall: 11}, "write": {Wall: 5}}; err != nil || !maps.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
	for _, bad := range []string{"", "time read 1.5\n", "time read\n"} {
		if _, err := Reported([]byte(bad)); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

func TestTableJudgesTargets(t *testing.T) {
	var out strings.Builder
	NewTable(&out).Add("sort",
		Target{Speedup: map[string]float64{"Hadoop": 5, "GNU": 2}, Wall: time.Second, PeakRSS: 64 << 20},
		Result{"gohadoop", Sample{500 * time.Millisecond, time.Second, 65 << 20}},
		Result{"Hadoop", Sample{Wall: 21 * time.Second}},
		Result{"GNU", Sample{Wall: 900 * time.Millisecond}})
	want := `| sort | gohadoop | 500 ms | 1.00 s | 65 MiB |  | at most 1.00 s: met; at most 64 MiB: **missed** |
|  | Hadoop | 21.0 s |  |  | 42.0x | 5x: met |
|  | GNU | 900 ms |  |  | 1.80x | 2x: **missed** |
`
	if !strings.HasSuffix(out.String(), want) {
		t.Errorf("got\n%s\nwant it to end with\n%s", &out, want)
	}
}
