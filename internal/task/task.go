// Package task runs one map task or one reduce task, and commits their output.
// It sees only bytes; package streaming adapts typed jobs to it, and a runner
// decides where and when each task runs.
package task

import (
	"fmt"
	"io"
	"math/rand/v2"
	"time"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/shuffle"
	"github.com/gohadoop/gohadoop/internal/storage"
)

// A Program is the code of a job. Its methods are called concurrently.
type Program interface {
	Shape() Shape
	// Map reads the task's splits. In a map-only job out is zero, and Map
	// writes the job's output itself.
	Map(c *Context, out MapOutput) error
	// Combine reduces part of one partition of a map task's sorted output.
	Combine(c *Context, in *shuffle.Merger, out *shuffle.Sorter) error
	Reduce(c *Context, in *shuffle.Merger) error
}

// Shape is what the runtime must know about a program.
type Shape struct {
	Reducers  int
	Order     shuffle.Order
	Combining Combining
	// External says that the code is other programs: they are costly to start, and
	// one that has failed may well succeed if run again.
	External bool
}

// Combining says how map output is made smaller before the shuffle.
type Combining int

// The ways of combining.
const (
	NoCombiner Combining = iota
	// FoldFirst has Program.Map fold values in a table, before the sort.
	FoldFirst
	// CombineSorted has Program.Combine called after the sort.
	CombineSorted
)

// MapOutput is where a map task puts its records.
type MapOutput struct {
	Sorter *shuffle.Sorter
	// TableArena is the memory for a shuffle.Table, under FoldFirst.
	TableArena []byte
}

// A Job is what all tasks of one run share. Nothing changes it once they start.
type Job struct {
	// Name finds the program again in a fresh process.
	Name     string
	ID       string
	Program  Program
	Settings *conf.Configuration
	Paths    *storage.Resolver
	// Staging is the folder in which each attempt has a folder for its files.
	Staging storage.Path
	// Log takes whole lines, such as those of a child's stderr, from any goroutine.
	Log io.Writer
}

// NewJobID returns an id in the form of Hadoop's local runner.
func NewJobID() string {
	return fmt.Sprintf("job_local%d%05d_0001", time.Now().Unix(), rand.IntN(100000))
}

// Kind is Hadoop's letter for a kind of task.
type Kind string

// The kinds of task.
const (
	Map    Kind = "m"
	Reduce Kind = "r"
)

// A Spec describes one attempt at a task. It is plain data, so that it can go to
// another process.
type Spec struct {
	Kind Kind
	// Number is that of the task's part file; a reducer's is its partition.
	Number  int
	Attempt int
	Splits  []Split
}

// A Split is one piece of a job's input.
type Split struct {
	// Mapper says which of the program's mappers reads it.
	Mapper        int
	Path          string
	Start, Length int64
	Data          []byte
	// Alone keeps the split from sharing a task with others.
	Alone bool
	// Memory is what reading it needs on each core, beyond a plain buffer.
	Memory int
}

// Size returns the bytes of input that a map task has.
func (s Spec) Size() int64 {
	var size int64
	for _, split := range s.Splits {
		size += split.Length
	}
	return size
}

func (s Spec) String() string {
	if s.Kind == Map {
		return fmt.Sprintf("map task %d", s.Number)
	}
	return fmt.Sprintf("reduce task %d", s.Number)
}
