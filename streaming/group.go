package streaming

import (
	"fmt"
	"iter"

	"github.com/gohadoop/gohadoop/internal/shuffle"
	"github.com/gohadoop/gohadoop/internal/task"
	"github.com/gohadoop/gohadoop/writable"
)

// A Group is the records that one call of a reducer gets. They are read as they
// are asked for, so a group need not fit in memory, and can be gone through only
// once. The Group is reused for the next call; its keys and values are not.
type Group[K, V any] struct {
	// Key is that of the group's first record.
	Key K

	runtime *task.Context
	in      *shuffle.Merger
	types   *recordTypes[K, V]
	same    func(a, b K) bool // nil if only equal bytes make a group

	keyInput, valueInput writable.DataInput

	key   K // of the merger's record
	value V
	state groupState
	// current is set while the reducer is at work on this group.
	current         bool
	groups, records int64
}

type groupState int

const (
	atNextGroup groupState = iota // the merger is at the first record of the next group
	atFirst                       // or of this one, and nobody has taken it
	inside
	atEnd
)

// Values yields the group's values.
func (g *Group[K, V]) Values() iter.Seq[V] {
	return func(yield func(V) bool) {
		for g.checkUnread(); g.next(); {
			if !yield(g.value) {
				return
			}
		}
	}
}

// Records yields each value with its own key. Under a grouping function, as in a
// secondary sort, those differ within a group.
func (g *Group[K, V]) Records() iter.Seq2[K, V] {
	return func(yield func(K, V) bool) {
		for g.checkUnread(); g.next(); {
			if !yield(g.key, g.value) {
				return
			}
		}
	}
}

// checkUnread catches a second loop, which would silently see nothing.
func (g *Group[K, V]) checkUnread() {
	if g.state == atNextGroup || g.state == atEnd {
		g.runtime.Fail(fmt.Errorf("key %s: a group's values can be gone through only once", g.types.describe(g.Key)))
	}
}

// all yields each group in turn.
func (g *Group[K, V]) all(yield func(*Group[K, V]) bool) {
	if g.records == 0 {
		g.advance()
	}
	for {
		for g.state == atFirst || g.state == inside {
			g.advance()
		}
		if g.state == atEnd {
			g.current = false
			return
		}
		g.Key, g.state, g.current = g.key, atFirst, true
		g.groups++
		if !yield(g) {
			return
		}
	}
}

// unread puts back a group that all has just yielded.
func (g *Group[K, V]) unread() { g.state, g.current, g.groups = atNextGroup, false, g.groups-1 }

// borrowValues is for a reducer of ours that is done with each value before the next.
func (g *Group[K, V]) borrowValues() { g.valueInput.Borrow = true }

// next decodes the group's next value, if it has one.
func (g *Group[K, V]) next() bool {
	switch g.state {
	case atFirst:
		g.state = inside
	case inside:
		if g.advance(); g.state != inside {
			return false
		}
	default:
		return false
	}
	in := &g.valueInput
	in.Reset(g.in.Value)
	g.types.values.Decode(in, &g.value)
	return in.Len() == 0 && in.Err() == nil || g.misread("value", in)
}

// advance moves the merger on, and finds out which group its record is in.
func (g *Group[K, V]) advance() {
	if !g.runtime.Proceed() || !g.in.Next() {
		if err := g.in.Err(); err != nil {
			g.runtime.Fail(err)
		}
		g.state = atEnd
		return
	}
	g.records++
	g.state = inside
	if g.in.SameKey && g.types.keysAreImmutable {
		return
	}
	previous, in := g.key, &g.keyInput
	in.Reset(g.in.Key)
	g.types.decodeKey(in, &g.key)
	switch {
	case in.Len() > 0 || in.Err() != nil:
		g.misread("key", in)
	case g.in.SameKey:
	case g.groups == 0 || g.same == nil || !g.same(previous, g.key):
		g.state = atNextGroup
	}
}

func (g *Group[K, V]) misread(part string, in *writable.DataInput) bool {
	g.runtime.Fail(fmt.Errorf("the map output %s's ReadFields does not read what its Write wrote: %w", part, in.Finish()))
	g.state = atEnd
	return false
}
