package streaming

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/guard"
	"github.com/gohadoop/gohadoop/internal/sidefiles"
	"github.com/gohadoop/gohadoop/internal/task"
)

// A stage is one step of a typed job, run from standard input to standard output:
// in a shell's pipeline, or hosted by Hadoop Streaming as one of its executables.
type stage string

const (
	mapStage     stage = "map"
	combineStage stage = "combine"
	reduceStage  stage = "reduce"
)

func (s *stage) set(name string) error {
	if *s = stage(name); *s != mapStage && *s != combineStage && *s != reduceStage {
		return fmt.Errorf("%q is not map, combine or reduce", name)
	}
	return nil
}

const (
	// stageKeysSetting lists the settings whose names a variable's cannot be turned back into.
	stageKeysSetting = "gohadoop.stage.keys"
	offsetsSetting   = "stream.map.input.ignoreKey"
	inputFileSetting = "mapreduce.map.input.file"

	heartbeatInterval = time.Second
)

// isHosted reports whether Hadoop Streaming has started this process.
func isHosted() bool { return os.Getenv("mapreduce_task_attempt_id") != "" }

// hostSettings recovers the job's settings from the environment, in which all but
// letters and digits have become underscores.
func hostSettings() *conf.Configuration {
	settings := conf.New()
	for _, variable := range os.Environ() {
		if name, value, _ := strings.Cut(variable, "="); name != strings.ToUpper(name) {
			settings.Set(strings.ReplaceAll(name, "_", "."), value)
		}
	}
	for _, key := range settings.Reader().Strings(stageKeysSetting) {
		if value, ok := os.LookupEnv(variableName(key)); ok {
			settings.Set(key, value)
		}
	}
	// These are the host's business.
	for _, key := range []string{"mapred.mapper.class", "mapred.combiner.class", "mapred.reducer.class", inputFormatSetting, outputFormatSetting, compressSetting} {
		settings.Unset(key)
	}
	// Hadoop lists the side files twice: as they were given, and as it has copied them.
	for given, copied := range map[string]string{"tmpfiles": "mapreduce.job.cache.files", "tmparchives": "mapreduce.job.cache.archives"} {
		if settings.Reader().Has(copied) && sidefiles.Dir(settings.Reader()) == "" {
			settings.Unset(given)
		}
	}
	return settings
}

// compileStages returns a job's program, if lines can carry it.
func compileStages(job Job, settings *conf.Configuration) (stagedProgram, stageShape, error) {
	refuse := func(reason error) (stagedProgram, stageShape, error) {
		return nil, stageShape{}, fmt.Errorf("the job cannot run in stages, as under Hadoop Streaming: %w", reason)
	}
	if len(job.stages) > 0 {
		return refuse(errors.New("it is a chain of jobs"))
	}
	compiled, err := job.compile(settings)
	if err != nil {
		return nil, stageShape{}, err
	}
	staged, ok := compiled.(stagedProgram)
	if !ok {
		return refuse(errors.New("its steps are executables already"))
	}
	shape, err := staged.stageShape(settings.Reader())
	if err != nil {
		return refuse(err)
	}
	return staged, shape, nil
}

func runStage(ctx context.Context, job Job, s stage, settings *conf.Configuration) error {
	runtimeJob, err := newRuntimeJob(job, Options{Settings: settings})
	if err != nil {
		return err
	}
	settings = runtimeJob.Settings
	p := &pipe{in: os.Stdin, out: bufio.NewWriterSize(os.Stdout, writeBufferSize), hosted: isHosted()}
	if !p.hosted {
		removeSideFiles, err := sidefiles.Localize(ctx, settings, runtimeJob.Paths)
		if err != nil {
			return err
		}
		defer removeSideFiles()
		// One process gets all the keys.
		if settings.Reader().Int(reducersSetting, 1) != 0 {
			settings.Set(reducersSetting, "1")
		}
	}
	program, shape, err := compileStages(job, settings)
	if err != nil {
		return err
	}
	reader := settings.Reader()
	if p.hosted {
		if err := shape.checkHost(reader); err != nil {
			return err
		}
	}

	spec := task.Spec{Kind: task.Map, Number: reader.Int("mapreduce.task.partition", 0)}
	if s == reduceStage {
		spec.Kind = task.Reduce
	} else {
		spec.Splits = []task.Split{{Path: reader.String(inputFileSetting, "")}}
	}
	c := task.NewContext(ctx, runtimeJob, spec, 1)
	prefix := reporterPrefix(reader)
	if p.hosted {
		go c.Heartbeat(heartbeatInterval, func() { fmt.Fprintf(os.Stderr, "%sstatus:%s is at work\n", prefix, job.Name) })
	}
	finished := make(chan error, 1)
	go guard.Run(func() error { return p.run(c, program, s) }, func(err error) { finished <- c.Close(err) })
	select {
	case err = <-finished:
	case <-ctx.Done(): // A read of stdin cannot be interrupted.
		err = context.Cause(ctx)
	}
	if err == nil {
		reportCounters(c, p.hosted, prefix)
	}
	return err
}

// reportCounters prints the job's own counters. The host keeps Hadoop's.
func reportCounters(c *task.Context, hosted bool, prefix string) {
	counters := newCounters(c.Counters.Values())
	for _, group := range hadoopGroups {
		delete(counters, group.name)
	}
	if !hosted {
		fmt.Fprint(os.Stderr, counters)
		return
	}
	clean := strings.NewReplacer(",", ";", "\n", " ", "\r", " ").Replace
	for group, values := range counters {
		for name, value := range values {
			fmt.Fprintf(os.Stderr, "%scounter:%s,%s,%d\n", prefix, clean(group), clean(name), value)
		}
	}
}
