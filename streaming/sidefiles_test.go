package streaming_test

import (
	"iter"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/streaming"
	"github.com/gohadoop/gohadoop/streaming/streamingtest"
)

func TestSideFileWhileSampling(t *testing.T) {
	job := streaming.Job{Name: "prefix", Build: func(*conf.Reader) (streaming.Plan, error) {
		plan := streaming.Sort(streaming.MapTask(streaming.TextInput(),
			func(c *streaming.Context[string, int], lines iter.Seq2[int64, string]) error {
				path, err := c.SideFile("prefix")
				if err != nil {
					return err
				}
				prefix, err := os.ReadFile(path)
				for _, line := range lines {
					c.Emit(string(prefix)+line, 1)
				}
				return err
			}))
		plan.Reducers, plan.TotalOrder = 2, true
		return plan, nil
	}}
	source, temp := filepath.Join(t.TempDir(), "p.txt"), t.TempDir()
	if err := os.WriteFile(source, []byte("x"), 0o600); err != nil {
		t.Fatal(err)
	}
	input := streamingtest.Input{
		Lines:    []string{"b", "a"},
		Settings: map[string]string{"tmpfiles": "file:" + filepath.ToSlash(source) + "#prefix", "gohadoop.tmp.dir": temp},
	}
	want := map[string]string{"part-r-00000": "xa\t1\n", "part-r-00001": "xb\t1\n"}
	if diff := cmp.Diff(want, streamingtest.Run(t, job, input).Files); diff != "" {
		t.Error(diff)
	}

	input.Settings["tmpfiles"] = "file:" + filepath.ToSlash(source)
	if _, err := streamingtest.Try(t, job, input); err == nil || !strings.Contains(err.Error(), "no side file named prefix") {
		t.Errorf("without the file: %v", err)
	}
	if left, _ := os.ReadDir(temp); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}
