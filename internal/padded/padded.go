// Package padded allocates values that have their cache lines to themselves.
//
// Go packs small objects together, whichever goroutine they belong to. One that a
// task writes for every record would keep taking the line from a task on another
// core.
package padded

const cacheLine = 128

// New returns a pointer to a copy of value.
func New[T any](value T) *T {
	box := new(struct {
		_     [cacheLine]byte
		value T
		_     [cacheLine]byte
	})
	box.value = value
	return &box.value
}

// Slice returns n zero values of a type of at least eight bytes.
func Slice[T any](n int) []T {
	const margin = cacheLine / 8
	return make([]T, n+2*margin)[margin : margin+n : margin+n]
}
