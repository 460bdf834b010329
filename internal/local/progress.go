package local

import (
	"sync/atomic"
	"time"

	"github.com/gohadoop/gohadoop/internal/shuffle"
	"github.com/gohadoop/gohadoop/internal/task"
)

const progressInterval = 100 * time.Millisecond

// A localTask is a task's place in a job. Its atomic fields are read for progress.
type localTask struct {
	spec   task.Spec
	size   int64
	input  []shuffle.Run
	output [][]shuffle.Run

	attempt   atomic.Pointer[task.Context]
	succeeded atomic.Bool
}

// A phase is all the maps, or all the reduces.
type phase struct {
	slots, attempts int
	tasks           atomic.Pointer[[]*localTask] // nil until the phase starts
}

// fraction weighs each task by its input, and by one byte more for finishing.
func (p *phase) fraction() float64 {
	tasks := p.tasks.Load()
	if tasks == nil {
		return 0
	}
	var done, total int64
	for _, t := range *tasks {
		total += t.size + 1
		if c := t.attempt.Load(); t.succeeded.Load() {
			done += t.size + 1
		} else if c != nil {
			done += min(c.Advanced(), t.size)
		}
	}
	if total == 0 {
		return 1
	}
	return float64(done) / float64(total)
}
