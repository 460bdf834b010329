package hdfsfs_test

import (
	"context"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/gohadoop/gohadoop/hdfsfs"
	"github.com/gohadoop/gohadoop/localcluster"
)

// network stands between a client and the DataNodes.
type network struct {
	dials, received, writes atomic.Int64
	// Any connection ends when received reaches cutAt, which then is spent.
	cutAt atomic.Int64
	// The byte that brings received to flipAt is changed.
	flipAt atomic.Int64

	// The next bytes to arrive are replaced by forged.
	forged atomic.Pointer[[]byte]
	// refusals is how many dials will fail.
	refusals atomic.Int64

	// hung holds the addresses for which any timeout passes at once.
	hung sync.Map

	mu    sync.Mutex
	addrs []string
}

func (f fixture) tapped(more settings) (fixture, *network) {
	f.t.Helper()
	n, connection := new(network), f.cluster.ClientOptions()
	connection.DatanodeDialFunc = func(ctx context.Context, kind, addr string) (net.Conn, error) {
		if n.refusals.Add(-1) >= 0 {
			return nil, syscall.ECONNREFUSED
		}
		n.dials.Add(1)
		n.mu.Lock()
		n.addrs = append(n.addrs, addr)
		n.mu.Unlock()
		conn, err := new(net.Dialer).DialContext(context.WithoutCancel(ctx), kind, addr) // however starved the test is
		return tappedConn{conn, n}, err
	}
	return f.connect(hdfsfs.Options{Connection: &connection}, more), n
}

// last returns the DataNode that was dialled last.
func (n *network) last() string {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.addrs[len(n.addrs)-1]
}

// hang spares a test short timeouts, which healthy nodes could miss too.
func (n *network) hang(node localcluster.DataNode) {
	node.Hang()
	n.hung.Store(node.Addr(), true)
}

type tappedConn struct {
	net.Conn
	*network
}

func (c tappedConn) SetReadDeadline(deadline time.Time) error {
	if _, hung := c.hung.Load(c.RemoteAddr().String()); hung {
		deadline = time.Now()
	}
	return c.Conn.SetReadDeadline(deadline)
}

func (c tappedConn) Write(p []byte) (int, error) {
	c.writes.Add(1)
	if _, hung := c.hung.Load(c.RemoteAddr().String()); hung {
		_ = c.SetReadDeadline(time.Now()) // for a read that is waiting already
	}
	return c.Conn.Write(p)
}

func (c tappedConn) Read(p []byte) (int, error) {
	before := c.received.Load()
	if cut := c.cutAt.Load(); cut > before {
		p = p[:min(int64(len(p)), cut-before)]
	} else if cut != 0 && c.cutAt.CompareAndSwap(cut, 0) {
		c.Close()
		return 0, io.EOF
	}
	n, err := c.Conn.Read(p)
	if forged := c.forged.Swap(nil); forged != nil {
		return copy(p, *forged), nil
	}
	if flip := c.flipAt.Load(); before < flip && flip <= before+int64(n) {
		p[flip-before-1] ^= 0x10
	}
	c.received.Add(int64(n))
	return n, err
}
