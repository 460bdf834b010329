// Packfiles packs small files into a SequenceFile of paths and contents.
package main

import (
	"errors"
	"io"
	"math"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/streaming"
)

var job = streaming.Job{
	Name: "packfiles",
	Help: "Packs files into a SequenceFile of Text paths and BytesWritable contents.",
	Build: func(*conf.Reader) (streaming.Plan, error) {
		plan := streaming.Sort(streaming.Read(wholeFiles{}))
		plan.TotalOrder = true
		plan.Output = streaming.SequenceFileOutput[string, []byte]()
		return plan, nil
	},
}

// wholeFiles is an input format, much like the stock streaming.WholeFileInput.
type wholeFiles struct{}

func (wholeFiles) Splits(t *streaming.Task) ([]streaming.Split, error) { return t.FileSplits(nil) }

func (wholeFiles) Read(t *streaming.Task, split streaming.Split, yield func(path string, content []byte) bool) error {
	if split.Length > math.MaxInt32 {
		return errors.New("the file is too large for a BytesWritable")
	}
	file, err := t.Open(split.Path)
	if err != nil {
		return err
	}
	defer file.Close()
	content := make([]byte, split.Length)
	if _, err := io.ReadFull(file, content); err != nil {
		return err
	}
	yield(split.Path, content)
	return nil
}

func main() { streaming.Main(job) }
