package streaming

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/gohadoop/gohadoop/internal/task"
)

// TaskCounters is Hadoop's group for MAP_INPUT_RECORDS and the other counts of records.
const TaskCounters = task.TaskGroup

// Counters are a job's sums, by group and then by name.
type Counters map[string]map[string]int64

func newCounters(values map[task.CounterName]int64) Counters {
	counters := Counters{}
	for counter, value := range values {
		counters.addOne(counter.Group, counter.Name, value)
	}
	return counters
}

func (c Counters) add(other Counters) {
	for group, values := range other {
		for name, value := range values {
			c.addOne(group, name, value)
		}
	}
}

func (c Counters) addOne(group, name string, value int64) {
	if c[group] == nil {
		c[group] = map[string]int64{}
	}
	c[group][name] += value
}

var hadoopGroups = []struct{ name, title string }{
	{task.JobGroup, "Job Counters"},
	{task.TaskGroup, "Map-Reduce Framework"},
	{task.FileInputGroup, "File Input Format Counters"},
	{task.FileOutputGroup, "File Output Format Counters"},
}

// String returns a report with a name=value line for each counter, under a
// heading for each group. Hadoop's groups come first.
func (c Counters) String() string {
	var report strings.Builder
	rest := maps.Clone(c)
	write := func(group, title string) {
		if len(rest[group]) > 0 {
			fmt.Fprintln(&report, title)
		}
		for _, name := range slices.Sorted(maps.Keys(rest[group])) {
			fmt.Fprintf(&report, "\t%s=%d\n", name, rest[group][name])
		}
		delete(rest, group)
	}
	for _, group := range hadoopGroups {
		write(group.name, group.title)
	}
	for _, group := range slices.Sorted(maps.Keys(rest)) {
		write(group, group)
	}
	return report.String()
}

// A Counter is one task's share of a sum. Only tasks that succeed count.
type Counter struct {
	value   *atomic.Int64
	runtime *task.Context
}

// Add adds n to the counter. It is safe for concurrent use.
func (c Counter) Add(n int64) {
	c.value.Add(n)
	c.runtime.Proceed()
}
