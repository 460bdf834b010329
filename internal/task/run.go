package task

import (
	"github.com/gohadoop/gohadoop/internal/shuffle"
)

// Run runs an attempt to its end, in a worker's memory. A reduce task takes its
// partition's runs, in input order. A map task returns the runs of each partition.
func Run(c *Context, worker *shuffle.Worker, input []shuffle.Run) ([][]shuffle.Run, error) {
	var output [][]shuffle.Run
	err := Watch(c, func() (err error) {
		if c.Spec.Kind == Reduce {
			return runReduce(c, worker, input)
		}
		output, err = runMap(c, worker)
		return err
	}, worker.Hold())
	if err != nil {
		return nil, err
	}
	return output, nil
}

func runMap(c *Context, worker *shuffle.Worker) ([][]shuffle.Run, error) {
	program := c.Job.Program
	shape := program.Shape()
	if shape.Reducers == 0 {
		return nil, program.Map(c, MapOutput{})
	}

	runs := make([][]shuffle.Run, shape.Reducers)
	spill := func(partition int, records shuffle.Source) error {
		if err := c.Advance(0); err != nil {
			return err
		}
		run, err := worker.Keep(records)
		runs[partition] = append(runs[partition], run)
		return err
	}
	var out MapOutput
	var combined *shuffle.Sorter
	arena := worker.Arena
	switch shape.Combining {
	case NoCombiner:
	case FoldFirst:
		arena, out.TableArena = shuffle.Cut(arena, len(arena)/4)
	case CombineSorted:
		// The combiner's output is partitioned and sorted afresh, so one that
		// changes keys cannot split a reduce group.
		var second []byte
		second, arena = shuffle.Cut(arena, len(arena)/4)
		combined = shuffle.NewSorter(second, shape.Reducers, shape.Order, spill)
		spill = func(_ int, records shuffle.Source) error {
			return program.Combine(c, shuffle.NewMerger(shape.Order, records), combined)
		}
	}
	out.Sorter = shuffle.NewSorter(arena, shape.Reducers, shape.Order, spill)
	if combined != nil && shape.External {
		out.Sorter.UseWholeArena()
	}

	if err := program.Map(c, out); err != nil {
		return nil, err
	}
	if err := c.Failure(); err != nil {
		return nil, err
	}
	if err := out.Sorter.Flush(); err != nil || combined == nil {
		return runs, err
	}
	return runs, combined.Flush()
}

func runReduce(c *Context, worker *shuffle.Worker, runs []shuffle.Run) error {
	c.Counters.Count(ReduceShuffleBytes, shuffle.TotalSize(runs))
	program := c.Job.Program
	merger, err := worker.Merge(runs, shuffle.MergeOptions{Order: program.Shape().Order, Cores: c.Cores, Advance: c.Advance})
	if err != nil {
		return err
	}
	defer merger.Close()
	return program.Reduce(c, merger)
}
