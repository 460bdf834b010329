// Package backoff paces the retries of something that is expected to mend itself.
package backoff

import (
	"context"
	"math/rand/v2"
	"time"
)

const (
	// Most of what HDFS calls "not yet" is over within a millisecond.
	firstPause   = 500 * time.Microsecond
	longestPause = time.Second
)

// Retries is the state of one series of attempts.
type Retries struct {
	limit, pause time.Duration
	deadline     time.Time
}

// Within allows retries for limit, counted from the first failure.
func Within(limit time.Duration) Retries { return Retries{limit: limit} }

// Wait pauses, for longer each time, and reports whether to try again. It is
// false once the limit has passed or ctx has ended.
func (r *Retries) Wait(ctx context.Context) bool {
	if r.pause == 0 {
		r.deadline = time.Now().Add(r.limit)
	}
	left := time.Until(r.deadline)
	if left <= 0 {
		return false
	}
	r.pause = min(max(2*r.pause, firstPause), longestPause)
	select {
	case <-ctx.Done():
		return false
	case <-time.After(min(left, r.pause+rand.N(r.pause/2))):
		return true
	}
}
