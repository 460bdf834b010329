package streaming

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gohadoop/gohadoop/conf"
)

// javaClassSettings name Java code that would change a job's result.
var javaClassSettings = []string{
	"mapreduce.job.map.class", "mapreduce.job.combine.class", "mapreduce.job.reduce.class",
	"mapreduce.job.partitioner.class", "mapreduce.job.inputformat.class", "mapreduce.job.outputformat.class",
	"mapreduce.job.combiner.group.comparator.class", "mapreduce.input.pathFilter.class",
	"stream.io.identifier.resolver.class",
}

// commandClassSettings are those too, but [Commands] knows some of Hadoop's own
// classes for them, and refuses the others itself.
var commandClassSettings = []string{
	"mapred.mapper.class", "mapred.combiner.class", "mapred.reducer.class",
	inputFormatSetting, outputFormatSetting, partitionerSetting, comparatorSetting, groupingSetting,
}

// refuseUnsupported fails on settings that would otherwise be silently ignored.
func refuseUnsupported(configuration *conf.Configuration) error {
	settings := configuration.Reader()
	if framework := settings.Trimmed("mapreduce.framework.name", "local"); framework != "local" {
		return fmt.Errorf("mapreduce.framework.name is %s, but only local is supported: add -D mapreduce.framework.name=local", framework)
	}
	return settings.Err()
}

// refuseJavaClasses fails on a class that the plan would not heed.
func refuseJavaClasses(plan Plan, settings *conf.Reader) error {
	keys := slices.Concat(javaClassSettings, commandClassSettings)
	switch plan.(type) {
	case Commands, *Commands:
		keys = javaClassSettings
	}
	for _, key := range keys {
		if class := settings.Trimmed(key, ""); class != "" {
			return refusedClass(key, class)
		}
	}
	return nil
}

func refusedClass(source, class string) error {
	return fmt.Errorf("%s names the Java class %s, which cannot run here", source, class)
}

// javaClassName does not match a script such as mapper.R.
var javaClassName = regexp.MustCompile(`^([a-z_]\w*\.)+[A-Z][\w$]{2,}$`)

// hadoopClass returns the simple name of one of Hadoop's own classes, in either of
// its APIs, and "" for any other text.
func hadoopClass(name string) string {
	if !strings.HasPrefix(name, "org.apache.hadoop.") || !javaClassName.MatchString(name) {
		return ""
	}
	return name[strings.LastIndexByte(name, '.')+1:]
}

// stockClass is like hadoopClass, for a place where a simple name cannot be a program.
func stockClass(name string) string {
	if !strings.Contains(name, ".") {
		return name
	}
	return hadoopClass(name)
}

// commandOrClass returns a command or, without one, the class that a setting names.
func commandOrClass(command, setting string, settings *conf.Reader) (string, error) {
	class := settings.Trimmed(setting, "")
	switch {
	case command != "":
		return command, nil
	case class != "" && hadoopClass(class) == "":
		return "", refusedClass(setting, class)
	}
	return class, nil
}
