package ipc

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net"
	"sync"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/proto/commonpb"
)

const (
	maxRequestSize = 8 << 20
	// maxDetached bounds the calls that wait at once on one connection.
	maxDetached = 1024
	// maxBatch is how many bytes of replies may be held back for one write.
	maxBatch = 64 << 10
	// stallTimeout is how long a peer may take over a frame that it has begun.
	stallTimeout = time.Minute
)

const browserReply = "HTTP/1.1 404 Not Found\r\nContent-Type: text/plain\r\nConnection: close\r\n\r\n" +
	"This is the Hadoop RPC port. The web page has a port of its own.\r\n"

type serverConn struct {
	server *Server
	conn   net.Conn
	ctx    context.Context
	cancel context.CancelFunc

	// These belong to the one goroutine that is reading.
	in       *bufio.Reader
	frames   frameReader
	midFrame bool
	user     string
	machine  string

	readers  sync.WaitGroup
	detached chan struct{}

	outMu sync.Mutex
	out   []byte
}

// ServeConn answers calls until the peer leaves or breaks the protocol, or ctx
// ends. It closes conn, and returns once all of its calls have.
func (s *Server) ServeConn(ctx context.Context, conn net.Conn) {
	defer conn.Close()
	c := &serverConn{server: s, conn: conn, detached: make(chan struct{}, maxDetached), midFrame: true}
	c.ctx, c.cancel = context.WithCancel(ctx)
	defer c.cancel()
	context.AfterFunc(c.ctx, func() { conn.Close() })
	c.machine, _, _ = net.SplitHostPort(conn.RemoteAddr().String())
	c.in = bufio.NewReader(c)
	c.frames = frameReader{r: c.in, limit: maxRequestSize}

	if c.readPreamble() {
		c.readCalls()
		c.readers.Wait()
	}
}

// Read is what c.in calls when it has run dry. Replies are sent only then, so
// that calls which arrived together are answered in one write.
func (c *serverConn) Read(p []byte) (int, error) {
	c.flush()
	var deadline time.Time
	if c.midFrame {
		deadline = time.Now().Add(stallTimeout)
	}
	if err := c.conn.SetReadDeadline(deadline); err != nil {
		return 0, err
	}
	return c.conn.Read(p)
}

func (c *serverConn) readPreamble() bool {
	var preamble [7]byte
	if _, err := io.ReadFull(c.in, preamble[:]); err != nil {
		return false
	}
	switch start, auth := string(preamble[:4]), preamble[6]; {
	case start == "GET ":
		c.out = append(c.out, browserReply...)
		c.flush()
	case start != magic || preamble[4] != version:
		c.refuse(versionMismatch.coded(commonpb.ErrorCode_FATAL_VERSION_MISMATCH,
			"Server IPC version %d cannot communicate with client version %d", version, preamble[4]))
	case auth != authNone && auth != authSASL:
		c.refuse(badHeader("Unknown auth protocol %d", auth))
	default:
		return true
	}
	return false
}

// readCalls reads and answers calls, until one of them detaches and so leaves
// the reading to another goroutine.
func (c *serverConn) readCalls() {
	for c.ctx.Err() == nil {
		c.midFrame = false
		if _, err := c.in.Peek(1); err != nil {
			break
		}
		c.midFrame = true
		f, err := c.frames.next()
		if errors.Is(err, errFrameTooLong) {
			c.refuse(badHeader("%v", err))
		}
		if err != nil {
			break
		}
		if detached := c.answer(f); detached {
			c.flush()
			<-c.detached
			return
		}
	}
	c.flush()
	c.cancel()
}

func (c *serverConn) handOver() {
	c.detached <- struct{}{}
	c.readers.Go(c.readCalls)
}

func (c *serverConn) answer(f frame) (detached bool) {
	call := &Call{User: c.user, Machine: c.machine, conn: c, request: f}
	header := &call.header
	if err := header.decodeCallHeader(&call.request); err != nil {
		c.refuse(badHeader("Cannot decode the call's header: %v", err))
		return false
	}
	switch id := header.id; {
	case id == callPing:
	case id == callSASL:
		// Success without a challenge tells the client to use simple authentication.
		c.reply(header, &commonpb.Sasl{State: commonpb.SaslState_SASL_SUCCESS.Enum()}, nil)
	case id == callContext && c.user == "":
		var opening commonpb.ConnectionContext
		if call.request.decode(&opening) != nil || opening.GetUser().GetEffectiveUser() == "" {
			c.reply(header, nil, badHeader("The connection context names no user"))
		}
		c.user = opening.GetUser().GetEffectiveUser()
	case id < 0 || c.user == "":
		c.reply(header, nil, badHeader("Call %d is out of place", id))
	case header.kind != uint64(commonpb.RpcKind_RPC_PROTOCOL_BUFFER) || header.operation != 0 || header.decodeMethodHeader(&call.request) != nil:
		c.reply(header, nil, badHeader("Call %d is not a protocol buffer call", id))
	default:
		call.Method, call.ClientID, call.ID = string(header.method), header.clientID, id
		response, err := c.server.dispatch(call)
		c.reply(header, response, err)
	}
	return call.detached
}

func badHeader(format string, args ...any) error {
	return serverException.coded(commonpb.ErrorCode_FATAL_INVALID_RPC_HEADER, format, args...)
}

// refuse reports an error that belongs to no call.
func (c *serverConn) refuse(err error) { c.reply(&envelope{id: callInvalid, retries: -1}, nil, err) }

// reply queues the answer to a call.
func (c *serverConn) reply(call *envelope, response proto.Message, err error) {
	hangUp := errors.Is(err, ErrHangUp)
	c.outMu.Lock()
	if err == nil {
		if c.out, err = call.appendSuccess(c.out, response); err != nil {
			err = serverException.coded(commonpb.ErrorCode_ERROR_SERIALIZING_RESPONSE, "%v", err)
		}
	}
	if err != nil && !hangUp {
		header := call.failure(err)
		c.out, err = appendFrame(c.out, header)
		hangUp = err != nil || header.GetStatus() == commonpb.ReplyStatus_FATAL
	}
	full := len(c.out) >= maxBatch
	c.outMu.Unlock()

	if full || hangUp {
		c.flush()
	}
	if hangUp {
		c.cancel()
	}
}

func (c *serverConn) flush() {
	c.outMu.Lock()
	defer c.outMu.Unlock()
	if len(c.out) == 0 {
		return
	}
	if _, err := c.conn.Write(c.out); err != nil {
		c.cancel()
	}
	c.out = c.out[:0]
}
