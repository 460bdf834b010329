package task

import (
	"sync"
	"sync/atomic"
)

// Hadoop's counter groups.
const (
	TaskGroup       = "org.apache.hadoop.mapreduce.TaskCounter"
	JobGroup        = "org.apache.hadoop.mapreduce.JobCounter"
	FileInputGroup  = "org.apache.hadoop.mapreduce.lib.input.FileInputFormatCounter"
	FileOutputGroup = "org.apache.hadoop.mapreduce.lib.output.FileOutputFormatCounter"
)

// Hadoop's counters.
const (
	MapInputRecords      = "MAP_INPUT_RECORDS"
	MapOutputRecords     = "MAP_OUTPUT_RECORDS"
	CombineInputRecords  = "COMBINE_INPUT_RECORDS"
	CombineOutputRecords = "COMBINE_OUTPUT_RECORDS"
	ReduceShuffleBytes   = "REDUCE_SHUFFLE_BYTES"
	ReduceInputGroups    = "REDUCE_INPUT_GROUPS"
	ReduceInputRecords   = "REDUCE_INPUT_RECORDS"
	ReduceOutputRecords  = "REDUCE_OUTPUT_RECORDS"

	LaunchedMaps    = "TOTAL_LAUNCHED_MAPS"
	LaunchedReduces = "TOTAL_LAUNCHED_REDUCES"
	FailedMaps      = "NUM_FAILED_MAPS"
	FailedReduces   = "NUM_FAILED_REDUCES"

	BytesRead    = "BYTES_READ"
	BytesWritten = "BYTES_WRITTEN"
)

// A CounterName identifies a counter.
type CounterName struct{ Group, Name string }

// Counters is a set of named sums. The zero value is empty, and it is safe for
// concurrent use.
type Counters struct {
	mu     sync.Mutex
	values map[CounterName]*atomic.Int64
}

// Counter returns a counter, which starts at zero.
func (c *Counters) Counter(group, name string) *atomic.Int64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	value := c.values[CounterName{group, name}]
	if value == nil {
		if c.values == nil {
			c.values = map[CounterName]*atomic.Int64{}
		}
		value = new(atomic.Int64)
		c.values[CounterName{group, name}] = value
	}
	return value
}

// Count adds to one of the counters of TaskGroup.
func (c *Counters) Count(name string, n int64) { c.Counter(TaskGroup, name).Add(n) }

// Values returns a copy of the counters.
func (c *Counters) Values() map[CounterName]int64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	values := make(map[CounterName]int64, len(c.values))
	for name, value := range c.values {
		values[name] = value.Load()
	}
	return values
}

// AddAll adds the result of Values.
func (c *Counters) AddAll(values map[CounterName]int64) {
	for name, value := range values {
		c.Counter(name.Group, name.Name).Add(value)
	}
}
