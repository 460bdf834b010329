//go:build unix

package shuffle

import (
	"fmt"

	"golang.org/x/sys/unix"
)

// allocate maps an arena outside Go's heap. The collector lets garbage grow in
// proportion to the live heap, so arenas inside it would double the budget.
func allocate(size int) ([]byte, error) {
	arena, err := unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		return nil, fmt.Errorf("allocate %d bytes of sort memory: %w", size, err)
	}
	return arena, nil
}

func release(arena []byte) { _ = unix.Munmap(arena) }
