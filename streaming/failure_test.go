package streaming_test

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"iter"
	"maps"
	"os"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/gohadoop/gohadoop/streaming"
	"github.com/gohadoop/gohadoop/streaming/streamingtest"
)

type (
	countContext = streaming.Context[string, int]
	countGroup   = streaming.Group[string, int]
)

// mapping counts words, but calls f on the line "bad".
func mapping(f func(*countContext) error) *streaming.MapReducePlan[string, int, string, int] {
	return streaming.MapReduce(streaming.Map(streaming.TextInput(), func(c *countContext, offset int64, line string) error {
		if line == "bad" {
			if err := f(c); err != nil {
				return err
			}
		}
		return words(c, offset, line)
	}), streaming.Reduce(sum))
}

// reducing counts words, but calls f on the word "bad".
func reducing(f func(*countContext, *countGroup) error) streaming.Plan {
	return streaming.MapReduce(streaming.Map(streaming.TextInput(), words), streaming.Reduce(func(c *countContext, group *countGroup) error {
		if group.Key == "bad" {
			return f(c, group)
		}
		return sum(c, group)
	}))
}

func TestFailuresNameTheCauseAndLeaveNothing(t *testing.T) {
	content := files{"in": "a\r\nfine\r\nbad\r\nz\r\n"}
	errBad := errors.New("not wanted")
	outOfRange, badOrder := wordCount(), wordCount()
	outOfRange.Reducers, outOfRange.Partition = 3, func(key string, _ int) int { return len(key) % 4 }
	badOrder.Compare = func(string, string) int { panic("no order") }
	twice := streaming.MapOnly(streaming.MapTask(streaming.TextInput(), func(_ *countContext, lines iter.Seq2[int64, string]) error {
		_, _ = maps.Collect(lines), maps.Collect(lines)
		return nil
	}))
	hang := make(chan struct{})
	hangsInSample := mapping(func(*countContext) error { <-hang; return nil })
	hangsInSample.Reducers, hangsInSample.TotalOrder = 2, true
	defer close(hang)

	for name, c := range map[string]struct {
		plan streaming.Plan
		want []string
	}{
		"map error":    {mapping(func(*countContext) error { return errBad }), []string{"/in, line 3 (byte 9): not wanted"}},
		"map panic":    {mapping(func(*countContext) error { panic("boom") }), []string{"line 3", "panic: boom", "failure_test.go"}},
		"goexit":       {mapping(func(*countContext) error { runtime.Goexit(); return nil }), []string{"ended its goroutine"}},
		"bad setting":  {mapping(func(c *countContext) error { c.Settings().Int("n", 0); return nil }), []string{"many"}},
		"partition":    {outOfRange, []string{`key "bad": partition 3 is out of range for 3 reducers`}},
		"comparator":   {badOrder, []string{"panic: no order"}},
		"reduce error": {reducing(func(*countContext, *countGroup) error { return errBad }), []string{`reduce task 0 failed: key "bad": not wanted`}},
		"second loop":  {reducing(func(c *countContext, g *countGroup) error { return errors.Join(sum(c, g), sum(c, g)) }), []string{"only once"}},
		"escape": {reducing(func(c *countContext, _ *countGroup) error {
			_, err := c.Create("../../../x")
			return err
		}), []string{"outside the output folder"}},
		"two map loops":  {twice, []string{"only once"}},
		"hang in sample": {hangsInSample, []string{"timed out"}},
		"hang":           {mapping(func(*countContext) error { <-hang; return nil }), []string{"timed out", "mapreduce.task.timeout"}},
	} {
		t.Run(name, func(t *testing.T) {
			s, with := newSandbox(t, content), settings{splitSize: "9", "n": "many"}
			if strings.HasPrefix(name, "hang") {
				with["mapreduce.task.timeout"] = "200"
			}
			_, err := s.run(t.Context(), jobOf(c.plan), with, "new/parent/out", "in")
			checkError(t, err, c.want...)
			if strings.HasSuffix(name, "error") && !errors.Is(err, errBad) {
				t.Errorf("the user's error is not in %v", err)
			}
			checkFiles(t, s.tree("."), content)
		})
	}
}

func TestCancelStopsEndlessOutput(t *testing.T) {
	content := files{"in": "bad\n"}
	s := newSandbox(t, content)
	ctx, cancel := context.WithCancel(t.Context())
	_, err := s.run(ctx, jobOf(reducing(func(c *countContext, _ *countGroup) error {
		for i := 0; c.Context().Err() == nil; i++ {
			if c.Emit("again", i); i == 100000 {
				cancel()
			}
		}
		return nil
	})), nil, "out", "in")
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	checkFiles(t, s.tree("."), content)
}

func TestExistingOutputIsNeverTouched(t *testing.T) {
	content := files{"in": "bad\n", "out/precious": "1"}
	s := newSandbox(t, content)
	for _, output := range []string{"out", "in", "."} {
		if _, err := s.run(t.Context(), jobOf(mapping(func(*countContext) error { panic("ran") })), nil, output, "in"); !errors.Is(err, fs.ErrExist) {
			t.Errorf("%s: %v", output, err)
		}
	}
	_, err := s.run(t.Context(), jobOf(wordCount()), nil, "in/out", "in")
	checkError(t, err, "is not a directory")

	_, err = s.run(t.Context(), jobOf(mapping(func(*countContext) error { return os.Mkdir("late", 0o777) })), nil, "late", "in")
	checkError(t, err, "appeared while the job ran")
	content["late/"] = ""
	checkFiles(t, s.tree("."), content)
}

func TestSpillFailureIsReported(t *testing.T) {
	content := files{"in": strings.Repeat("a b c\n", 1000)}
	s := newSandbox(t, content)
	_, err := s.run(t.Context(), jobOf(wordCount()), settings{"gohadoop.memory": "16m", "gohadoop.tmp.dir": "missing"}, "out", "in")
	checkError(t, err, "spill map output to disk", "missing")
	checkFiles(t, s.tree("."), content)
}

func TestRetryKeepsOnlyTheGoodAttempt(t *testing.T) {
	var calls atomic.Int32
	flaky := func(c *countContext) error {
		c.Counter("test", "attempts").Add(1)
		c.Emit("side effect", 1)
		file, err := c.Create("note-" + c.PartName())
		if err == nil {
			_, err = io.WriteString(file, "x")
		}
		if calls.Add(1)%3 != 0 {
			return errors.New("not yet")
		}
		return err
	}
	in := input{Lines: []string{"a", "bad"}, Settings: settings{"mapreduce.map.maxattempts": "3", "mapreduce.reduce.maxattempts": "3"}}
	got := streamingtest.Run(t, jobOf(mapping(flaky)), in)
	checkFiles(t, got.Files, files{"note-part-m-00000": "x", "part-r-00000": "a\t1\nbad\t1\nside effect\t1\n"})
	if got.Counters["test"]["attempts"] != 1 || got.Counters["org.apache.hadoop.mapreduce.JobCounter"]["NUM_FAILED_MAPS"] != 2 {
		t.Errorf("counters: %v", got.Counters)
	}
	got = streamingtest.Run(t, jobOf(reducing(func(c *countContext, _ *countGroup) error { return flaky(c) })), in)
	checkFiles(t, got.Files, files{"note-part-r-00000": "x", "part-r-00000": "a\t1\nside effect\t1\n"})

	in.Settings["mapreduce.map.maxattempts"] = "2"
	_, err := streamingtest.Try(t, jobOf(mapping(flaky)), in)
	checkError(t, err, "failed 2 times", "not yet")
}
