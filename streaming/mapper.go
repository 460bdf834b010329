package streaming

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/gohadoop/gohadoop/internal/guard"
	"github.com/gohadoop/gohadoop/internal/padded"
	"github.com/gohadoop/gohadoop/internal/task"
)

// A Mapper reads a job's input, and emits keys of type K with values of type V.
type Mapper[K, V any] struct{ inputs []mapInput[K, V] }

// A mapInput is a format and a function, with their own types erased.
type mapInput[K, V any] struct {
	paths  []string // in place of the job's inputs, unless nil
	splits func(*Task) ([]Split, error)
	// readsLines says that the format can read a pipe.
	readsLines bool
	// run maps at most limit records of the context's split.
	run func(c *Context[K, V], limit int64) error
}

// Map returns a mapper that calls f for each record of the input. An error from
// f fails the job, with the record's file and position.
func Map[KI, VI, K, V any](input InputFormat[KI, VI], f func(c *Context[K, V], key KI, value VI) error) Mapper[K, V] {
	return MapTask(input, func(c *Context[K, V], records iter.Seq2[KI, VI]) (failure error) {
		// A range loop would write its state to the heap for every record.
		records(func(key KI, value VI) bool {
			err := f(c, key, value)
			if err != nil {
				failure = err
			}
			return err == nil
		})
		return failure
	})
}

// MapTask returns a mapper that calls f once for each split, even an empty one.
// What f does before its loop over the records is set-up, and what it does after
// is clean-up. There can be only one loop.
func MapTask[KI, VI, K, V any](input InputFormat[KI, VI], f func(c *Context[K, V], records iter.Seq2[KI, VI]) error) Mapper[K, V] {
	run := func(c *Context[K, V], limit int64) error {
		started := false
		return f(c, func(yield func(KI, VI) bool) {
			if started {
				c.runtime.Fail(errors.New("a split's records can be gone through only once"))
				return
			}
			started = true
			readSplit(c.Task, input, limit, yield)
		})
	}
	return Mapper[K, V]{[]mapInput[K, V]{{nil, input.Splits, readsLines(input), run}}}
}

// Read returns a mapper that emits each record of the input as it is.
func Read[K, V any](input InputFormat[K, V]) Mapper[K, V] {
	return MapTask(borrowing(input), func(c *Context[K, V], records iter.Seq2[K, V]) error {
		records(func(key K, value V) bool {
			c.Emit(key, value)
			return true
		})
		return nil
	})
}

// From returns a mapper that reads the given files, folders or globs, and not the
// job's inputs.
func (m Mapper[K, V]) From(paths ...string) Mapper[K, V] {
	inputs := slices.Clone(m.inputs)
	for i := range inputs {
		inputs[i].paths = append([]string{}, paths...)
	}
	return Mapper[K, V]{inputs}
}

// Union returns a mapper that emits what all the given ones do, in that order.
// With [Mapper.From], it gives each input a format and a function of its own.
func Union[K, V any](mappers ...Mapper[K, V]) Mapper[K, V] {
	var union Mapper[K, V]
	for _, m := range mappers {
		union.inputs = append(union.inputs, m.inputs...)
	}
	return union
}

func readSplit[K, V any](t *Task, input InputFormat[K, V], limit int64, yield func(K, V) bool) {
	runtime, count, more := t.runtime, padded.New(int64(0)), true
	err := input.Read(t, t.split, func(key K, value V) bool {
		if more && *count < limit && runtime.Proceed() {
			if *count++; yield(key, value) {
				return true
			}
		}
		more = false
		return false
	})
	runtime.Counters.Count(task.MapInputRecords, *count)
	if err != nil {
		runtime.Fail(t.locate(err))
	}
	if more {
		t.position = nil // No record is to blame for an error in clean-up.
	}
}

// run maps one split.
func (m Mapper[K, V]) run(c *Context[K, V], split task.Split, limit int64) error {
	c.split, c.position = Split{split.Path, split.Start, split.Length, split.Data}, nil
	err := guard.Call(func() error { return m.inputs[split.Mapper].run(c, limit) })
	if err != nil && c.runtime.Failure() == nil {
		err = c.locate(err)
	}
	return c.finish(err)
}

// runAll maps the task's splits.
func (m Mapper[K, V]) runAll(c *Context[K, V]) error {
	for _, split := range c.runtime.Spec.Splits {
		if err := m.run(c, split, noLimit); err != nil {
			return err
		}
	}
	return nil
}

const noLimit = 1<<63 - 1

func (m Mapper[K, V]) check() error {
	if len(m.inputs) == 0 {
		return errors.New("the plan has no mapper")
	}
	return nil
}

// locate says where in the input an error arose.
func (t *Task) locate(err error) error {
	if errors.As(err, new(locatedError)) {
		return err
	}
	if t.position != nil {
		return fmt.Errorf("%s: %w", t.position(), err)
	}
	return fmt.Errorf("%v: %w", t.split, err)
}
