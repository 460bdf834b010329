package streaming_test

import (
	"cmp"
	"iter"
	"path"
	"strconv"
	"strings"
	"testing"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/streaming"
	"github.com/gohadoop/gohadoop/streaming/streamingtest"
	"github.com/gohadoop/gohadoop/writable"
)

type reading struct {
	City string
	Temp int32 `writable:"desc"`
}

func readings() streaming.Mapper[reading, int64] {
	return streaming.Map(streaming.TextInput(), func(c *streaming.Context[reading, int64], offset int64, line string) error {
		city, text, _ := strings.Cut(line, " ")
		temp, err := strconv.Atoi(text)
		c.Emit(reading{city, int32(temp)}, offset)
		return err
	})
}

func firstTwo(c *streaming.Context[reading, int64], group *streaming.Group[reading, int64]) error {
	n := 0
	for key, offset := range group.Records() {
		c.Emit(key, offset)
		if n++; n == 2 {
			break
		}
	}
	return nil
}

func TestSecondarySort(t *testing.T) {
	sameCity := func(a, b reading) bool { return a.City == b.City }
	plan := streaming.MapReduce(readings(), streaming.Reduce(firstTwo))
	plan.Group, plan.CombinerGroup, plan.Combiner = sameCity, sameCity, streaming.Reduce(firstTwo)
	in := input{Lines: []string{"b 1", "a -3", "b 9", "b 5", "a 2", "b 5", "c 0"}}
	want := []string{"a\t2\t17", "a\t-3\t4", "b\t9\t9", "b\t5\t13", "c\t0\t25"}
	got := streamingtest.Run(t, jobOf(plan), in)
	checkLines(t, got, want...)
	for name, want := range map[string]int64{"COMBINE_INPUT_RECORDS": 7, "COMBINE_OUTPUT_RECORDS": 5, "REDUCE_INPUT_GROUPS": 3} {
		if got := got.Counters[streaming.TaskCounters][name]; got != want {
			t.Errorf("%s is %d, want %d", name, got, want)
		}
	}

	// A cut point inside a group must not divide it.
	plan.Combiner, plan.TotalOrder, plan.Reducers = streaming.Reducer[reading, int64, reading, int64]{}, true, 5
	checkLines(t, streamingtest.Run(t, jobOf(plan), in), want...)
}

func TestKeysThatCompareEqualAreOneGroup(t *testing.T) {
	plan := wordCount()
	plan.Compare = func(a, b string) int { return cmp.Compare(strings.ToLower(b), strings.ToLower(a)) }
	checkLines(t, streamingtest.Run(t, jobOf(plan), input{Lines: []string{"A b a B c a"}}), "c\t1", "b\t2", "A\t3")
}

// A version is a hand-written key.
type version struct{ text string }

func (v *version) Write(out *writable.DataOutput)    { out.WriteUTF(v.text) }
func (v *version) ReadFields(in *writable.DataInput) { v.text = in.ReadUTF() }
func (v version) String() string                     { return v.text }
func (v version) CompareTo(w version) int {
	return cmp.Or(len(v.text)-len(w.text), cmp.Compare(v.text, w.text))
}

func TestHandWrittenKey(t *testing.T) {
	plan := streaming.Sort(streaming.Map(streaming.TextInput(), func(c *streaming.Context[version, writable.Null], _ int64, line string) error {
		c.Emit(version{line}, writable.Null{})
		return nil
	}))
	plan.Reducers, plan.TotalOrder = 2, true
	checkLines(t, streamingtest.Run(t, jobOf(plan), input{Lines: []string{"10", "9", "100", "9"}}), "9", "9", "10", "100")
}

func TestCombinerThatChangesKeys(t *testing.T) {
	plan := wordCount()
	plan.Reducers = 3
	plan.Combiner = streaming.Reduce(func(c *streaming.Context[string, int], group *streaming.Group[string, int]) error {
		group.Key = strings.ToLower(group.Key)
		return sum(c, group)
	})
	checkLines(t, streamingtest.Run(t, jobOf(plan), input{Lines: []string{"A b a B A"}}), "b\t2", "a\t3")
}

func TestSetUpAndCleanUp(t *testing.T) {
	mapper := streaming.MapTask(streaming.TextInput(), func(c *streaming.Context[string, int], lines iter.Seq2[int64, string]) error {
		count := 0
		for range lines {
			count++
		}
		c.Emit(path.Base(c.InputFile()), count)
		return nil
	})
	plan := streaming.MapReduce(mapper, streaming.ReduceTask(func(c *streaming.Context[string, int], groups iter.Seq[*streaming.Group[string, int]]) error {
		c.Emit("begin", c.Number())
		for group := range groups {
			if err := sum(c, group); err != nil {
				return err
			}
		}
		c.Emit("end", c.Number())
		return nil
	}))
	plan.Reducers, plan.Partition = 2, func(string, int) int { return 1 }
	checkFiles(t, streamingtest.Run(t, jobOf(plan), input{Files: files{"empty": "", "two": "\n\n"}}).Files, files{
		"part-r-00000": "begin\t0\nend\t0\n",
		"part-r-00001": "begin\t1\nempty\t0\ntwo\t2\nend\t1\n",
	})
}

func TestMapOnlyPartsAreInInputOrder(t *testing.T) {
	in := input{Files: files{"a": "z\n", "b": "y x\nw\nv\n"}, Settings: settings{splitSize: "4", reducers: "0"}}
	want := files{"part-m-00000": "z\t1\n", "part-m-00001": "y\t1\nx\t1\nw\t1\n", "part-m-00002": "v\t1\n"}
	checkFiles(t, streamingtest.Run(t, jobOf(wordCount()), in).Files, want)
	checkFiles(t, streamingtest.Run(t, jobOf(streaming.MapOnly(streaming.Map(streaming.TextInput(), words))), in).Files, want)
}

func TestTotalOrderBalancesSortedInput(t *testing.T) {
	var lines []string
	for i := range 200000 {
		lines = append(lines, strconv.Itoa(1e8+i))
	}
	plan := streaming.Sort(streaming.Read(streaming.KeyValueInput()))
	plan.Reducers, plan.TotalOrder = 4, true
	for name, part := range streamingtest.Run(t, jobOf(plan), input{Lines: lines}).Files {
		if n := strings.Count(part, "\n"); n < 45000 || n > 55000 {
			t.Errorf("%s has %d lines", name, n)
		}
	}
}

func TestChain(t *testing.T) {
	byCount := streaming.Sort(streaming.Map(streaming.KeyValueInput(), func(c *streaming.Context[int, string], word, count string) error {
		n, err := strconv.Atoi(count)
		c.Emit(n, word)
		return err
	}))
	s := newSandbox(t, files{"in": "b a b\n"})
	counters, err := s.run(t.Context(), streaming.Chain("both", jobOf(wordCount()), jobOf(byCount)), nil, "out", "in")
	if err != nil || counters[streaming.TaskCounters]["MAP_INPUT_RECORDS"] != 3 {
		t.Errorf("%v, %v", counters, err)
	}
	want := files{"in": "b a b\n", "out/_SUCCESS": "", "out/part-r-00000": "1\ta\n2\tb\n"}
	checkFiles(t, s.tree("."), want)

	with := settings{"textinputformat.record.delimiter": " ", "mapreduce.output.textoutputformat.separator": ","}
	if _, err = s.run(t.Context(), streaming.Chain("both", jobOf(wordCount()), jobOf(byCount)), with, "commas", "in"); err != nil {
		t.Error(err)
	}
	want["commas/_SUCCESS"], want["commas/part-r-00000"] = "", "1,a\n2,b\n"

	_, err = s.run(t.Context(), streaming.Chain("both", jobOf(wordCount()), jobOf(byCount), jobOf(byCount)), nil, "failed", "in")
	checkError(t, err, "invalid syntax")
	checkFiles(t, s.tree("."), want)
}

func TestBadPlansAreRefusedBeforeAnyWork(t *testing.T) {
	changed := func(change func(*streaming.MapReducePlan[string, int, string, int])) streaming.Plan {
		plan := wordCount()
		change(plan)
		return plan
	}
	type plan = streaming.MapReducePlan[string, int, string, int]
	for want, c := range map[string]struct {
		plan streaming.Plan
		with settings
	}{
		"map output value: writable: cannot use chan int": {plan: streaming.Sort(emitsNothing[string, chan int]())},
		"[]int32 has no order":                            {plan: streaming.Sort(emitsNothing[[]int32, int]())},
		"output key: writable: cannot use *int":           {plan: streaming.MapOnly(emitsNothing[*int, int]())},
		"no mapper":                                       {plan: streaming.MapOnly(streaming.Union[int, int]())},
		"returned no plan":                                {},
		"also needs Partition":                            {changed(func(p *plan) { p.Group = strings.EqualFold }), settings{reducers: "2"}},
		"both a Fold and a Combiner":                      {plan: changed(func(p *plan) { p.Fold, p.Combiner = func(a, _ int) int { return a }, streaming.Reduce(sum) })},
		"must be from 0 to":                               {wordCount(), settings{reducers: "-1"}},
		"two":                                             {wordCount(), settings{reducers: "two"}},
		"at least 16m":                                    {wordCount(), settings{"gohadoop.memory": "256"}},
		"my.Partitioner":                                  {wordCount(), settings{"mapreduce.job.partitioner.class": "my.Partitioner"}},
		"rar":                                             {wordCount(), settings{"mapred.output.compress": "true", "mapred.output.compression.codec": "rar"}},
	} {
		result, err := streamingtest.Try(t, jobOf(c.plan), input{Lines: []string{"a"}, Settings: c.with})
		if checkError(t, err, want); len(result.Counters) > 0 {
			t.Errorf("%s: tasks were launched", want)
		}
	}
}

func emitsNothing[K, V any]() streaming.Mapper[K, V] {
	return streaming.Map(streaming.TextInput(), func(*streaming.Context[K, V], int64, string) error { return nil })
}

func TestRunLeavesItsSettingsAlone(t *testing.T) {
	newSandbox(t, files{"in": "a\n"})
	var last [2]float64
	options := streaming.Options{Inputs: []string{"in"}, Output: "out", Settings: conf.New()}
	options.Progress = func(maps, reduces float64) { last = [2]float64{maps, reduces} }
	if _, err := streaming.Run(t.Context(), jobOf(wordCount()), options); err != nil || last != [2]float64{1, 1} {
		t.Errorf("%v, with progress %v", err, last)
	}
	for key := range options.Settings.All() {
		t.Errorf("%s was set", key)
	}
}
