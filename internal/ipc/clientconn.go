package ipc

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"slices"
	"sync"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/proto/commonpb"
)

const (
	// maxReplySize is Hadoop's default for ipc.maximum.response.length.
	maxReplySize    = 128 << 20
	replyBufferSize = 32 << 10
	protocolVersion = 1
)

// connError is a failure of the connection, after which a call may or may not have run.
type connError struct{ cause error }

func (e *connError) Error() string { return e.cause.Error() }
func (e *connError) Unwrap() error { return e.cause }

type outgoing struct {
	id, retries int32
	method      string
	request     proto.Message
}

type reply struct {
	body frame
	err  error
}

// clientConn is one connection. Calls may be queued before it is open.
type clientConn struct {
	client *Client
	addr   string
	ctx    context.Context // its cause is why the connection ended
	cancel context.CancelCauseFunc
	socket net.Conn
	queued chan struct{}

	mu      sync.Mutex
	out     []byte
	waiting map[int32]chan reply
}

func newClientConn(client *Client, addr string) *clientConn {
	c := &clientConn{client: client, addr: addr, queued: make(chan struct{}, 1), waiting: map[int32]chan reply{}}
	c.ctx, c.cancel = context.WithCancelCause(client.ctx)
	return c
}

func (c *clientConn) call(ctx context.Context, call outgoing, response proto.Message) error {
	answer := make(chan reply, 1)
	if err := c.send(call, answer); err != nil {
		return err
	}
	var overdue <-chan time.Time
	limit := c.client.config.CallTimeout
	if limit > 0 {
		timer := time.NewTimer(limit)
		defer timer.Stop()
		overdue = timer.C
	}
	var r reply
	select {
	case r = <-answer:
	case <-c.ctx.Done():
		r.err = context.Cause(c.ctx)
	case <-overdue:
		r.err = &connError{fmt.Errorf("no answer to %s in %v: %w", call.method, limit, os.ErrDeadlineExceeded)}
	case <-ctx.Done():
		c.forget(call.id)
		r.err = context.Cause(ctx)
	}
	if r.err != nil || response == nil {
		return r.err
	}
	if err := r.body.decode(response); err != nil {
		return fmt.Errorf("%s %s: malformed answer to %s: %w", c.client.config.Service, c.addr, call.method, err)
	}
	return nil
}

// send queues a call. Its reply is dropped if answer is nil.
func (c *clientConn) send(call outgoing, answer chan reply) (err error) {
	header := c.header(call.id, call.retries)
	method := &commonpb.MethodHeader{Method: &call.method, Protocol: &c.client.config.Protocol, ProtocolVersion: new(uint64(protocolVersion))}
	if call.request == nil {
		call.request = new(commonpb.Empty)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.out, err = appendFrame(c.out, header, method, call.request); err != nil {
		return err
	}
	if answer != nil {
		c.waiting[call.id] = answer
	}
	select {
	case c.queued <- struct{}{}:
	default:
	}
	return nil
}

func (c *clientConn) header(id, retries int32) *commonpb.CallHeader {
	return &commonpb.CallHeader{
		Kind: commonpb.RpcKind_RPC_PROTOCOL_BUFFER.Enum(), Operation: new(uint32(0)),
		CallId: &id, ClientId: c.client.id[:], RetryCount: &retries,
	}
}

// forget returns the channel of a call that was waiting, or nil.
func (c *clientConn) forget(id int32) chan reply {
	c.mu.Lock()
	defer c.mu.Unlock()
	answer := c.waiting[id]
	delete(c.waiting, id)
	return answer
}

func (c *clientConn) run() {
	var writer sync.WaitGroup
	defer writer.Wait()
	err := c.dial()
	if err == nil {
		defer c.socket.Close()
		context.AfterFunc(c.ctx, func() { c.socket.Close() })
		err = c.logIn()
	}
	if err == nil {
		writer.Go(c.writeCalls)
		err = c.readReplies()
	}
	if _, refused := errors.AsType[*RemoteError](err); !refused {
		err = &connError{err}
	}
	c.cancel(err)
}

func (c *clientConn) dial() (err error) {
	ctx, cancel := context.WithTimeout(c.ctx, c.client.config.Silence)
	defer cancel()
	c.socket, err = c.client.config.Dial(ctx, "tcp", c.addr)
	if op, ok := errors.AsType[*net.OpError](err); ok {
		return op.Err // the caller adds the address
	}
	return err
}

// logIn opens the connection with simple authentication, which has no answer.
func (c *clientConn) logIn() error {
	config := &c.client.config
	opening, err := appendFrame(append([]byte(magic), version, 0, authNone),
		c.header(callContext, -1),
		&commonpb.ConnectionContext{User: &commonpb.UserInfo{EffectiveUser: &config.User}, Protocol: &config.Protocol})
	if err == nil {
		_, err = c.socket.Write(opening)
	}
	return err
}

// writeCalls sends all the calls that were queued meanwhile in one write. It
// leaves errors to the reader, which may yet find the server's reason.
func (c *clientConn) writeCalls() {
	var batch []byte
	for {
		select {
		case <-c.ctx.Done():
			return
		case <-c.queued:
		}
		c.mu.Lock()
		batch, c.out = c.out, batch[:0]
		c.mu.Unlock()
		if _, err := c.socket.Write(batch); err != nil {
			return
		}
	}
}

func (c *clientConn) readReplies() error {
	frames := frameReader{r: bufio.NewReaderSize(c, replyBufferSize), limit: maxReplySize}
	for {
		var header commonpb.ReplyHeader
		f, err := frames.next()
		switch {
		case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
			return errors.New("it closed the connection")
		case errors.Is(err, errFrameTooLong):
			return fmt.Errorf("%w; is this its RPC port?", err)
		case err != nil:
			return err
		case f.decode(&header) != nil:
			return errors.New("its answer is not Hadoop RPC; is this its RPC port?")
		}
		c.client.answered.Store(true)

		var r reply
		if header.GetStatus() == commonpb.ReplyStatus_SUCCESS {
			r.body = slices.Clone(f) // each caller decodes its own, in parallel
		} else {
			r.err = &RemoteError{Class: Exception(header.GetExceptionClass()), Message: header.GetErrorMessage(), Code: header.GetErrorCode()}
		}
		if header.GetStatus() == commonpb.ReplyStatus_FATAL {
			return r.err
		}
		if answer := c.forget(int32(header.GetCallId())); answer != nil {
			answer <- r
		}
	}
}

// Read reads from the socket, and fails if the server ignores both the waiting
// calls and a probe.
func (c *clientConn) Read(p []byte) (int, error) {
	config := &c.client.config
	for probed := false; ; {
		if err := c.socket.SetReadDeadline(time.Now().Add(config.Silence / 2)); err != nil {
			return 0, err
		}
		n, err := c.socket.Read(p)
		switch {
		case !errors.Is(err, os.ErrDeadlineExceeded):
			return n, err
		case probed:
			return 0, fmt.Errorf("no answer in %v: %w", config.Silence, os.ErrDeadlineExceeded)
		case c.busy():
			probed = true
			if err := c.send(outgoing{id: c.client.nextID(), method: config.Probe}, nil); err != nil {
				return 0, err
			}
		}
	}
}

func (c *clientConn) busy() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.waiting) > 0
}
