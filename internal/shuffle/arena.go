package shuffle

import "unsafe"

// alignment suits every type that is laid over an arena.
const alignment = 8

func alignUp(n int) int { return (n + alignment - 1) &^ (alignment - 1) }

// overlay views the start of an aligned arena as n values of a pointer-free type.
func overlay[T any](arena []byte, n int) []T {
	var zero T
	arena = arena[:n*int(unsafe.Sizeof(zero))]
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(arena))), n)
}

// Cut divides an arena into two, the first of about n bytes.
func Cut(arena []byte, n int) (first, rest []byte) {
	n &^= alignment - 1
	return arena[:n:n], arena[n:]
}
