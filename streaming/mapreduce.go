package streaming

import (
	"errors"
	"fmt"

	"github.com/gohadoop/gohadoop/internal/padded"
	"github.com/gohadoop/gohadoop/internal/shuffle"
	"github.com/gohadoop/gohadoop/internal/task"
)

// A mapReduceProgram adapts a typed plan to the task runtime.
type mapReduceProgram[K, V, KO, VO any] struct {
	MapReducePlan[K, V, KO, VO]
	types *recordTypes[K, V]
	shape task.Shape
}

func (p *mapReduceProgram[K, V, KO, VO]) Shape() task.Shape { return p.shape }

func (p *mapReduceProgram[K, V, KO, VO]) prepare(c *task.Context, inputs []string) ([]task.Spec, error) {
	if p.TotalOrder && p.shape.Reducers > 1 {
		if err := chooseCutPoints(c, p.mapper, inputs, p.types, p.shape.Reducers); err != nil {
			return nil, err
		}
	}
	if p.asStreaming {
		return streamingTasks(c, p.mapper, inputs)
	}
	return balancedTasks(c, p.mapper, inputs)
}

func (p *mapReduceProgram[K, V, KO, VO]) Map(c *task.Context, out task.MapOutput) error {
	t := newTask(c, p.asStreaming)
	sorted, err := p.newCollector(t, out.Sorter)
	if err != nil {
		return err
	}
	if p.shape.Combining == task.FoldFirst {
		if folded := newFolder(sorted, out.TableArena, p.Fold); folded != nil {
			if err := t.closeOutputs(p.mapper.runAll(&Context[K, V]{t, folded.emit})); err != nil {
				return err
			}
			return folded.finish()
		}
	}
	err = p.mapper.runAll(&Context[K, V]{t, sorted.emit})
	c.Counters.Count(task.MapOutputRecords, sorted.records)
	return t.closeOutputs(err)
}

func (p *mapReduceProgram[K, V, KO, VO]) Combine(c *task.Context, in *shuffle.Merger, out *shuffle.Sorter) error {
	t := newTask(c, p.asStreaming)
	sorted, err := p.newCollector(t, out)
	if err != nil {
		return err
	}
	_, records, err := p.Combiner.run(&Context[K, V]{t, sorted.emit}, in, p.types, p.grouping(p.CombinerGroup))
	if len(t.namedOutputs) > 0 {
		return t.closeOutputs(errors.New("a combiner may run any number of times, and so cannot have a named output"))
	}
	if err != nil {
		return fmt.Errorf("combiner: %w", err)
	}
	c.Counters.Count(task.CombineInputRecords, records)
	c.Counters.Count(task.CombineOutputRecords, sorted.records)
	return nil
}

func (p *mapReduceProgram[K, V, KO, VO]) Reduce(c *task.Context, in *shuffle.Merger) error {
	c.Counters.Count(task.CombineInputRecords, 0)
	c.Counters.Count(task.CombineOutputRecords, 0)
	return writeOutput(newTask(c, p.asStreaming), p.Output, task.ReduceOutputRecords, func(out *Context[KO, VO]) error {
		groups, records, err := p.reducer.run(out, in, p.types, p.grouping(p.Group))
		c.Counters.Count(task.ReduceInputGroups, groups)
		c.Counters.Count(task.ReduceInputRecords, records)
		return err
	})
}

func (p *mapReduceProgram[K, V, KO, VO]) grouping(custom func(a, b K) bool) func(a, b K) bool {
	if custom != nil {
		return custom
	}
	return p.types.equalKeys()
}

func (p *mapReduceProgram[K, V, KO, VO]) newCollector(t *Task, sorter *shuffle.Sorter) (c *collector[K, V], err error) {
	reducers := p.shape.Reducers
	c = padded.New(collector[K, V]{task: t, types: p.types, sorter: sorter, reducers: reducers})
	switch {
	case reducers == 1:
	case p.newPartition != nil:
		partition := p.newPartition(reducers)
		c.partition = func(key *K) int { return partition(*key, c.value) }
	case p.Partition != nil:
		c.partition = func(key *K) int { return p.Partition(*key, reducers) }
	case p.TotalOrder:
		c.partition, err = rangePartitioner(t.settings, p.types, p.Group)
	default:
		keys := p.types.keys
		c.partition = func(key *K) int { return int(uint32(keys.Hash(key)&0x7fffffff) % uint32(reducers)) }
	}
	return c, err
}
