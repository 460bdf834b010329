package streaming_test

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/streaming"
	"github.com/gohadoop/gohadoop/streaming/streamingtest"
)

type (
	input    = streamingtest.Input
	settings = map[string]string
	files    = map[string]string
)

const (
	reducers  = "mapreduce.job.reduces"
	splitSize = "mapreduce.input.fileinputformat.split.maxsize"
)

// mainVariable makes the test binary the command of mainJob.
const mainVariable = "GOHADOOP_TEST_MAIN"

var mainJob = streaming.Job{Name: "main", Build: func(s *conf.Reader) (streaming.Plan, error) {
	if s.Has("test.reducer") {
		return streaming.Commands{Mapper: "cat", Reducer: s.String("test.reducer", "")}, nil
	}
	if s.Has("test.peak") {
		// The process's own status, since rusage counts its parent's memory too.
		return reducing(func(*countContext, *countGroup) error {
			status, err := os.ReadFile("/proc/self/status")
			_, _ = os.Stdout.Write(status)
			return err
		}), nil
	}
	return wordCount(), nil
}}

func TestMain(m *testing.M) {
	if os.Getenv(mainVariable) != "" {
		streaming.Main(mainJob)
	}
	streaming.Init(digestJob, processJob)
	os.Exit(m.Run())
}

func jobOf(plan streaming.Plan) streaming.Job {
	return streaming.Job{Name: "test", Build: func(*conf.Reader) (streaming.Plan, error) { return plan, nil }}
}

func words(c *streaming.Context[string, int], _ int64, line string) error {
	for word := range strings.FieldsSeq(line) {
		c.Emit(word, 1)
	}
	return nil
}

func sum(c *streaming.Context[string, int], group *streaming.Group[string, int]) error {
	total := 0
	for n := range group.Values() {
		total += n
	}
	c.Emit(group.Key, total)
	return nil
}

func wordCount() *streaming.MapReducePlan[string, int, string, int] {
	return streaming.MapReduce(streaming.Map(streaming.TextInput(), words), streaming.Reduce(sum))
}

func checkLines(t *testing.T, got streamingtest.Result, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, got.Lines); diff != "" {
		t.Errorf("lines (-want +got):\n%s", diff)
	}
}

func checkFiles(t *testing.T, got, want files) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("files (-want +got):\n%s", diff)
	}
}

func checkError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("the error lacks %q: %v", part, err)
		}
	}
}

// A sandbox is a working folder, with the job's temporary folder inside it.
type sandbox struct {
	t   *testing.T
	dir string
}

func newSandbox(t *testing.T, content files) sandbox {
	s := sandbox{t, t.TempDir()}
	t.Chdir(s.dir)
	for name, data := range content {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(data), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return s
}

func (s sandbox) run(ctx context.Context, job streaming.Job, with settings, output string, inputs ...string) (streaming.Counters, error) {
	c := conf.New()
	c.Set("gohadoop.tmp.dir", s.dir)
	for key, value := range with {
		c.Set(key, value)
	}
	return streaming.Run(ctx, job, streaming.Options{Inputs: inputs, Output: output, Settings: c, Log: s.t.Output()})
}

// tree returns the files below dir, and each empty folder with a slash.
func (s sandbox) tree(dir string) files {
	found, root := files{}, os.DirFS(filepath.Join(s.dir, dir))
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			data, err := fs.ReadFile(root, name)
			found[name] = string(data)
			return err
		}
		if entries, _ := fs.ReadDir(root, name); len(entries) == 0 {
			found[name+"/"] = ""
		}
		return nil
	})
	if err != nil {
		s.t.Fatal(err)
	}
	return found
}
