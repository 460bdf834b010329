package streaming_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gohadoop/gohadoop/streaming"
	"github.com/gohadoop/gohadoop/streaming/streamingtest"
)

// A batchOutput keeps its records until the task ends, as sqlformat's does for a time.
type batchOutput struct {
	records [][2]string
	file    streaming.RecordWriter[string, string]
}

func (batchOutput) Open(t *streaming.Task) (streaming.RecordWriter[string, string], error) {
	file, err := streaming.TextOutput[string, string]().Open(t)
	return &batchOutput{file: file}, err
}

func (b *batchOutput) Write(key, value string) error {
	b.records = append(b.records, [2]string{key, value})
	return nil
}

func (b *batchOutput) Close() error {
	for _, record := range b.records {
		if err := b.file.Write(record[0], record[1]); err != nil {
			return err
		}
	}
	return b.file.Close()
}

// Read and Sort spare the copying of records only where nothing keeps one.
func TestKeptStringsDoNotChange(t *testing.T) {
	var lines []string
	for i := range 20000 { // These fill a reader's buffer several times.
		lines = append(lines, fmt.Sprintf("%05d\t%05[1]d%s", i, strings.Repeat("v", i%70)))
	}
	read := streaming.Read(streaming.KeyValueInput())
	copied, split := streaming.MapOnly(read), streaming.MapOnly(read)
	copied.Output = batchOutput{}
	split.Output = streaming.SplitOutput(streaming.TextOutput[string, string](), func(key, _ string) string { return key[:2] })
	sorted := streaming.Sort(read)
	sorted.Output = batchOutput{}

	for name, plan := range map[string]streaming.Plan{"copied": copied, "split": split, "sorted": sorted} {
		result, err := streamingtest.Try(t, jobOf(plan), streamingtest.Input{Lines: lines})
		if err != nil || !slices.Equal(result.Lines, lines) {
			t.Errorf("%s: got other records, and the error %v", name, err)
		}
	}
}
