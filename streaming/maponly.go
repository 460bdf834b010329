package streaming

import (
	"errors"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/shuffle"
	"github.com/gohadoop/gohadoop/internal/task"
)

// A MapOnlyPlan writes a mapper's output as it comes: a part file for each split,
// numbered in input order.
type MapOnlyPlan[K, V any] struct {
	// Output writes the records. The default is [TextOutput].
	Output OutputFormat[K, V]

	mapper      Mapper[K, V]
	asStreaming bool
}

// MapOnly returns a plan with no sort and no reducer.
func MapOnly[K, V any](mapper Mapper[K, V]) *MapOnlyPlan[K, V] {
	return &MapOnlyPlan[K, V]{mapper: mapper}
}

func (p *MapOnlyPlan[K, V]) compile(settings *conf.Reader) (_ program, err error) {
	compiled := &mapOnlyProgram[K, V]{*p}
	if compiled.Output, err = checkOutput(p.Output, settings); err != nil {
		return nil, err
	}
	return compiled, p.mapper.check()
}

type mapOnlyProgram[K, V any] struct{ MapOnlyPlan[K, V] }

func (p *mapOnlyProgram[K, V]) Shape() task.Shape { return task.Shape{External: p.asStreaming} }

func (p *mapOnlyProgram[K, V]) prepare(c *task.Context, inputs []string) ([]task.Spec, error) {
	if p.asStreaming {
		return streamingTasks(c, p.mapper, inputs)
	}
	return blockTasks(c, p.mapper, inputs)
}

func (p *mapOnlyProgram[K, V]) Map(c *task.Context, _ task.MapOutput) error {
	return writeOutput(newTask(c, p.asStreaming), p.Output, task.MapOutputRecords, p.mapper.runAll)
}

var errMapOnly = errors.New("a map-only job has no combiner and no reducer")

func (*mapOnlyProgram[K, V]) Combine(*task.Context, *shuffle.Merger, *shuffle.Sorter) error {
	return errMapOnly
}

func (*mapOnlyProgram[K, V]) Reduce(*task.Context, *shuffle.Merger) error { return errMapOnly }
