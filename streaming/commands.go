package streaming

import (
	"errors"
	"iter"

	"github.com/gohadoop/gohadoop/conf"
)

// Commands is a plan made of executables, which read and write lines as under
// Hadoop Streaming, and with its settings. No shell is used: a command is cut at
// spaces, and quotes group.
type Commands struct {
	Mapper string
	// Combiner may be empty.
	Combiner string
	// Reducer may be empty, to write the sorted map output as it is.
	Reducer string
}

func (c Commands) compile(settings *conf.Reader) (program, error) {
	if c.Mapper == "" {
		return nil, errors.New("the job has no mapper")
	}
	mapper, err := newExecutable("mapper", c.Mapper, "map", settings)
	if err != nil {
		return nil, err
	}
	withOffsets := !settings.Bool("stream.map.input.ignoreKey", true)
	plan := Sort(mapper.asMapper(textInput{anyEncoding: true}, withOffsets))
	plan.asStreaming = true
	if settings.Int(reducersSetting, 1) == 0 {
		return plan.compile(settings)
	}
	if c.Combiner != "" {
		// As in Hadoop, a combiner has the reducer's separators and key fields.
		combiner, err := newExecutable("combiner", c.Combiner, "reduce", settings)
		if err != nil {
			return nil, err
		}
		plan.Combiner = combiner.asReducer()
	}
	if c.Reducer != "" {
		reducer, err := newExecutable("reducer", c.Reducer, "reduce", settings)
		if err != nil {
			return nil, err
		}
		plan.reducer = reducer.asReducer()
	}
	return plan.compile(settings)
}

func (e *executable) asMapper(input InputFormat[int64, string], withOffsets bool) Mapper[string, string] {
	return MapTask(input, func(c *Context[string, string], records iter.Seq2[int64, string]) error {
		err := e.run(c.Task, c.Emit, func(w *lineWriter) {
			for offset, line := range records {
				if withOffsets {
					w.writeOffset(offset)
				}
				w.writeValue(line)
			}
		})
		c.position = nil // The feeder runs ahead, so its line says nothing.
		return err
	})
}

func (e *executable) asReducer() Reducer[string, string, string, string] {
	return ReduceTask(func(c *Context[string, string], groups iter.Seq[*Group[string, string]]) error {
		for group := range groups {
			group.unread()
			return e.run(c.Task, c.Emit, func(w *lineWriter) {
				for group := range groups {
					for group.next() {
						w.writeKey(group.key)
						w.writeValue(group.value)
					}
					group.current = false
				}
			})
		}
		// Hadoop starts a reducer that has no input, but drops what it writes.
		return e.run(c.Task, nil, func(*lineWriter) {})
	})
}
