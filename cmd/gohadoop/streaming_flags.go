package main

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/options"
	"github.com/gohadoop/gohadoop/internal/streamio"
)

// streamingFlags are the options of Hadoop Streaming.
type streamingFlags struct {
	generic                   options.Generic
	inputs                    []string
	output                    string
	mapper, combiner, reducer string
	inputFormat, outputFormat string
	files, variables          []string
	cacheFiles, cacheArchives []string
	extraSettingsFile         string
	hasInputReader            bool
	lazy, verbose, help       bool

	// settings are the keys and values that the other options stand for.
	settings [][2]string
	// jobconf yields to settings, and beats -D.
	jobconf  options.Generic
	warnings []string
}

const mapredPackage = "org.apache.hadoop.mapred."

func (f *streamingFlags) table() options.Table {
	return append(options.Table{
		{Name: "input", Arg: "PATH", Help: "a file, directory or glob to read", Repeat: true, Many: true, Set: options.Strings(&f.inputs)},
		{Name: "output", Arg: "DIR", Help: "the directory to create for the results", Set: options.String(&f.output)},
		{Name: "mapper", Arg: "CMD", Help: "turns input lines into key<TAB>value lines", Set: options.String(&f.mapper)},
		{Name: "combiner", Arg: "CMD", Help: "shrinks a mapper's sorted output", Set: options.String(&f.combiner)},
		{Name: "reducer", Arg: "CMD", Help: "reads the lines sorted by key; or aggregate; or NONE, for no sort", Set: options.String(&f.reducer)},
		{Name: "numReduceTasks", Arg: "N", Help: "the number of reducers and part files (default 1)", Set: f.setReducers},
		{Name: "file", Arg: "FILE", Help: "a file for each task's working folder", Repeat: true, Many: true, Set: options.Strings(&f.files)},
		{Name: "cmdenv", Arg: "NAME=VALUE", Help: "a variable for the commands", Repeat: true, Set: f.addVariable},
		{Name: "inputformat", Arg: "CLASS", Help: "one of Hadoop's input formats (default TextInputFormat)", Set: options.String(&f.inputFormat)},
		{Name: "inputreader", Arg: "SPEC", Help: "StreamXmlRecordReader,begin=MARK,end=MARK", Set: f.setInputReader},
		{Name: "outputformat", Arg: "CLASS", Help: "one of Hadoop's output formats (default TextOutputFormat)", Set: options.String(&f.outputFormat)},
		{Name: "partitioner", Arg: "CLASS", Help: "HashPartitioner or KeyFieldBasedPartitioner", Set: f.setter("mapred.partitioner.class")},
		{Name: "io", Arg: "FORMAT", Help: "text, keyonlytext, rawbytes or typedbytes", Set: f.setIO},
		{Name: "lazyOutput", Help: "write no empty part files", Set: options.Flag(&f.lazy)},
		{Name: "verbose", Help: "list the job's settings first", Set: options.Flag(&f.verbose)},
		{Name: "help", Help: "print this help", Set: options.Flag(&f.help)},
		{Name: "h", Set: options.Flag(&f.help)},
		{Name: "info", Set: options.Flag(&f.help)},

		{Name: "jobconf", Arg: "KEY=VALUE", Repeat: true, Set: f.jobconf.Define},
		{Name: "cacheFile", Arg: "URI#NAME", Repeat: true, Many: true, Set: options.Strings(&f.cacheFiles)},
		{Name: "cacheArchive", Arg: "URI#NAME", Repeat: true, Many: true, Set: options.Strings(&f.cacheArchives)},
		{Name: "dfs", Arg: "HOST:PORT", Set: f.setFileSystem},
		{Name: "additionalconfspec", Arg: "FILE", Set: options.String(&f.extraSettingsFile)},
		{Name: "mapdebug", Arg: "CMD", Set: f.warn("-mapdebug is not run, as on YARN")},
		{Name: "reducedebug", Arg: "CMD", Set: f.warn("-reducedebug is not run, as on YARN")},
		{Name: "background", Set: f.warn("-background has no effect: the command waits for the job")},
		{Name: "debug", Set: options.Flag(new(bool))}, // It keeps the job's jar, and there is none.
	}, f.generic.Table()...)
}

func (f *streamingFlags) parse(args []string) error {
	rest, err := f.table().Parse(args)
	switch {
	case err != nil:
		return err
	case len(rest) > 0:
		return fmt.Errorf("unexpected argument %q; a command with arguments goes in quotes", rest[0])
	case len(f.inputs) == 0 || f.output == "":
		return errors.New("-input and -output are required")
	}
	// An empty command is more likely an unset shell variable than a wish.
	for i, arg := range args[:len(args)-1] {
		if args[i+1] == "" && (arg == "-mapper" || arg == "-combiner" || arg == "-reducer") {
			return fmt.Errorf("%s is empty", arg)
		}
	}
	return nil
}

func (f *streamingFlags) set(key, value string) {
	f.settings = append(f.settings, [2]string{key, value})
}

func (f *streamingFlags) setter(key string) func(string) error {
	return func(value string) error { f.set(key, value); return nil }
}

func (f *streamingFlags) warn(warning string) func(string) error {
	return func(string) error { f.warnings = append(f.warnings, warning); return nil }
}

func (f *streamingFlags) setReducers(value string) error {
	var n int
	err := options.Int(&n)(value)
	f.set("mapreduce.job.reduces", strconv.Itoa(n))
	return err
}

func (f *streamingFlags) addVariable(pair string) error {
	if name, _, ok := strings.Cut(pair, "="); !ok || name == "" {
		return errors.New("expected NAME=VALUE")
	}
	f.variables = append(f.variables, pair)
	return nil
}

func (f *streamingFlags) setFileSystem(name string) error {
	_, err := f.jobconf.Table().Parse([]string{"-fs", name})
	return err
}

func (f *streamingFlags) setIO(format string) error {
	for _, stream := range []string{"map.input", "map.output", "reduce.input", "reduce.output"} {
		f.set("stream."+stream, format)
	}
	_, err := streamio.ParseFormat(format)
	return err
}

func (f *streamingFlags) setInputReader(spec string) error {
	items := strings.Split(spec, ",")
	f.set("stream.recordreader.class", items[0])
	for _, item := range items[1:] {
		name, value, _ := strings.Cut(item, "=")
		f.set("stream.recordreader."+name, value)
	}
	f.hasInputReader = true
	return nil
}

// apply puts the options in the settings that Hadoop Streaming does.
func (f *streamingFlags) apply(settings *conf.Configuration) error {
	if err := errors.Join(f.generic.Apply(settings), f.jobconf.Apply(settings)); err != nil {
		return err
	}
	if f.extraSettingsFile != "" {
		if err := settings.LoadFile(f.extraSettingsFile); err != nil {
			return fmt.Errorf("-additionalconfspec: %w", err)
		}
	}
	for _, setting := range f.settings {
		settings.Set(setting[0], setting[1])
	}
	if f.reducer == "NONE" {
		f.reducer = ""
		settings.Set("mapreduce.job.reduces", "0")
	}
	for key, command := range map[string]string{mapperSetting: f.mapper, combinerSetting: f.combiner, reducerSetting: f.reducer} {
		if command != "" {
			settings.Set(key, url.QueryEscape(f.useShippedProgram(command)))
		}
	}
	settings.Set("stream.addenvironment", strings.Join(append([]string{"HADOOP_ROOT_LOGGER="}, f.variables...), " "))
	f.applyFormats(settings)
	return f.applyFiles(settings)
}

func (f *streamingFlags) applyFormats(settings *conf.Configuration) {
	input := cmp.Or(f.inputFormat, mapredPackage+"TextInputFormat")
	switch strings.TrimPrefix(f.inputFormat, mapredPackage) {
	case "", "KeyValueTextInputFormat", "SequenceFileInputFormat":
		if f.hasInputReader {
			input = "org.apache.hadoop.streaming.StreamInputFormat"
		}
	default:
		if f.hasInputReader && !strings.HasSuffix(f.inputFormat, "StreamInputFormat") {
			f.warnings = append(f.warnings, "-inputreader has no effect with -inputformat "+f.inputFormat)
		}
	}
	settings.Set("mapred.input.format.class", input)
	output := cmp.Or(f.outputFormat, mapredPackage+"TextOutputFormat")
	if f.lazy {
		settings.Set("mapreduce.output.lazyoutputformat.outputformat", output)
		output = mapredPackage + "lib.LazyOutputFormat"
	}
	settings.Set("mapred.output.format.class", output)
}

func (f *streamingFlags) applyFiles(settings *conf.Configuration) error {
	var shipped []string
	for _, file := range f.files {
		uri, err := options.FileURI(file)
		if err != nil {
			return fmt.Errorf("-file: %w", err)
		}
		shipped = append(shipped, uri)
	}
	lists := map[string][]string{"tmpfiles": shipped, "mapreduce.job.cache.files": f.cacheFiles, "mapreduce.job.cache.archives": f.cacheArchives}
	for key, uris := range lists {
		if len(uris) > 0 {
			settings.Set(key, strings.Join(append(settings.Reader().Strings(key), uris...), ","))
		}
	}
	return nil
}

// useShippedProgram gives a command the name by which tasks know its program, if
// -file ships that.
func (f *streamingFlags) useShippedProgram(command string) string {
	program, _, _ := strings.Cut(command, " ")
	info, err := os.Stat(program)
	for _, file := range f.files {
		if shipped, _ := os.Stat(file); err == nil && os.SameFile(info, shipped) {
			return filepath.Base(file) + command[len(program):]
		}
	}
	return command
}
