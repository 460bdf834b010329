package streaming_test

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/streaming"
	"github.com/gohadoop/gohadoop/streaming/streamingtest"
)

// A digest depends on the order of the values in it, and is associative.
type digest struct{ Hash, Scale int64 }

func (d digest) then(next digest) digest {
	return digest{d.Hash*next.Scale + next.Hash, d.Scale * next.Scale}
}

func digestWords(c *streaming.Context[string, digest], offset int64, line string) error {
	for word := range strings.FieldsSeq(line) {
		c.Emit(word, digest{offset, 31})
	}
	return nil
}

func digestAll(c *streaming.Context[string, digest], group *streaming.Group[string, digest]) error {
	total := digest{Scale: 1}
	for d := range group.Values() {
		total = total.then(d)
	}
	c.Emit(group.Key, total)
	return nil
}

// digestJob takes each path through the engine, by the setting test.variant.
var digestJob = streaming.Job{Name: "digest", Build: func(s *conf.Reader) (streaming.Plan, error) {
	plan := streaming.MapReduce(streaming.Map(streaming.TextInput(), digestWords), streaming.Reduce(digestAll))
	plan.Reducers, plan.TotalOrder = 3, true
	variant := s.String("test.variant", "")
	if strings.Contains(variant, "fold") {
		plan.Fold = digest.then
	}
	if strings.Contains(variant, "combiner") {
		plan.Combiner = streaming.Reduce(digestAll)
	}
	if strings.Contains(variant, "compare") {
		plan.Compare = cmp.Compare[string]
	}
	return plan, nil
}}

var processJob = streaming.Job{Name: "process", Build: func(s *conf.Reader) (streaming.Plan, error) {
	crash := s.Bool("test.crash", false)
	return streaming.Sort(streaming.Map(streaming.TextInput(), func(c *streaming.Context[int, string], _ int64, _ string) error {
		if crash {
			fmt.Fprintln(os.Stderr, "last words")
			os.Exit(3)
		}
		c.Counter("test", "records").Add(1)
		c.Emit(os.Getpid(), c.Settings().String("test.parameter", ""))
		return nil
	})), nil
}}

func TestResultDependsOnlyOnTheInput(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	texts, totals := files{}, map[string]digest{}
	for i, size := range []int{900_000, 0, 3, 300_000} {
		var text strings.Builder
		for text.Len() < size {
			offset := int64(text.Len())
			for range r.IntN(12) {
				word := strings.Repeat("long-prefix-", r.IntN(10)/9*2) + strconv.FormatInt(r.Int64N(1<<r.IntN(20)), 36)
				totals[word] = cmp.Or(totals[word], digest{Scale: 1}).then(digest{offset, 31})
				text.WriteString(word + " ")
			}
			text.WriteString([]string{"\n", "\r\n"}[r.IntN(2)])
		}
		texts[fmt.Sprint("file", i)] = text.String()
	}
	var want []string
	for _, word := range slices.Sorted(maps.Keys(totals)) {
		want = append(want, fmt.Sprintf("%s\t%d\t%d", word, totals[word].Hash, totals[word].Scale))
	}

	var first files
	for round := range 15 {
		with := settings{
			"test.variant":        []string{"", "fold", "combiner", "compare", "compare fold"}[round%5],
			"gohadoop.memory":     []string{"16m", "24m", "1g"}[round%3],
			"gohadoop.cores":      strconv.Itoa(1 + r.IntN(8)),
			splitSize:             strconv.Itoa(2000 << r.IntN(12)),
			"gohadoop.local.fork": "false",
		}
		if round%7 == 6 {
			with["gohadoop.local.fork"], with[splitSize] = "true", "500000"
		}
		got := streamingtest.Run(t, digestJob, input{Files: texts, Settings: with})
		if first == nil {
			first = got.Files
		}
		if !slices.Equal(got.Lines, want) || !maps.Equal(got.Files, first) {
			t.Fatalf("the result differs under %v", with)
		}
	}
	for name, part := range first {
		if lines := strings.Count(part, "\n"); len(first) != 3 || lines == 0 {
			t.Errorf("%s, one of %d parts, has %d lines", name, len(first), lines)
		}
	}
}

func TestTasksInFreshProcesses(t *testing.T) {
	with := settings{"gohadoop.local.fork": "true", "test.parameter": "\xff as given", splitSize: "2"}
	got := streamingtest.Run(t, processJob, input{Files: files{"a": "1\n", "b": "2\n"}, Settings: with})
	processes := map[string]bool{strconv.Itoa(os.Getpid()): true}
	for _, line := range got.Lines {
		pid, parameter, _ := strings.Cut(line, "\t")
		if processes[pid] = true; parameter != with["test.parameter"] {
			t.Errorf("the task saw the parameter %q", parameter)
		}
	}
	if len(processes) != 3 || got.Counters["test"]["records"] != 2 {
		t.Errorf("processes %v, counters %v", processes, got.Counters)
	}

	with["test.crash"] = "true"
	_, err := streamingtest.Try(t, processJob, input{Lines: []string{"1"}, Settings: with})
	checkError(t, err, "exit status 3", "last words")
	_, err = streamingtest.Try(t, jobOf(wordCount()), input{Lines: []string{"1"}, Settings: with})
	checkError(t, err, "streaming.Init")
}

func TestRecordLargerThanTheBudget(t *testing.T) {
	huge := strings.Repeat("x", 17<<20)
	for _, fold := range []func(a, b int) int{nil, func(a, b int) int { return a + b }} {
		plan := wordCount()
		plan.Fold = fold
		got := streamingtest.Run(t, jobOf(plan), input{Lines: []string{"y a", huge + " y", "a"}, Settings: settings{"gohadoop.memory": "16m"}})
		if !slices.Equal(got.Lines, []string{"a\t2", huge + "\t1", "y\t2"}) {
			t.Errorf("got %.20q", got.Lines)
		}
	}
}

func TestKeptKeysAndValuesStayValid(t *testing.T) {
	var lines []string
	for i := range 30000 {
		lines = append(lines, fmt.Sprintf("%08d\t%0100d", i, i))
	}
	type pair struct{ key, value []byte }
	emitAll := func(c *streaming.Context[[]byte, []byte], kept []pair) error {
		for _, p := range kept {
			c.Emit(p.key, p.value)
		}
		return nil
	}
	mapper := streaming.MapTask(streaming.KeyValueInput(), func(c *streaming.Context[[]byte, []byte], records iter.Seq2[string, string]) error {
		kept := maps.Collect(records)
		for key, value := range kept {
			c.Emit([]byte(key), []byte(value))
		}
		return nil
	})
	keeper := streaming.ReduceTask(func(c *streaming.Context[[]byte, []byte], groups iter.Seq[*streaming.Group[[]byte, []byte]]) error {
		var kept []pair
		for group := range groups {
			for key, value := range group.Records() {
				kept = append(kept, pair{key, value})
			}
		}
		return emitAll(c, kept)
	})
	plan := streaming.MapReduce(mapper, keeper)
	plan.Combiner = keeper
	got := streamingtest.Run(t, jobOf(plan), input{Lines: lines, Settings: settings{"gohadoop.memory": "16m"}})
	for i, line := range lines {
		key, value, _ := strings.Cut(line, "\t")
		if i >= len(got.Lines) || got.Lines[i] != fmt.Sprintf("% x\t% x", key, value) {
			t.Fatalf("record %d of %d is wrong", i, len(got.Lines))
		}
	}
}

func TestRecordsCostNoAllocation(t *testing.T) {
	const records = 100000
	var text strings.Builder
	for i := range records {
		fmt.Fprintln(&text, i/2)
	}
	for _, fold := range []func(a, b int) int{nil, func(a, b int) int { return a + b }} {
		plan, s, round := wordCount(), newSandbox(t, files{"in": text.String()}), 0
		plan.Fold, plan.Reducers = fold, 2
		allocations := testing.AllocsPerRun(1, func() {
			round++
			if _, err := s.run(t.Context(), jobOf(plan), nil, fmt.Sprint("out", round), "in"); err != nil {
				t.Fatal(err)
			}
		})
		if allocations > records/20 {
			t.Errorf("%v allocations for %d records", allocations, records)
		}
	}
}
