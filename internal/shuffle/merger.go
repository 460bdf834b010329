package shuffle

import (
	"bytes"
	"io"
	"math/bits"

	"github.com/gohadoop/gohadoop/internal/padded"
)

// A Merger reads several sources as one, in order; on a tie the earlier source
// comes first. It is not safe for concurrent use.
type Merger struct {
	// Key and Value are the current record, and are valid until the next call.
	Key, Value []byte
	// SameKey reports that Key has the same bytes as the record before.
	SameKey bool

	cursors    []cursor
	comparator Comparator
	// losers is a tournament tree: node n has the children 2n and 2n+1, cursor
	// i is the leaf len(cursors)+i, and each node keeps the loser of its match.
	losers []player
	winner player
	ready  bool // the tree is built, and has a winner
	done   bool
	err    error
	stops  []func()
}

// A player has two prefixes of its key, since the keys that meet in a merge are
// close, and often share the first.
type player struct {
	prefix, second prefix // second is zero if prefix is the whole key
	cursor         int
}

// isUndecided reports whether the prefixes leave the order of two players open.
func (p player) isUndecided(q player) bool {
	return (p.prefix^q.prefix)|(p.second^q.second)|(goesOn&^p.second) == 0
}

// lead returns all ones if p comes before q by prefixes and then cursor, and else zero.
func (p player) lead(q player) uint64 {
	_, borrow := bits.Sub64(uint64(p.cursor), uint64(q.cursor), 0)
	_, borrow = bits.Sub64(uint64(p.second), uint64(q.second), borrow)
	_, borrow = bits.Sub64(uint64(p.prefix), uint64(q.prefix), borrow)
	return -borrow
}

// NewMerger merges sources, each of which is in the given order.
func NewMerger(order Order, sources ...Source) *Merger {
	m := padded.New(Merger{cursors: padded.Slice[cursor](len(sources)), losers: padded.Slice[player](len(sources))})
	for i, source := range sources {
		m.cursors[i].source = source
	}
	if len(sources) > 1 {
		m.comparator = order.comparator()
	}
	return m
}

// Next moves to the next record. It returns false at the end or on an error.
func (m *Merger) Next() bool {
	if !m.ready {
		return m.start()
	}
	c := &m.cursors[m.winner.cursor]
	previous, ok := c.advance()
	if ok && c.repeated {
		// An equal key from the same source wins every match again.
		m.Key, m.Value, m.SameKey = c.key, c.value, true
		return true
	}
	last := m.winner
	m.replay(m.enter(m.winner.cursor, ok))
	if !m.present() {
		return false
	}
	m.SameKey = m.winner.prefix == last.prefix && m.winner.second == last.second && (last.second.isWholeKey() || bytes.Equal(m.Key, previous))
	return true
}

func (m *Merger) start() bool {
	if m.done || len(m.cursors) == 0 {
		return false
	}
	if m.comparator != nil {
		m.comparator.Reset(len(m.cursors))
	}
	m.winner, m.ready = m.play(1), true
	return m.present()
}

// present exposes the winner's record, if there is one.
func (m *Merger) present() bool {
	if m.winner.prefix == exhausted || m.err != nil {
		m.ready, m.done = false, true
		return false
	}
	c := &m.cursors[m.winner.cursor]
	m.Key, m.Value = c.key, c.value
	return true
}

// enter makes a player of a cursor that has just advanced.
func (m *Merger) enter(i int, hasRecord bool) player {
	c := &m.cursors[i]
	switch {
	case !hasRecord:
		if m.err == nil {
			m.err = c.err
		}
		return player{exhausted, 0, i}
	case m.comparator != nil:
		// Equal prefixes leave every match to the comparator.
		m.comparator.Load(i, c.key)
		return player{goesOn, goesOn, i}
	case len(c.key) > prefixBytes:
		return player{prefixOf(c.key), prefixOf(c.key[prefixBytes:]), i}
	}
	return player{prefixOf(c.key), 0, i}
}

// play holds the first round below node, and returns its winner.
func (m *Merger) play(node int) player {
	if i := node - len(m.cursors); i >= 0 {
		_, ok := m.cursors[i].advance()
		return m.enter(i, ok)
	}
	winner, loser := m.play(2*node), m.play(2*node+1)
	if tied := loser.isUndecided(winner); tied && m.winsTie(loser, winner) || !tied && loser.lead(winner) != 0 {
		winner, loser = loser, winner
	}
	m.losers[node] = loser
	return winner
}

// replay takes the last winner's successor from its leaf to the root.
func (m *Merger) replay(p player) {
	losers := m.losers
	for node := (len(losers) + p.cursor) / 2; node > 0; node /= 2 {
		rival := losers[node]
		if rival.isUndecided(p) {
			if m.winsTie(rival, p) {
				losers[node], p = p, rival
			}
			continue
		}
		// The outcome is a coin toss, so swap under a mask and not a branch.
		swap := prefix(rival.lead(p))
		firsts, seconds, cursors := (rival.prefix^p.prefix)&swap, (rival.second^p.second)&swap, (rival.cursor^p.cursor)&int(swap)
		losers[node] = player{rival.prefix ^ firsts, rival.second ^ seconds, rival.cursor ^ cursors}
		p = player{p.prefix ^ firsts, p.second ^ seconds, p.cursor ^ cursors}
	}
	m.winner = p
}

// winsTie reports whether a comes before b, given that their prefixes do not say.
func (m *Merger) winsTie(a, b player) bool {
	var order int
	if m.comparator != nil {
		order = m.comparator.Compare(a.cursor, b.cursor)
	} else {
		order = bytes.Compare(m.cursors[a.cursor].key, m.cursors[b.cursor].key)
	}
	return order < 0 || order == 0 && a.cursor < b.cursor
}

// Err returns the error that ended the merge early, if any.
func (m *Merger) Err() error { return m.err }

// Close ends the merge, and waits for the goroutines that feed it.
func (m *Merger) Close() {
	for _, stop := range m.stops {
		stop()
	}
	m.stops, m.ready, m.done = nil, false, true
}

// mergedSource encodes a merge as a run again.
type mergedSource struct {
	merger  *Merger
	block   []byte
	biggest int
}

func (s *mergedSource) read([]byte) ([]byte, error) {
	m, block := s.merger, s.block[:0]
	for len(block) < blockSize && m.Next() {
		block = appendRecord(block, m.Key, m.Value, m.SameKey)
		s.biggest = max(s.biggest, len(m.Key)+len(m.Value))
	}
	if m.err != nil {
		return nil, m.err
	}
	if s.block = block; len(block) == 0 {
		return nil, io.EOF
	}
	return block, nil
}

func (s *mergedSource) largestRecord() int { return s.biggest }
