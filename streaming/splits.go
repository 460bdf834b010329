package streaming

import (
	"cmp"
	"math"
	"slices"

	"github.com/gohadoop/gohadoop/internal/storage"
	"github.com/gohadoop/gohadoop/internal/task"
)

const (
	minSplitSetting = "mapreduce.input.fileinputformat.split.minsize"
	maxSplitSetting = "mapreduce.input.fileinputformat.split.maxsize"

	// tasksPerCore evens out tasks that take unequal times.
	tasksPerCore = 2
	// minTaskSize is the least input that is worth a task of its own.
	minTaskSize = 256 << 10
	// fileCost is the time it takes to open a file, in bytes read.
	fileCost = 4 << 10
)

// listSplits asks each of a mapper's formats for splits of about the given size.
func listSplits[K, V any](c *task.Context, mapper Mapper[K, V], inputs []string, size splitSizer) ([]task.Split, error) {
	var all []task.Split
	for i, input := range mapper.inputs {
		t := newTask(c, false)
		t.planning = &splitRequest{inputs: inputs, size: size}
		if input.paths != nil {
			t.planning.inputs = input.paths
		}
		splits, err := input.splits(t)
		if err := t.finish(err); err != nil {
			return nil, err
		}
		for _, s := range splits {
			all = append(all, task.Split{
				Mapper: i, Path: s.Path, Start: s.Start, Length: s.Length, Data: s.Data,
				Alone: t.planning.taskForEach || s.Path == "", Memory: t.planning.memory,
			})
		}
	}
	return all, nil
}

// splitBounds returns a function that brings a size within Hadoop's two settings.
func splitBounds(c *task.Context) (func(int64) int64, error) {
	settings := c.Job.Settings.Reader()
	low, high := settings.Bytes(minSplitSetting, 1), settings.Bytes(maxSplitSetting, math.MaxInt64)
	return func(size int64) int64 { return max(low, min(size, high)) }, settings.Err()
}

// balancedTasks shares the input evenly among the cores. A task may have several
// neighbouring splits, so that small files are sorted and combined together.
func balancedTasks[K, V any](c *task.Context, mapper Mapper[K, V], inputs []string) ([]task.Spec, error) {
	bound, err := splitBounds(c)
	if err != nil {
		return nil, err
	}
	share := func(total int64) int64 { return bound(max(total/int64(tasksPerCore*c.Cores)+1, minTaskSize)) }
	splits, err := listSplits(c, mapper, inputs, func(total int64, file storage.Info) int64 {
		if file.Path.IsLocal() {
			return share(total)
		}
		// A whole number of splits to a block, so that each needs one DataNode.
		size := file.BlockSize
		for size > share(total) && size%2 == 0 {
			size /= 2
		}
		return bound(size)
	})
	var total int64
	for _, split := range splits {
		total += split.Length + fileCost
	}
	var specs []task.Spec
	var room int64
	for _, split := range splits {
		cost := split.Length + fileCost
		if split.Alone || room < cost/2 {
			specs, room = append(specs, task.Spec{Kind: task.Map, Number: len(specs)}), share(total)
		}
		last := &specs[len(specs)-1]
		last.Splits, room = append(last.Splits, split), room-cost
		if split.Alone {
			room = 0
		}
	}
	return specs, err
}

// blockTasks makes a task of each block. Each task of a map-only job is a part
// file, so their number must not depend on the machine.
func blockTasks[K, V any](c *task.Context, mapper Mapper[K, V], inputs []string) ([]task.Spec, error) {
	bound, err := splitBounds(c)
	if err != nil {
		return nil, err
	}
	splits, err := listSplits(c, mapper, inputs, func(_ int64, file storage.Info) int64 { return bound(file.BlockSize) })
	return taskForEach(splits), err
}

// streamingTasks cuts and numbers splits exactly as Hadoop's old API does, since
// an executable can tell where its input starts and ends.
func streamingTasks[K, V any](c *task.Context, mapper Mapper[K, V], inputs []string) ([]task.Spec, error) {
	settings := c.Job.Settings.Reader()
	maps, low := int64(max(settings.Int("mapreduce.job.maps", 2), 1)), settings.Bytes(minSplitSetting, 1)
	if settings.Err() != nil {
		return nil, settings.Err()
	}
	splits, err := listSplits(c, mapper, inputs, func(total int64, file storage.Info) int64 {
		return max(low, min(total/maps, file.BlockSize))
	})
	specs := taskForEach(splits)
	largestFirst := slices.Clone(specs)
	slices.SortStableFunc(largestFirst, func(a, b task.Spec) int { return cmp.Compare(b.Size(), a.Size()) })
	for number, spec := range largestFirst {
		specs[spec.Number].Number = number
	}
	return specs, err
}

func taskForEach(splits []task.Split) []task.Spec {
	specs := make([]task.Spec, len(splits))
	for i := range splits {
		specs[i] = task.Spec{Kind: task.Map, Number: i, Splits: splits[i : i+1]}
	}
	return specs
}
