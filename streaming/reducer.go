package streaming

import (
	"fmt"
	"iter"

	"github.com/gohadoop/gohadoop/internal/guard"
	"github.com/gohadoop/gohadoop/internal/padded"
	"github.com/gohadoop/gohadoop/internal/shuffle"
)

// A Reducer takes groups of keys K and values V, and emits keys KO and values VO.
type Reducer[K, V, KO, VO any] struct {
	task func(*Context[KO, VO], iter.Seq[*Group[K, V]]) error
}

// Reduce returns a reducer that calls f for each group, in order. An error from f
// fails the job, with the group's key.
func Reduce[K, V, KO, VO any](f func(c *Context[KO, VO], group *Group[K, V]) error) Reducer[K, V, KO, VO] {
	return ReduceTask(func(c *Context[KO, VO], groups iter.Seq[*Group[K, V]]) (failure error) {
		groups(func(group *Group[K, V]) bool {
			err := f(c, group)
			if err != nil {
				failure = err
			}
			return err == nil
		})
		return failure
	})
}

// ReduceTask returns a reducer that calls f once for each task, even one with no
// input. What f does before its loop over the groups is set-up, and what it does
// after is clean-up.
func ReduceTask[K, V, KO, VO any](f func(c *Context[KO, VO], groups iter.Seq[*Group[K, V]]) error) Reducer[K, V, KO, VO] {
	return Reducer[K, V, KO, VO]{f}
}

func identity[K, V any]() Reducer[K, V, K, V] {
	return Reduce(func(c *Context[K, V], group *Group[K, V]) error {
		if !c.outputMayKeep {
			group.borrowValues()
		}
		for group.next() {
			c.Emit(group.key, group.value)
		}
		return nil
	})
}

// folder returns the combiner that a fold stands for.
func folder[K, V any](fold func(a, b V) V) Reducer[K, V, K, V] {
	return Reduce(func(c *Context[K, V], group *Group[K, V]) error {
		group.next()
		result := group.value
		for group.next() {
			result = fold(result, group.value)
		}
		c.Emit(group.Key, result)
		return nil
	})
}

// run reduces sorted records, and returns how many groups and records it took.
func (r Reducer[K, V, KO, VO]) run(c *Context[KO, VO], in *shuffle.Merger, types *recordTypes[K, V], same func(a, b K) bool) (groups, records int64, err error) {
	g := padded.New(Group[K, V]{runtime: c.runtime, in: in, types: types, same: same})
	err = guard.Call(func() error { return r.task(c, g.all) })
	if err != nil && g.current {
		err = fmt.Errorf("key %s: %w", types.describe(g.Key), err)
	}
	return g.groups, g.records, c.finish(err)
}
