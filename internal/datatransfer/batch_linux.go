package datatransfer

import (
	"net"
	"syscall"
)

// lowWaterSetter returns a function that sets how many bytes make a socket readable, or nil.
func lowWaterSetter(socket net.Conn) func(int) {
	tcp, ok := socket.(*net.TCPConn)
	if !ok {
		return nil
	}
	raw, err := tcp.SyscallConn()
	if err != nil {
		return nil
	}
	return func(n int) {
		// Without it reads only cost more.
		_ = raw.Control(func(fd uintptr) { _ = syscall.SetsockoptInt(int(fd), syscall.SOL_SOCKET, syscall.SO_RCVLOWAT, n) })
	}
}
