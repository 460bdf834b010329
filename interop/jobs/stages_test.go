package jobs

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gohadoop/gohadoop/interop/programs"
)

// A stageCase is an example's job, which must give the same parts and counters on
// its own and as the executables of a streaming job.
type stageCase struct {
	name, example string
	options       []string
	files         files
}

var stageCases = []stageCase{
	{"text-keys", "wordcount", words("-D mapreduce.job.reduces=3"), files{"in": prose(12, 200) + "a\x01 a\x0e a\x00b a\vb \xff a!\n"}},
	{"no-combiner", "wordcount", words("-D wordcount.combine=false"), files{"in": bom + "b a\r\nb"}},
	{
		"grouping-and-partitioner", "pvuv", words("-D mapreduce.job.reduces=3"),
		files{"in": "d1 ann /\nd2 bob /x\nd1 bob /\nd1 ann /y\nd3 ann /\nd10 ann /\nd2 bob /\n"},
	},
	{
		"descending-field", "hottest", words("-D mapreduce.job.reduces=2"),
		files{"in": "1949-10-01 14:21:02 34c\n1949-10-02 14:01:02 -3c\n1949-10-03 11:00:00 38c\n1950-01-01 11:21:02 -9c\n1950-01-02 12:21:02 2c\n"},
	},
	{"struct-values", "average", words("-D mapreduce.job.reduces=2"), files{"in": "ann art 1\nbob art 9\nann law 2\n王五 art -4\n"}},
	{"map-only", "logclean", words("-D mapreduce.job.maps=1 -D odd_key-name=1", "-D", "logclean.marker=it's \"here\""), files{"in": "a\tb it's \"here\"\nno\nc it's \"here\" d\n"}},
	{"side-file", "mapjoin", words("-D mapreduce.job.maps=1 -files @/places#places.txt"), files{"in": "ann 1\nbob 7\n", "places": "1 Oslo\n"}},
}

// A stagedJob is the streaming command line that a case's program has printed.
type stagedJob struct {
	jobCase
	parts    []string
	counters []string // as NAME=value
}

func prepareStagedJobs(t *testing.T) (bin string, jobs []stagedJob) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the command line is for a Unix shell")
	}
	bin, packages := t.TempDir(), map[string]bool{"cmd/gohadoop": true}
	for _, c := range stageCases {
		packages["examples/"+c.example] = true
	}
	if err := programs.Build(t.Context(), bin, slices.Collect(maps.Keys(packages))...); err != nil {
		t.Fatal(err)
	}
	for _, c := range stageCases {
		dir := t.TempDir()
		direct := jobCase{args: slices.Concat([]string{filepath.Join(bin, c.example)}, c.options, []string{"@/in"}), files: c.files}
		args := direct.setUp(t, dir, bin)
		_, own, _ := strings.Cut(mustRun(t, args...), "BYTES_WRITTEN")
		job := stagedJob{parts: readParts(t, dir), counters: regexp.MustCompile(`\w+=\d+`).FindAllString(own, -1)}

		printed := mustRun(t, append(args, "-print-streaming")...)
		words := strings.Split(mustRun(t, "sh", "-c", `hadoop() { shift 2; printf '%s\0' streaming "$@"; }; `+printed), "\x00")
		output := slices.Index(words, "-output")
		job.jobCase = jobCase{name: c.name, args: slices.Delete(words[:len(words)-1], output, output+2), files: c.files}
		jobs = append(jobs, job)
	}
	return bin, jobs
}

func mustRun(t *testing.T, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
	cmd.Env = programs.LocalEnv()
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%q: %v\n%s", args, err, out)
	}
	return string(out)
}

func readParts(t *testing.T, dir string) (parts []string) {
	t.Helper()
	entries, err := os.ReadDir(filepath.Join(dir, "out"))
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), "part-") {
			parts = append(parts, string(readFile(t, filepath.Join(dir, "out", entry.Name()))))
		}
	}
	return parts
}

func (j stagedJob) check(t *testing.T, dir, report string) {
	t.Helper()
	if strings.Join(j.parts, "") == "" {
		t.Errorf("%s: the job has no output", j.name)
	}
	if diff := cmp.Diff(j.parts, readParts(t, dir)); diff != "" {
		t.Errorf("%s (-on its own +in stages):\n%s", j.name, diff)
	}
	for _, counter := range j.counters {
		if !slices.Contains(strings.Fields(report), counter) {
			t.Errorf("%s: no %s in\n%s", j.name, counter, report)
		}
	}
}

func TestStagesUnderOurStreaming(t *testing.T) {
	bin, jobs := prepareStagedJobs(t)
	for _, job := range jobs {
		dir := t.TempDir()
		job.check(t, dir, mustRun(t, append([]string{filepath.Join(bin, "gohadoop")}, job.setUp(t, dir, bin)...)...))
	}
}
