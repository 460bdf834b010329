package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"strings"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/console"
	"github.com/gohadoop/gohadoop/internal/process"
	"github.com/gohadoop/gohadoop/internal/secrets"
	"github.com/gohadoop/gohadoop/streaming"
)

// Hadoop Streaming's exit statuses, besides 1 for a wrong command line or a failed job.
const (
	exitFileMissing  = 2
	exitOutputExists = 4
	exitInputMissing = 5
)

const (
	streamingUsage = "Usage: gohadoop streaming -input PATH -output DIR [-mapper CMD] [-reducer CMD] [options]"
	streamingHelp  = streamingUsage + `
       gohadoop streaming dumptb PATH    print text files or SequenceFiles as typed bytes
       gohadoop streaming loadtb PATH    store typed bytes from stdin in a SequenceFile

Runs a MapReduce job whose steps are executables, as Hadoop Streaming does.

Options:
`
)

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
	if len(c.Args) > 0 {
		switch strings.ToLower(c.Args[0]) {
		case "dumptb":
			return runTypedBytesTool(ctx, c.Args, dumpTypedBytes)
		case "loadtb":
			return runTypedBytesTool(ctx, c.Args, loadTypedBytes)
		case "streamjob":
			return runStreamingJob(ctx, c.Args[1:])
		}
	}
	return runStreamingJob(ctx, c.Args)
}

func runStreamingJob(ctx context.Context, args []string) error {
	var flags streamingFlags
	err := flags.parse(args)
	if flags.help {
		fmt.Print(streamingHelp, flags.table().Help())
		return nil
	} else if err != nil {
		return fmt.Errorf("%w\n%s", err, streamingUsage)
	}
	settings, err := conf.FromEnvironment()
	if err != nil {
		return err
	}
	if err := flags.apply(settings); err != nil {
		return err
	}
	if flags.verbose {
		listSettings(os.Stderr, settings)
	}

	err = console.RunJob(streamingJob.Name, func(progress func(maps, reduces float64), log io.Writer) (fmt.Stringer, error) {
		for _, warning := range flags.warnings {
			fmt.Fprintln(log, "warning:", warning)
		}
		return streaming.Run(ctx, streamingJob, streaming.Options{
			Inputs: flags.inputs, Output: flags.output, Settings: settings, Progress: progress, Log: log,
		})
	})
	switch _, isFile := errors.AsType[*fs.PathError](err); {
	case errors.Is(err, fs.ErrExist):
		return process.WithExitCode(err, exitOutputExists)
	case errors.Is(err, fs.ErrNotExist) && isFile:
		return process.WithExitCode(err, exitFileMissing)
	case errors.Is(err, fs.ErrNotExist):
		return process.WithExitCode(err, exitInputMissing)
	}
	return err
}

func listSettings(w io.Writer, settings *conf.Configuration) {
	masker := secrets.NewMasker(settings)
	for key, value := range settings.All() {
		if strings.HasSuffix(key, ".streamprocessor") {
			value, _ = url.QueryUnescape(value)
		}
		fmt.Fprintf(w, "STREAM: %s=%s\n", key, masker.Replace(secrets.Hide(key, value)))
	}
}
