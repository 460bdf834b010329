package shuffle

import "golang.org/x/sys/unix"

// preferHugePages saves most page faults and TLB misses. It is only a hint.
func preferHugePages(arena []byte) { _ = unix.Madvise(arena, unix.MADV_HUGEPAGE) }
