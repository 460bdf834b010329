//go:build interop

package jobs

import (
	"path/filepath"
	"testing"

	"github.com/gohadoop/gohadoop/interop/hadoop"
)

func TestStagesUnderHadoopStreaming(t *testing.T) {
	bin, jobs := prepareStagedJobs(t)
	var cases []jobCase
	for _, job := range jobs {
		cases = append(cases, job.jobCase)
	}
	hadoop.Each(t, func(t *testing.T, jvm hadoop.JVM) {
		for i, dir := range runBatch(t, jvm, bin, cases) {
			jobs[i].check(t, dir, string(readFile(t, filepath.Join(dir, "counters"))))
		}
	})
}
