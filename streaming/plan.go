package streaming

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/task"
)

const (
	reducersSetting = "mapreduce.job.reduces"
	maxReducers     = 100000
)

// A MapReducePlan maps its input to keys K and values V, sorts and groups those,
// and reduces them to keys KO and values VO. All its fields are optional.
type MapReducePlan[K, V, KO, VO any] struct {
	// Fold is a combiner that joins two values of a key, the earlier one first.
	// It must be associative. It is the fastest kind: values without strings or
	// slices are folded in a hash table before anything is sorted, if the order
	// and grouping are the natural ones.
	Fold func(a, b V) V
	// Combiner reduces parts of a map task's sorted output before the shuffle.
	// It may see any share of a key's values, so the reducer must give the same
	// result with or without it.
	Combiner Reducer[K, V, K, V]
	// CombinerGroup is Group for the combiner.
	CombinerGroup func(a, b K) bool

	// Reducers is the number of reduce tasks and part files, unless the setting
	// mapreduce.job.reduces gives one. Zero means one.
	Reducers int
	// Partition picks a key's reducer, from 0 to reducers-1, if there are several.
	// It must not keep the key. The default is Hadoop's HashPartitioner.
	Partition func(key K, reducers int) int
	// TotalOrder gives each reducer a range of keys, so that the parts, joined in
	// order, are sorted. The ranges come from running the mapper on a sample of
	// the input first.
	TotalOrder bool

	// Compare replaces the natural order of keys. It must not keep or change its
	// arguments.
	Compare func(a, b K) int
	// Group reports whether two neighbours in sorted order go to the same call of
	// the reducer. By default those that compare equal do. With several reducers,
	// Partition or TotalOrder must keep such keys together. It must not keep its
	// arguments.
	Group func(a, b K) bool

	// Output writes the reducer's records. The default is [TextOutput].
	Output OutputFormat[KO, VO]

	mapper  Mapper[K, V]
	reducer Reducer[K, V, KO, VO]
	// asStreaming cuts, numbers and names tasks as Hadoop Streaming does.
	asStreaming bool
	// newPartition makes a partitioner that sees values too, for one goroutine.
	newPartition func(reducers int) func(K, V) int
}

// MapReduce returns a plan that sends a mapper's output to a reducer.
func MapReduce[K, V, KO, VO any](mapper Mapper[K, V], reducer Reducer[K, V, KO, VO]) *MapReducePlan[K, V, KO, VO] {
	return &MapReducePlan[K, V, KO, VO]{mapper: mapper, reducer: reducer}
}

// Sort returns a plan that writes all of a mapper's output, sorted by key.
func Sort[K, V any](mapper Mapper[K, V]) *MapReducePlan[K, V, K, V] {
	return MapReduce(mapper, identity[K, V]())
}

func (p *MapReducePlan[K, V, KO, VO]) compile(settings *conf.Reader) (program, error) {
	reducers := settings.Int(reducersSetting, max(p.Reducers, 1))
	if reducers == 0 {
		return p.withoutReducers(settings)
	}
	if err := p.check(reducers); err != nil {
		return nil, err
	}
	compiled := &mapReduceProgram[K, V, KO, VO]{MapReducePlan: *p}
	var err error
	if compiled.types, err = newRecordTypes[K, V](p.Compare); err != nil {
		return nil, err
	}
	if compiled.Output, err = checkOutput(p.Output, settings); err != nil {
		return nil, err
	}

	compiled.shape = task.Shape{Reducers: reducers, Order: compiled.types.order(), External: p.asStreaming}
	switch {
	case p.Fold != nil && p.CombinerGroup == nil && compiled.types.sortsAsBytes() && madeOf(reflect.TypeFor[V]()):
		compiled.shape.Combining = task.FoldFirst
	case p.Fold != nil:
		compiled.shape.Combining, compiled.Combiner = task.CombineSorted, folder[K](p.Fold)
	case p.Combiner.task != nil:
		compiled.shape.Combining = task.CombineSorted
	}
	return compiled, nil
}

func (p *MapReducePlan[K, V, KO, VO]) check(reducers int) error {
	switch {
	case reducers < 0 || reducers > maxReducers:
		return fmt.Errorf("%s is %d, but must be from 0 to %d", reducersSetting, reducers, maxReducers)
	case p.reducer.task == nil:
		return errors.New("the plan has no reducer")
	case p.Fold != nil && p.Combiner.task != nil:
		return errors.New("the plan has both a Fold and a Combiner")
	case p.Partition != nil && p.TotalOrder:
		return errors.New("the plan has both a Partition and TotalOrder")
	case p.Group != nil && reducers > 1 && p.Partition == nil && !p.TotalOrder:
		return errors.New("hashing whole keys would scatter a group over the reducers: a plan with Group also needs Partition or TotalOrder")
	}
	return p.mapper.check()
}

// withoutReducers writes the map output as it is, as Hadoop does when told to.
func (p *MapReducePlan[K, V, KO, VO]) withoutReducers(settings *conf.Reader) (program, error) {
	plan := &MapOnlyPlan[K, V]{mapper: p.mapper, asStreaming: p.asStreaming}
	if p.Output != nil {
		var ok bool
		if plan.Output, ok = p.Output.(OutputFormat[K, V]); !ok {
			return nil, fmt.Errorf("%s is 0, but the job's output format cannot write the mapper's types", reducersSetting)
		}
	}
	return plan.compile(settings)
}
