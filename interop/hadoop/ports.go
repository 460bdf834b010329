package hadoop

import (
	"fmt"
	"math/rand/v2"
	"net"
	"sync/atomic"
)

// A daemon binds its port seconds after it is chosen, and again when restarted.
// These lie below the ports that the kernel hands out meanwhile.
const (
	firstPort = 10000
	portCount = 20000
)

var (
	portOffset = rand.Int32N(portCount)
	portsTried atomic.Int32
)

// freeAddrs returns loopback addresses that nothing listens on, and that it has
// not returned before.
func freeAddrs(n int) ([]string, error) {
	var addrs []string
	for len(addrs) < n {
		tried := portsTried.Add(1)
		addr := fmt.Sprint("127.0.0.1:", firstPort+(portOffset+tried)%portCount)
		listener, err := net.Listen("tcp", addr)
		if err == nil {
			addrs = append(addrs, addr)
			_ = listener.Close()
		} else if tried >= portCount {
			return nil, err
		}
	}
	return addrs, nil
}
