package port

import (
	"net/netip"
	"syscall"

	"golang.org/x/sys/unix"
)

// tuneLoopback picks a congestion control that does not pace its packets, and
// that every kernel has. Where BBR is the default, its pacing slows a read over
// loopback by up to a third.
func tuneLoopback(_, address string, socket syscall.RawConn) error {
	if bound, _ := netip.ParseAddrPort(address); !bound.Addr().IsLoopback() {
		return nil
	}
	return socket.Control(func(fd uintptr) {
		_ = unix.SetsockoptString(int(fd), unix.IPPROTO_TCP, unix.TCP_CONGESTION, "reno") // only speed depends on it
	})
}
