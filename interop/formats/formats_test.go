//go:build interop

// Package formats_test has jobs and Hadoop read each other's output.
package formats_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/interop/hadoop"
	"github.com/gohadoop/gohadoop/interop/programs"
	"github.com/gohadoop/gohadoop/streaming"
)

const (
	compress  = "mapreduce.output.fileoutputformat.compress"
	splitSize = "mapreduce.input.fileinputformat.split.maxsize"
)

// A layout is a format (text, sequence or map), and perhaps a codec and a compression type.
type layout struct{ format, codec, compression string }

// layoutsOf returns layouts that a Hadoop can use without its native library.
func layoutsOf(v hadoop.Version) []layout {
	layouts := []layout{
		{"text", "Default", ""}, {"text", "Gzip", ""}, {"text", "BZip2", ""},
		{"sequence", "", ""}, {"sequence", "Default", "RECORD"}, {"sequence", "Default", "BLOCK"}, {"sequence", "BZip2", "BLOCK"},
		{"map", "", ""}, {"map", "Default", "BLOCK"},
	}
	if v == hadoop.V2 {
		return layouts
	}
	return append(layouts, layout{"text", "Snappy", ""}, layout{"text", "Lz4", ""},
		layout{"sequence", "Gzip", "BLOCK"}, layout{"sequence", "Snappy", "RECORD"}, layout{"map", "Lz4", "BLOCK"})
}

func (l layout) String() string { return l.format + l.codec + l.compression }

// settings make blocks small, so that each file has several.
func (l layout) settings() []string {
	settings := []string{"mapreduce.job.reduces=2", "io.seqfile.compress.blocksize=20000", "bzip2.compress.blocksize=1"}
	if l.codec != "" {
		settings = append(settings, compress+"=true", compress+".codec=org.apache.hadoop.io.compress."+l.codec+"Codec")
	}
	if l.compression != "" {
		settings = append(settings, compress+".type="+l.compression)
	}
	return settings
}

// records returns lines with distinct keys.
func records(count int) []string {
	random := rand.New(rand.NewPCG(1, 2))
	lines := make([]string, count)
	for i, key := range random.Perm(count) {
		lines[i] = fmt.Sprintf("键%d\t%s\n", key, strings.Repeat(fmt.Sprintf("%x ", random.Uint32()), random.IntN(40)))
	}
	return lines
}

func TestJobsReadEachOthersOutput(t *testing.T) {
	lines := records(3000)
	splitSizes := []string{splitSize + "=100000000", splitSize + "=20011", splitSize + "=3001"}
	hadoop.Each(t, func(t *testing.T, jvm hadoop.JVM) {
		dir := t.TempDir()
		at := func(parts ...any) string { return filepath.Join(dir, fmt.Sprint(parts...)) }
		input := at("input")
		writeFile(t, input, strings.Join(lines, ""))
		// Hadoop's bzip2 blocks always hold 900 kB, so it needs more text to write several.
		more := records(12000)
		writeFile(t, at("more"), strings.Join(more, ""))
		var keys []string
		for _, line := range lines[:200] {
			keys = append(keys, line[:strings.IndexByte(line, '\t')])
		}

		var steps [][]string
		for _, l := range layoutsOf(jvm.Version) {
			ours := at("ours-", l)
			sortInto(t, "text", l.format, input, ours, l.settings()...)
			steps = append(steps, append([]string{"write", l.format, input, at("hadoop-", l)}, l.settings()...))
			for i, size := range splitSizes {
				steps = append(steps, []string{"read", l.format, ours, at("read-", l, "-", i), size})
			}
			if l.format == "map" {
				steps = append(steps, []string{"get", l.format, ours, at("got-", l), "mapreduce.job.reduces=2", "keys=absent," + strings.Join(keys, ",")})
			}
		}
		steps = append(steps, []string{"write", "text", at("more"), at("hadoop-more"), compress + "=true", compress + ".codec=org.apache.hadoop.io.compress.BZip2Codec"})
		runSteps(t, jvm, steps)

		for _, l := range layoutsOf(jvm.Version) {
			if ours, theirs := fileNames(t, at("ours-", l)), fileNames(t, at("hadoop-", l)); !slices.Equal(ours, theirs) {
				t.Errorf("%v: we wrote the files %v, and Hadoop %v", l, ours, theirs)
			}
			for i, size := range splitSizes {
				wantLines(t, at("read-", l, "-", i), lines)
				back := at("back-", l, "-", i)
				sortInto(t, l.format, "text", at("hadoop-", l), back, size)
				wantLines(t, filepath.Join(back, "part-r-00000"), lines)
			}
			if l.format == "map" {
				wantLines(t, at("got-", l), append([]string{"absent\tnull\n"}, lines[:200]...))
			}
		}
		for i, size := range splitSizes {
			sortInto(t, "text", "text", at("hadoop-more"), at("back-more-", i), size)
			wantLines(t, filepath.Join(at("back-more-", i), "part-r-00000"), more)
		}
	})
}

func TestJavaReadsSalarysEmployees(t *testing.T) {
	dir := t.TempDir()
	if err := programs.Build(t.Context(), dir, "examples/salary"); err != nil {
		t.Fatal(err)
	}
	input, out := filepath.Join(dir, "employees.csv"), filepath.Join(dir, "out")
	writeFile(t, input, "1,王五,\"SALES, EAST\",,1969/7/20,5000000000,,10\n2,nul\x00 and 🌧,CLERK,1,1981/9/28,1250,-5,30\n")
	salary := exec.CommandContext(t.Context(), filepath.Join(dir, "salary"), "-Dsalary.employees=true", input, out)
	salary.Env = programs.LocalEnv()
	if log, err := salary.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
	hadoop.Each(t, func(t *testing.T, jvm hadoop.JVM) {
		printed := filepath.Join(t.TempDir(), "printed")
		runSteps(t, jvm, [][]string{{"read", "sequence", filepath.Join(out, "employees-m-*"), printed}})
		wantLines(t, printed, []string{
			"1\t1|王五|SALES, EAST|0|1969-07-20T00:00:00Z|5000000000|0|10\n",
			"2\t2|nul\x00 and 🌧|CLERK|1|1981-09-28T00:00:00Z|1250|-5|30\n",
		})
	})
}

// sortInto runs a job of ours from one format to another.
func sortInto(t *testing.T, from, to, input, output string, settings ...string) {
	t.Helper()
	reader := streaming.SequenceFileInput[string, string]()
	if from == "text" {
		reader = streaming.KeyValueInput()
	}
	plan := streaming.Sort(streaming.Read(reader))
	switch to {
	case "sequence":
		plan.Output = streaming.SequenceFileOutput[string, string]()
	case "map":
		plan.Output = streaming.MapFileOutput[string, string]()
	}
	options := streaming.Options{Inputs: []string{input}, Output: output, Settings: conf.New(), Log: t.Output()}
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		options.Settings.Set(key, value)
	}
	job := streaming.Job{Name: "sort", Build: func(*conf.Reader) (streaming.Plan, error) { return plan, nil }}
	if _, err := streaming.Run(t.Context(), job, options); err != nil {
		t.Fatalf("%s: %v", filepath.Base(output), err)
	}
}

func runSteps(t *testing.T, jvm hadoop.JVM, steps [][]string) {
	t.Helper()
	var script strings.Builder
	for _, step := range steps {
		fmt.Fprintln(&script, strings.Join(step, "\t"))
	}
	cmd := jvm.MustCompile(t, "java").Command(t.Context(), "Formats")
	cmd.Stdin = strings.NewReader(script.String())
	if _, err := hadoop.Output(cmd); err != nil {
		t.Fatal(err)
	}
}

func writeFile(t *testing.T, name, content string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

// fileNames leaves out Hadoop's checksum files.
func fileNames(t *testing.T, dir string) (names []string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".crc" {
			names = append(names, entry.Name())
		}
	}
	return names
}

// wantLines compares a file's lines in any order.
func wantLines(t *testing.T, name string, want []string) {
	t.Helper()
	content, err := os.ReadFile(name)
	if got := slices.Sorted(strings.Lines(string(content))); err != nil || !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		t.Errorf("%s has %d lines that are not the %d wanted (%v): %.300q", name, len(got), len(want), err, content)
	}
}
