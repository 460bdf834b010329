package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/console"
	"github.com/gohadoop/gohadoop/internal/options"
	"github.com/gohadoop/gohadoop/internal/process"
	"github.com/gohadoop/gohadoop/streaming"
)

// Hadoop Streaming's exit statuses, besides 1 for a wrong command line or a failed job.
const (
	exitOutputExists = 4
	exitInputMissing = 5
)

const streamingUsage = "Usage: gohadoop streaming -input PATH -output DIR -mapper CMD [-reducer CMD] [options]"

// The commands travel in the settings that Hadoop keeps them in, encoded as it does.
const (
	mapperSetting   = "stream.map.streamprocessor"
	combinerSetting = "stream.combine.streamprocessor"
	reducerSetting  = "stream.reduce.streamprocessor"
)

var streamingJob = streaming.Job{
	Name: "streaming",
	Build: func(settings *conf.Reader) (streaming.Plan, error) {
		mapper, mapperErr := url.QueryUnescape(settings.String(mapperSetting, ""))
		combiner, combinerErr := url.QueryUnescape(settings.String(combinerSetting, ""))
		reducer, reducerErr := url.QueryUnescape(settings.String(reducerSetting, ""))
		return streaming.Commands{Mapper: mapper, Combiner: combiner, Reducer: reducer}, errors.Join(mapperErr, combinerErr, reducerErr)
	},
}

type streamingCommand struct {
	Args []string `arg:"" optional:""`
}

func (c *streamingCommand) Run(ctx context.Context) error {
	var (
		run                       streaming.Options
		generic                   options.Generic
		mapper, combiner, reducer string
		reducers                  = -1
		help                      bool
	)
	table := append(options.Table{
		{Name: "input", Arg: "PATH", Help: "a file, directory or glob to read", Repeat: true, Many: true, Set: options.Strings(&run.Inputs)},
		{Name: "output", Arg: "DIR", Help: "the directory to create for the results", Set: options.String(&run.Output)},
		{Name: "mapper", Arg: "CMD", Help: "turns input lines into key<TAB>value lines", Set: options.String(&mapper)},
		{Name: "combiner", Arg: "CMD", Help: "shrinks a mapper's sorted output", Set: options.String(&combiner)},
		{Name: "reducer", Arg: "CMD", Help: "reads the lines sorted by key; NONE writes the map output unsorted", Set: options.String(&reducer)},
		{Name: "numReduceTasks", Arg: "N", Help: "the number of reducers and part files (default 1)", Set: options.Int(&reducers)},
		{Name: "help", Help: "print this help", Set: options.Flag(&help)},
		{Name: "h", Set: options.Flag(&help)},
	}, generic.Table()...)
	rest, err := table.Parse(c.Args)
	switch {
	case help:
		fmt.Printf("%s\n\nRuns a MapReduce job whose steps are executables.\n\nOptions:\n%s", streamingUsage, table.Help())
		return nil
	case err != nil:
	case len(rest) > 0:
		err = fmt.Errorf("unexpected argument %q; a command with arguments goes in quotes", rest[0])
	case len(run.Inputs) == 0 || run.Output == "" || mapper == "":
		err = errors.New("-input, -output and -mapper are required")
	}
	if err != nil {
		return fmt.Errorf("%w\n%s", err, streamingUsage)
	}

	if run.Settings, err = conf.FromEnvironment(); err != nil {
		return err
	}
	if err := generic.Apply(run.Settings); err != nil {
		return err
	}
	if reducer == "NONE" {
		reducer, reducers = "", 0
	}
	if reducers != -1 {
		run.Settings.Set("mapreduce.job.reduces", fmt.Sprint(reducers))
	}
	for key, command := range map[string]string{mapperSetting: mapper, combinerSetting: combiner, reducerSetting: reducer} {
		if command != "" {
			run.Settings.Set(key, url.QueryEscape(command))
		}
	}
	err = console.RunJob(streamingJob.Name, func(progress func(maps, reduces float64), log io.Writer) (fmt.Stringer, error) {
		run.Progress, run.Log = progress, log
		return streaming.Run(ctx, streamingJob, run)
	})
	switch {
	case errors.Is(err, fs.ErrExist):
		return process.WithExitCode(err, exitOutputExists)
	case errors.Is(err, fs.ErrNotExist):
		return process.WithExitCode(err, exitInputMissing)
	}
	return err
}
