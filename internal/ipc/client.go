package ipc

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"math"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/backoff"
)

// RetriableException is how a service that is starting asks for patience.
const RetriableException Exception = "org.apache.hadoop.ipc.RetriableException"

// ErrClientClosed is the error of calls that are made after Close, or ended by it.
var ErrClientClosed = errors.New("the client is closed")

// ErrUnavailable is matched by the error of a call that no active server answered.
var ErrUnavailable = errors.New("no server is available")

// DialFunc opens a connection.
type DialFunc func(ctx context.Context, network, addr string) (net.Conn, error)

// ClientConfig says whom a Client calls, and how long it waits.
type ClientConfig struct {
	// Service names the server in messages, such as "NameNode".
	Service string
	// Protocol is the name of the Java interface.
	Protocol string
	// Addresses are the servers, of which at most one is active.
	Addresses []string
	User      string
	Dial      DialFunc

	// Silence is how long a server may take to accept a connection, or say
	// nothing while calls wait.
	Silence time.Duration
	// Probe is a cheap method without arguments. It is called halfway through a
	// silence, to tell a slow call from a dead server.
	Probe string
	// CallTimeout bounds one attempt at a call. Zero sets no bound.
	CallTimeout time.Duration
	// Patience is how long a call is retried while the service restarts or fails
	// over. A service that has never answered is tried once at each address.
	Patience time.Duration
}

// Client multiplexes calls over one connection, which it opens when needed. A
// call is retried under its first id, by which a server knows not to run it
// twice. A Client is safe for concurrent use.
type Client struct {
	config   ClientConfig
	id       [16]byte
	lastCall atomic.Uint32
	answered atomic.Bool

	ctx     context.Context
	cancel  context.CancelCauseFunc
	running sync.WaitGroup

	mu     sync.Mutex
	active int // index of the address that is believed to be active
	conn   *clientConn
}

// NewClient returns a client that has not connected yet.
func NewClient(config ClientConfig) *Client {
	c := &Client{config: config}
	rand.Read(c.id[:])
	c.ctx, c.cancel = context.WithCancelCause(context.Background())
	return c
}

// Close ends the connection and all calls.
func (c *Client) Close() {
	c.mu.Lock()
	c.cancel(ErrClientClosed)
	c.mu.Unlock()
	c.running.Wait()
}

// Call calls a method. A nil response is not decoded. An exception from the
// server is a *RemoteError.
func (c *Client) Call(ctx context.Context, method string, request, response proto.Message) error {
	call := outgoing{id: c.nextID(), method: method, request: request}
	retries := backoff.Within(c.config.Patience)
	var round unavailableError
	for ; ; call.retries++ {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		conn, err := c.connect()
		if err != nil {
			return err
		}
		err = conn.call(ctx, call, response)
		remote, _ := errors.AsType[*RemoteError](err)
		_, broken := errors.AsType[*connError](err)
		switch {
		case broken, remote != nil && remote.Class == StandbyException:
			c.failOver(conn)
			round = append(round, fmt.Errorf("%s %s: %w", c.config.Service, conn.addr, err))
			if len(round) < len(c.config.Addresses) {
				continue
			}
			err, round = round, nil
		case remote == nil || remote.Class != RetriableException:
			return err
		}
		if !c.answered.Load() || !retries.Wait(ctx) {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			return err
		}
	}
}

func (c *Client) nextID() int32 { return int32(c.lastCall.Add(1) & math.MaxInt32) }

func (c *Client) connect() (*clientConn, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ctx.Err() != nil {
		return nil, ErrClientClosed
	}
	if c.conn == nil || c.conn.ctx.Err() != nil {
		c.conn = newClientConn(c, c.config.Addresses[c.active])
		c.running.Go(c.conn.run)
	}
	return c.conn, nil
}

// failOver moves on to the next address, unless another call has done so.
func (c *Client) failOver(from *clientConn) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.conn == from {
		c.conn, c.active = nil, (c.active+1)%len(c.config.Addresses)
		from.cancel(&connError{errNotActive})
	}
}

var errNotActive = errors.New("it is not active")

// unavailableError says what was wrong at each address.
type unavailableError []error

func (e unavailableError) Error() string {
	lines := make([]string, len(e))
	for i, err := range e {
		lines[i], _, _ = strings.Cut(err.Error(), "\n")
	}
	return strings.Join(lines, "; ")
}

// Is looks at each cause. There is no Unwrap, since a standby's exception is
// not the answer to the call.
func (e unavailableError) Is(target error) bool {
	return target == ErrUnavailable || errors.Is(errors.Join(e...), target)
}
