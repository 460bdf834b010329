package datatransfer

import (
	"context"
	"errors"
	"net"
	"os"
	"slices"
	"sync"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

// maxIdle bounds the kept connections, each of which holds a DataNode's thread.
const maxIdle = 64

// DialerConfig says how a client reaches DataNodes.
type DialerConfig struct {
	Dial        func(ctx context.Context, network, addr string) (net.Conn, error)
	UseHostname bool
	// Timeout is how long a DataNode may stay silent.
	Timeout time.Duration
	// TimeoutStep is added for each node of a pipeline. DataNodes do the same, so the
	// one nearest to a silent node is the first to give up, and names it.
	TimeoutStep time.Duration
	// IdleTimeout is how long a connection is kept for another read.
	IdleTimeout time.Duration
}

// Dialer starts operations on DataNodes, and keeps connections for reuse. An
// operation ends when its context does. A Dialer is safe for concurrent use.
type Dialer struct {
	config DialerConfig
	ctx    context.Context // ends all connections
	cancel context.CancelFunc

	mu   sync.Mutex
	idle []*conn // oldest first
}

// NewDialer returns a Dialer, which the caller must Close.
func NewDialer(config DialerConfig) *Dialer {
	d := &Dialer{config: config}
	d.ctx, d.cancel = context.WithCancel(context.Background())
	return d
}

// Close ends all connections.
func (d *Dialer) Close() {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, c := range d.idle {
		c.retire()
	}
	d.idle = nil
	d.cancel()
}

// RPCAddr returns where a DataNode answers Hadoop RPC.
func (d *Dialer) RPCAddr(node *hdfspb.DatanodeInfo) string {
	return joinHostPort(d.host(node), node.Id.GetIpcPort())
}

func (d *Dialer) host(node *hdfspb.DatanodeInfo) string {
	if d.config.UseHostname {
		return node.Id.GetHostName()
	}
	return node.Id.GetIpAddr()
}

// request is an operation for a DataNode.
type request struct {
	node    *hdfspb.DatanodeInfo
	op      Op
	message proto.Message
	timeout time.Duration
	// due is how many bytes of data it asks for.
	due int64
}

// start sends a request, and returns the connection if the DataNode accepts. The
// response comes back with a refusal too.
func (d *Dialer) start(ctx context.Context, r request) (*conn, *hdfspb.BlockOpResponse, error) {
	addr := joinHostPort(d.host(r.node), r.node.Id.GetTransferPort())
	if c := d.takeIdle(addr); c != nil {
		response, err := c.start(ctx, r)
		// The DataNode may have dropped the connection while it lay idle.
		if response != nil || errors.Is(err, os.ErrDeadlineExceeded) || ctx.Err() != nil {
			return c, response, err
		}
	}
	c, err := d.dial(ctx, addr)
	if err != nil {
		return nil, nil, &NodeError{r.node, err}
	}
	response, err := c.start(ctx, r)
	return c, response, err
}

// dial is where the layers below block packets are put together.
func (d *Dialer) dial(ctx context.Context, addr string) (*conn, error) {
	if d.ctx.Err() != nil {
		return nil, net.ErrClosed
	}
	dialCtx, cancel := context.WithTimeout(ctx, d.config.Timeout)
	defer cancel()
	socket, err := d.config.Dial(dialCtx, "tcp", addr)
	if err != nil {
		if errors.Is(dialCtx.Err(), context.DeadlineExceeded) && ctx.Err() == nil {
			return nil, silence(d.config.Timeout)
		}
		return nil, withoutAddress(err)
	}
	return newConn(d, addr, socket), nil
}

func (d *Dialer) takeIdle(addr string) *conn {
	d.mu.Lock()
	defer d.mu.Unlock()
	for i, c := range slices.Backward(d.idle) {
		if c.addr == addr {
			d.idle = slices.Delete(d.idle, i, i+1)
			c.expiry.Stop()
			return c
		}
	}
	return nil
}

// keep takes a connection whose operation has ended well.
func (d *Dialer) keep(c *conn) {
	if !c.unwatch() {
		c.close()
		return
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.idle) == maxIdle {
		d.idle[0].retire()
		d.idle = slices.Delete(d.idle, 0, 1)
	}
	d.idle = append(d.idle, c)
	if c.expiry == nil {
		c.expiry = time.AfterFunc(d.config.IdleTimeout, func() { d.expire(c) })
	} else {
		c.expiry.Reset(d.config.IdleTimeout)
	}
}

func (d *Dialer) expire(c *conn) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if i := slices.Index(d.idle, c); i >= 0 {
		d.idle = slices.Delete(d.idle, i, i+1)
		c.retire()
	}
}
