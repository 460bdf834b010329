package shell

import (
	"context"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	// defaultWorkers hides the round trips of small files and single calls.
	defaultWorkers = 32
	// defaultWindow is how far work may run ahead of the oldest that has not finished.
	defaultWindow = 4096
)

// A queue runs work side by side, and gives its results in the order in which it was started. So
// the output of a parallel command is that of a serial one.
type queue struct {
	workers *semaphore.Weighted
	window  int
	pending []*job
}

type job struct {
	done   chan struct{}
	finish func() error
}

func (q *queue) resize(workers int64, window int) {
	q.workers, q.window = semaphore.NewWeighted(workers), window
}

// start runs work in the place of so many workers. What work returns runs in its turn, on the
// verb's goroutine, where it may print.
func (r *run) start(weight int64, work func() (finish func() error)) {
	r.finish(r.queue.window - 1)
	_ = r.queue.workers.Acquire(context.Background(), weight)
	j := &job{done: make(chan struct{})}
	r.queue.pending = append(r.queue.pending, j)
	go func() {
		j.finish = work()
		r.queue.workers.Release(weight)
		close(j.done)
	}()
}

// startLine runs work whose result is some text to print.
func (r *run) startLine(work func() (string, error)) {
	r.start(1, func() func() error {
		text, err := work()
		return func() error {
			if err == nil {
				r.print(text)
			}
			return err
		}
	})
}

// then runs finish after the results of all work started before it.
func (r *run) then(finish func() error) {
	r.queue.pending = append(r.queue.pending, &job{finish: finish})
	r.finish(r.queue.window)
}

// wait gives the results of all work.
func (r *run) wait() { r.finish(0) }

// finish gives the results that are ready, and waits for more until at most keep are pending.
func (r *run) finish(keep int) {
	for q := &r.queue; len(q.pending) > 0; {
		j := q.pending[0]
		if j.done != nil {
			select {
			case <-j.done:
			default:
				if len(q.pending) <= keep {
					return
				}
				receive(r, j.done)
			}
		}
		q.pending[0], q.pending = nil, q.pending[1:]
		r.report(j.finish())
	}
}

// patience is how long printed text may sit in the buffer while a command waits.
const patience = 50 * time.Millisecond

// receive reads from c, and shows what has been printed if that takes long.
func receive[T any](r *run, c <-chan T) (value T, ok bool) {
	select {
	case value, ok = <-c:
		return value, ok
	case <-time.After(patience):
		r.flush()
	}
	value, ok = <-c
	return value, ok
}

// poll asks until the answer is yes: at once, and then ever more slowly.
func (r *run) poll(done func() (bool, error)) error {
	for pause := 10 * time.Millisecond; ; pause = min(2*pause, time.Second) {
		if ok, err := done(); ok || err != nil {
			return err
		}
		if err := r.sleep(pause); err != nil {
			return err
		}
	}
}

func (r *run) sleep(d time.Duration) error {
	r.flush()
	select {
	case <-time.After(d):
		return nil
	case <-r.ctx.Done():
		return r.ctx.Err()
	}
}
