package streaming

import (
	"cmp"
	"fmt"
	"iter"
	"strings"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/aggregate"
	"github.com/gohadoop/gohadoop/internal/sidefiles"
	"github.com/gohadoop/gohadoop/internal/streamio"
	"github.com/gohadoop/gohadoop/internal/task"
)

// Commands is a plan made of executables, which read and write records as under
// Hadoop Streaming, and with its settings. No shell is used: a command is cut at
// spaces, and quotes group.
//
// The settings mapred.input.format.class, mapred.output.format.class,
// mapred.partitioner.class and mapreduce.job.output.key.comparator.class may name
// those of Hadoop's own classes that docs/streaming.md lists.
type Commands struct {
	// Mapper may be empty, to take the input's records as they are.
	Mapper string
	// Combiner may be empty.
	Combiner string
	// Reducer may be empty, to write the sorted map output as it is, or "aggregate".
	Reducer string
}

// A commandPlan has keys and values whose classes are known only at run time: see
// package streamio.
type commandPlan = MapReducePlan[string, string, string, string]

type commandReducer = Reducer[string, string, string, string]

// A commandProgram is a typed program, with the set-up that executables need.
type commandProgram struct {
	program
	commands Commands
	warnings []string
	// sniff is the input, if the plan depends on the classes in its files.
	sniff *commandInput
}

func (c Commands) compile(settings *conf.Reader) (program, error) {
	p := &commandProgram{commands: c}
	return p, p.build(settings)
}

func (p *commandProgram) build(settings *conf.Reader) error {
	plan := &commandPlan{asStreaming: true}
	mapper, classes, err := p.mapper(settings)
	if err != nil {
		return err
	}
	plan.mapper = mapper
	if settings.Int(reducersSetting, 1) != 0 {
		if classes, err = p.addReduce(plan, classes, settings); err != nil {
			return err
		}
	}
	if plan.Output, err = newCommandOutput(classes, settings); err != nil {
		return err
	}
	p.program, err = plan.compile(settings)
	return err
}

func (p *commandProgram) prepare(c *task.Context, inputs []string) ([]task.Spec, error) {
	for _, warning := range p.warnings {
		fmt.Fprintln(c.Job.Log, "warning:", warning)
	}
	settings := c.Job.Settings.Reader()
	if dir := sidefiles.Dir(settings); dir != "" {
		sidefiles.LinkWorkingDir(dir)
	}
	specs, err := p.program.prepare(c, inputs)
	if err != nil || p.sniff == nil || len(specs) == 0 {
		return specs, err
	}
	if err := p.sniff.noteClasses(newTask(c, true), Split{Path: specs[0].Splits[0].Path, Length: specs[0].Size()}); err != nil {
		return nil, err
	}
	return specs, p.build(settings)
}

// mapper also returns the classes of the map output.
func (p *commandProgram) mapper(settings *conf.Reader) (m Mapper[string, string], classes streamio.Classes, err error) {
	input, err := newCommandInput(settings)
	if err != nil {
		return m, classes, err
	}
	command, err := commandOrClass(p.commands.Mapper, "mapred.mapper.class", settings)
	if err != nil {
		return m, classes, err
	}
	if command == "" || hadoopClass(command) == "IdentityMapper" {
		if input.sniff != nil {
			p.sniff = input
		}
		return input.identity(), input.classes, nil
	}
	e, err := newExecutable("mapper", command, "map", settings)
	if err != nil {
		return m, classes, err
	}
	e.input.OmitKey = settings.Bool(offsetsSetting, input.keyIsNoise)
	return e.asMapper(input), e.output.Format.Classes(), nil
}

// addReduce completes a plan whose map output has the given classes, and returns
// those of the job's output.
func (p *commandProgram) addReduce(plan *commandPlan, mapped streamio.Classes, settings *conf.Reader) (streamio.Classes, error) {
	order, err := newCommandOrder(mapped.Key, settings)
	if err != nil {
		return mapped, err
	}
	p.warnings = order.warnings
	combiner, err := commandOrClass(p.commands.Combiner, "mapred.combiner.class", settings)
	if err != nil {
		return mapped, err
	}
	reducer, err := commandOrClass(p.commands.Reducer, "mapred.reducer.class", settings)
	if err != nil {
		return mapped, err
	}
	if strings.EqualFold(reducer, "aggregate") {
		combiner, reducer = aggregatePackage+"ValueAggregatorCombiner", aggregatePackage+"ValueAggregatorReducer"
	}

	var classes streamio.Classes
	if combiner != "" {
		if plan.Combiner, classes, err = newCommandReducer("combiner", combiner, mapped, order, settings); err != nil {
			return mapped, err
		}
		if classes != mapped {
			return mapped, fmt.Errorf("the combiner would write %v (stream.reduce.output), but the mapper writes %v", classes, mapped)
		}
	}
	plan.reducer, classes, err = newCommandReducer("reducer", cmp.Or(reducer, identityReducer), mapped, order, settings)
	order.applyTo(plan)
	return classes, err
}

const (
	identityReducer  = "org.apache.hadoop.mapred.lib.IdentityReducer"
	aggregatePackage = "org.apache.hadoop.mapred.lib.aggregate."
)

// newCommandReducer also returns the classes that the reducer writes.
func newCommandReducer(role, command string, in streamio.Classes, order *commandOrder, settings *conf.Reader) (commandReducer, streamio.Classes, error) {
	summarize := aggregate.Reduce
	switch hadoopClass(command) {
	case "IdentityReducer":
		return Reduce(func(c *Context[string, string], group *Group[string, string]) error {
			group.borrowValues()
			for group.next() {
				c.Emit(order.record(group))
			}
			return nil
		}), in, nil
	case "ValueAggregatorCombiner":
		summarize = aggregate.Combine
		fallthrough
	case "ValueAggregatorReducer":
		if in != streamio.Texts {
			return commandReducer{}, in, fmt.Errorf("aggregate needs text, but the mapper writes %v", in)
		}
		return aggregator(summarize, order), in, nil
	}
	// As in Hadoop, a combiner has the reducer's separators, key fields and -io.
	e, err := newExecutable(role, command, "reduce", settings)
	if err != nil {
		return commandReducer{}, in, err
	}
	return e.asReducer(in, order), e.output.Format.Classes(), nil
}

func aggregator(summarize func(string, iter.Seq[string], func(key, value string)) error, order *commandOrder) commandReducer {
	return ReduceTask(func(c *Context[string, string], groups iter.Seq[*Group[string, string]]) error {
		var group *Group[string, string]
		emit, values := c.Emit, func(yield func(string) bool) {
			for more := true; more; {
				_, value := order.record(group)
				more = yield(value) && group.next()
			}
		}
		for group = range groups {
			if !group.next() {
				continue
			}
			key, _ := order.record(group)
			if err := summarize(key, values, emit); err != nil {
				group.Key = key
				return err
			}
		}
		return nil
	})
}
