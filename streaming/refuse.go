package streaming

import (
	"fmt"

	"github.com/gohadoop/gohadoop/conf"
)

// javaClassSettings name Java code that would change a job's result.
var javaClassSettings = []string{
	"mapreduce.job.map.class", "mapred.mapper.class",
	"mapreduce.job.combine.class", "mapred.combiner.class",
	"mapreduce.job.reduce.class", "mapred.reducer.class",
	"mapreduce.job.partitioner.class", "mapred.partitioner.class",
	"mapreduce.job.inputformat.class", "mapred.input.format.class",
	"mapreduce.job.outputformat.class", "mapred.output.format.class",
	"mapreduce.job.output.key.comparator.class",
	"mapreduce.job.output.group.comparator.class",
	"mapreduce.job.combiner.group.comparator.class",
	"mapreduce.input.pathFilter.class",
}

// refuseUnsupported fails on settings that would otherwise be silently ignored.
func refuseUnsupported(configuration *conf.Configuration) error {
	settings := configuration.Reader()
	if framework := settings.Trimmed("mapreduce.framework.name", "local"); framework != "local" {
		return fmt.Errorf("mapreduce.framework.name is %s, but only local is supported: add -D mapreduce.framework.name=local", framework)
	}
	for _, key := range javaClassSettings {
		if class := settings.Trimmed(key, ""); class != "" {
			return fmt.Errorf("%s names the Java class %s, which cannot run here", key, class)
		}
	}
	return settings.Err()
}
