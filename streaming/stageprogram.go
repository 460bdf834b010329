package streaming

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"reflect"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/linecode"
	"github.com/gohadoop/gohadoop/internal/lines"
	"github.com/gohadoop/gohadoop/internal/shuffle"
	"github.com/gohadoop/gohadoop/internal/task"
)

// A stagedProgram is a typed program, whose steps can run as stages.
type stagedProgram interface {
	// stageShape fails, with the reason, if lines cannot carry the program.
	stageShape(settings *conf.Reader) (stageShape, error)
	runStage(t *Task, s stage) error
}

// A stageShape is what a host must be told about a program.
type stageShape struct {
	reducers int
	combines bool
	// wholeLines says that an output line may have no tab, so that Hadoop would add one.
	wholeLines bool
}

func newStageShape[K, V, KO, VO any](mapper Mapper[K, V], output OutputFormat[KO, VO], settings *conf.Reader) (stageShape, error) {
	_, writesText := output.(textOutput[KO, VO])
	switch {
	case len(mapper.inputs) > 1 || mapper.inputs[0].paths != nil:
		return stageShape{}, errors.New("its mappers have inputs of their own, but there is only standard input")
	case !mapper.inputs[0].readsLines:
		return stageShape{}, errors.New("its input format is not TextInput, KeyValueInput, FieldsInput or CSVInput")
	case settings.String("textinputformat.record.delimiter", "") != "":
		return stageShape{}, errors.New("its records are not lines (textinputformat.record.delimiter)")
	case !writesText:
		return stageShape{}, errors.New("its output format is not TextOutput")
	}
	return stageShape{wholeLines: isNull[KO]() || isNull[VO]() || settings.String(outputSeparatorSetting, "\t") != "\t"}, nil
}

// hostSettings returns those without which a host would change the result.
func (s stageShape) hostSettings() [][2]string {
	needed := [][2]string{{offsetsSetting, "false"}}
	if s.wholeLines && s.reducers == 0 {
		needed = append(needed, [2]string{"stream.map.output", "keyonlytext"})
	} else if s.wholeLines {
		needed = append(needed, [2]string{"stream.reduce.output", "keyonlytext"})
	}
	return needed
}

func (s stageShape) checkHost(settings *conf.Reader) error {
	for _, needed := range s.hostSettings() {
		if settings.Trimmed(needed[0], "") != needed[1] {
			return fmt.Errorf("under Hadoop Streaming the job needs -D %s=%s; -print-streaming prints a whole command line", needed[0], needed[1])
		}
	}
	return nil
}

func (p *mapOnlyProgram[K, V]) stageShape(settings *conf.Reader) (stageShape, error) {
	return newStageShape(p.mapper, p.Output, settings)
}

func (p *mapOnlyProgram[K, V]) runStage(t *Task, s stage) error {
	if s != mapStage {
		return errMapOnly
	}
	t.pipe.hasPart = true
	return writeOutput(t, p.Output, task.MapOutputRecords, p.mapper.runAll)
}

func (p *mapReduceProgram[K, V, KO, VO]) stageShape(settings *conf.Reader) (stageShape, error) {
	shape, err := newStageShape(p.mapper, p.Output, settings)
	// A combiner shares stream.reduce.output with the reducer, and may always be left out.
	shape.reducers, shape.combines = p.shape.Reducers, p.shape.Combining != task.NoCombiner && !shape.wholeLines
	switch {
	case p.Compare != nil:
		err = errors.New("its plan has a Compare function, but lines are sorted by their bytes")
	case !p.types.sortsAsBytes():
		err = fmt.Errorf("its keys, of type %v, have an order of their own, but lines are sorted by their bytes", reflect.TypeFor[K]())
	case p.TotalOrder && p.shape.Reducers > 1:
		err = errors.New("TotalOrder with several reducers needs a sample of the input first")
	}
	return shape, err
}

func (p *mapReduceProgram[K, V, KO, VO]) runStage(t *Task, s stage) error {
	if s == reduceStage {
		t.pipe.hasPart = true
		return writeOutput(t, p.Output, task.ReduceOutputRecords, func(out *Context[KO, VO]) error {
			_, _, err := p.reducer.run(out, p.readLines(t), p.types, p.grouping(p.Group))
			return err
		})
	}
	emit, err := p.lineEmitter(t)
	if err != nil {
		return err
	}
	if s == mapStage {
		return t.closeOutputs(p.mapper.runAll(&Context[K, V]{t, emit}))
	}
	_, _, err = p.stageCombiner().run(&Context[K, V]{t, emit}, p.readLines(t), p.types, p.grouping(p.CombinerGroup))
	return t.closeOutputs(err)
}

// stageCombiner fails on a changed key, since Hadoop neither sorts nor partitions
// a combiner's output.
func (p *mapReduceProgram[K, V, KO, VO]) stageCombiner() Reducer[K, V, K, V] {
	switch {
	case p.Fold != nil:
		return folder[K](p.Fold)
	case p.Combiner.task == nil:
		return identity[K, V]()
	}
	return ReduceTask(func(c *Context[K, V], groups iter.Seq[*Group[K, V]]) error {
		var current *Group[K, V]
		var emitted K
		checked := &Context[K, V]{c.Task, func(key K, value V) {
			emitted = key
			if current == nil || p.types.compareKeys(&emitted, &current.Key) < 0 || p.types.compareKeys(&emitted, &current.key) > 0 {
				c.runtime.Fail(fmt.Errorf("the combiner emits the key %s outside its group, and nothing would sort it: leave the combine stage out", p.types.describe(key)))
			}
			c.emit(key, value)
		}}
		return p.Combiner.task(checked, func(yield func(*Group[K, V]) bool) {
			groups(func(g *Group[K, V]) bool { current = g; return yield(g) })
		})
	})
}

// lineEmitter returns an emit function that writes map output to the pipe.
func (p *mapReduceProgram[K, V, KO, VO]) lineEmitter(t *Task) (func(K, V), error) {
	c, err := p.newCollector(t, nil)
	codec, out := linecode.New(p.types.keys, p.types.values), t.pipe.out
	return func(key K, value V) {
		c.key, c.value = key, value
		partition := 0
		if c.partition != nil {
			partition = c.partition(&c.key)
		}
		if uint(partition) >= uint(c.reducers) {
			t.runtime.Fail(c.outOfRange(partition))
		} else if _, err := out.Write(codec.Append(out.AvailableBuffer(), &c.key, &c.value, partition, c.reducers)); err != nil {
			t.runtime.Fail(err)
		}
	}, err
}

// readLines reads map output from the pipe, and checks that it is sorted.
func (p *mapReduceProgram[K, V, KO, VO]) readLines(t *Task) *shuffle.Merger {
	codec, reader := linecode.New(p.types.keys, p.types.values), lines.NewReader(t.pipe.in, nil, readBufferSize)
	var key, previous, value []byte
	var number int64
	return shuffle.NewMerger(shuffle.Order{}, shuffle.Pull(func() (_, _ []byte, err error) {
		line, ok := reader.Next()
		if !ok && reader.Err() == nil {
			return nil, nil, io.EOF
		} else if !ok {
			return nil, nil, reader.Err()
		}
		number, key, previous = number+1, previous, key
		if key, value, err = codec.Parse(key[:0], value[:0], line); err != nil {
			return nil, nil, fmt.Errorf("line %d of standard input is not this job's map output: %w", number, err)
		}
		if bytes.Compare(key, previous) < 0 {
			return nil, nil, fmt.Errorf("line %d of standard input is out of order: sort the map output with LC_ALL=C sort", number)
		}
		return key, value, nil
	}))
}
