//go:build interop

// Package contract runs Hadoop's own HDFS tests, as compiled in its tests jars, against
// `gohadoop cluster`. A stand-in for MiniDFSCluster, in java/standin, starts it for them.
package contract

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gohadoop/gohadoop/interop/hadoop"
	"github.com/gohadoop/gohadoop/interop/programs"
)

var (
	realHDFS = flag.Bool("real", false, "run against Hadoop's own MiniDFSCluster, as a control")
	only     = flag.String("suites", "", "run these `classes` instead, such as hdfs.TestQuota,fs.TestGlobPaths")
)

const classPrefix = "org.apache.hadoop."

func TestHadoopsOwnTests(t *testing.T) {
	bin := t.TempDir()
	if err := programs.Build(t.Context(), bin, "cmd/gohadoop"); err != nil {
		t.Fatal(err)
	}
	chosen := groups
	if *only != "" {
		chosen = []group{{name: "chosen", durable: true, suites: strings.Split(*only, ",")}}
	}
	hadoop.Each(t, func(t *testing.T, jvm hadoop.JVM) {
		jvm = jvm.MustCompile(t, "java/runner").WithClasspath(writeResources(t))
		if !*realHDFS {
			jvm = jvm.MustCompile(t, "java/standin").WithFlags("-Dgohadoop.command=" + filepath.Join(bin, "gohadoop"))
		}
		for _, g := range chosen {
			if len(g.classes(jvm.Version)) > 0 {
				t.Run(g.name, func(t *testing.T) { g.check(t, jvm.Version, g.run(t, jvm)) })
			}
		}
	})
}

func writeResources(t *testing.T) string {
	dir := t.TempDir()
	err := errors.Join(
		hadoop.WriteSiteFile(filepath.Join(dir, "contract", "hdfs.xml"), hdfsContract()),
		hadoop.WriteSiteFile(filepath.Join(dir, "hdfs-site.xml"), map[string]string{"dfs.namenode.fs-limits.min-block-size": "0"}))
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func (g group) classes(version hadoop.Version) []string {
	suites := g.suites
	if version == hadoop.V3 {
		suites = slices.Concat(suites, g.suites3)
	}
	var classes []string
	for _, suite := range suites {
		classes = append(classes, classPrefix+suite)
	}
	return classes
}

// run returns the report of RunSuites.
func (g group) run(t *testing.T, jvm hadoop.JVM) string {
	dir := t.TempDir()
	cmd := jvm.WithFlags("-ea", "-Dtest.build.data="+dir, "-Dgohadoop.durable="+strconv.FormatBool(g.durable)).
		Command(t.Context(), "RunSuites", g.classes(jvm.Version)...)
	cmd.Dir = dir
	// An interrupted JVM still ends its clusters.
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	report, err := hadoop.Output(cmd)
	if err != nil {
		t.Fatal(err)
	}
	return string(report)
}

func (g group) check(t *testing.T, version hadoop.Version, report string) {
	counts := make(map[string]int)
	for line := range strings.Lines(report) {
		fields := strings.SplitN(strings.TrimSuffix(line, "\n"), "\t", 4)
		if len(fields) != 4 {
			t.Fatalf("RunSuites printed %q", line)
		}
		outcome, test := fields[0], strings.TrimPrefix(fields[1], classPrefix)+"."+fields[2]
		if reason, ok := g.except[test]; ok {
			outcome, fields[3] = "skip", reason
		}
		counts[outcome]++
		switch trace := strings.Split(fields[3], "\x00"); outcome {
		case "fail":
			t.Errorf("%s: %s", test, strings.Join(trace[:min(len(trace), 25)], "\n"))
		case "skip":
			t.Logf("%s skipped: %s", test, trace[0])
		}
	}
	t.Logf("outcomes: %v", counts)
	if counts["pass"] < max(1, g.passes[version]) {
		t.Errorf("%d tests passed, want %d", counts["pass"], g.passes[version])
	}
}
