package streaming_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/streaming"
)

func ExampleRun() {
	byLength := func(c *streaming.Context[int, string], _ int64, line string) error {
		for word := range strings.FieldsSeq(line) {
			c.Emit(len(word), word)
		}
		return nil
	}
	list := func(c *streaming.Context[int, string], words *streaming.Group[int, string]) error {
		c.Emit(words.Key, strings.Join(slices.Collect(words.Values()), " "))
		return nil
	}
	job := streaming.Job{Name: "lengths", Build: func(*conf.Reader) (streaming.Plan, error) {
		return streaming.MapReduce(streaming.Map(streaming.TextInput(), byLength), streaming.Reduce(list)), nil
	}}

	dir, _ := os.MkdirTemp("", "example")
	defer os.RemoveAll(dir)
	in, out := filepath.Join(dir, "in.txt"), filepath.Join(dir, "out")
	_ = os.WriteFile(in, []byte("to be or not\nto be\n"), 0o666)

	counters, err := streaming.Run(context.Background(), job, streaming.Options{Inputs: []string{in}, Output: out, Settings: conf.New()})
	if err != nil {
		log.Print(err)
		return
	}
	part, _ := os.ReadFile(filepath.Join(out, "part-r-00000"))
	fmt.Print(string(part))
	fmt.Println(counters[streaming.TaskCounters]["MAP_OUTPUT_RECORDS"], "words")
	// Output:
	// 2	to be or to be
	// 3	not
	// 6 words
}
