// Byregion copies traffic records into a file for each region.
package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/streaming"
)

// A record keeps its numbers as they were written.
type record struct{ Phone, Up, Down, Region string }

var job = streaming.Job{
	Name: "byregion",
	Help: "Reads lines of: phone up down region. Copies each to the file REGION.txt.",
	Build: func(*conf.Reader) (streaming.Plan, error) {
		plan := streaming.Sort(streaming.Map(streaming.FieldsInput[record](), byRegion))
		plan.Output = regionFiles{}
		return plan, nil
	},
}

func byRegion(c *streaming.Context[string, record], _ int64, r record) error {
	for _, amount := range []string{r.Up, r.Down} {
		if _, err := strconv.ParseInt(amount, 10, 64); err != nil {
			return fmt.Errorf("the amount %q is not a whole number of 64 bits", amount)
		}
	}
	if strings.ContainsAny(r.Region, "/\x00") {
		return fmt.Errorf("the region %q cannot be the name of a file", r.Region)
	}
	c.Emit(r.Region, r)
	return nil
}

// regionFiles is an output format.
type regionFiles struct{}

func (regionFiles) Open(t *streaming.Task) (streaming.RecordWriter[string, record], error) {
	return &regionWriter{task: t}, nil
}

// A regionWriter gets its records sorted by region, so one open file is enough.
type regionWriter struct {
	task   *streaming.Task
	region string
	file   io.WriteCloser
	buffer bufio.Writer
}

func (w *regionWriter) Write(region string, r record) error {
	if region != w.region {
		if err := w.Close(); err != nil {
			return err
		}
		file, err := w.task.Create(region + ".txt")
		if err != nil {
			return err
		}
		w.region, w.file = region, file
		w.buffer.Reset(file)
	}
	_, err := w.buffer.WriteString(r.Phone + "\t" + r.Up + "\t" + r.Down + "\t" + r.Region + "\n")
	return err
}

func (w *regionWriter) Close() error {
	file := w.file
	if w.file = nil; file == nil {
		return nil
	}
	return errors.Join(w.buffer.Flush(), file.Close())
}

func main() { streaming.Main(job) }
