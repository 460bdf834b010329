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
		c.reply(nil, nil, versionMismatch.coded(commonpb.ErrorCode_FATAL_VERSION_MISMATCH,
			"Server IPC version %d cannot communicate with client version %d", version, preamble[4]))
	case auth != authNone && auth != authSASL:
		c.reply(nil, nil, badHeader("Unknown auth protocol %d", auth))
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
			c.reply(nil, nil, badHeader("%v", err))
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
	header := new(commonpb.CallHeader)
	if err := f.decode(header); err != nil {
		c.reply(nil, nil, badHeader("Cannot decode the call's header: %v", err))
		return false
	}
	var method commonpb.MethodHeader
	switch id := header.GetCallId(); {
	case id == callPing:
	case id == callSASL:
		// Success without a challenge tells the client to use simple authentication.
		c.reply(header, &commonpb.Sasl{State: commonpb.SaslState_SASL_SUCCESS.Enum()}, nil)
	case id == callContext && c.user == "":
		var opening commonpb.ConnectionContext
		if f.decode(&opening) != nil || opening.GetUser().GetEffectiveUser() == "" {
			c.reply(header, nil, badHeader("The connection context names no user"))
		}
		c.user = opening.GetUser().GetEffectiveUser()
	case id < 0 || c.user == "":
		c.reply(header, nil, badHeader("Call %d is out of place", id))
	case header.GetKind() != commonpb.RpcKind_RPC_PROTOCOL_BUFFER || header.GetOperation() != 0 || f.decode(&method) != nil:
		c.reply(header, nil, badHeader("Call %d is not a protocol buffer call", id))
	default:
		call := &Call{Method: method.GetMethod(), User: c.user, Machine: c.machine, ClientID: header.ClientId, ID: id, conn: c, request: f}
		response, err := c.server.dispatch(call, method.GetProtocol())
		c.reply(header, response, err)
		return call.detached
	}
	return false
}

func badHeader(format string, args ...any) error {
	return serverException.coded(commonpb.ErrorCode_FATAL_INVALID_RPC_HEADER, format, args...)
}

// reply queues the answer to a call, which is nil if it could not be read.
func (c *serverConn) reply(call *commonpb.CallHeader, response proto.Message, err error) {
	if errors.Is(err, ErrHangUp) {
		c.flush()
		c.cancel()
		return
	}
	id := int32(callInvalid)
	header := &commonpb.ReplyHeader{Status: commonpb.ReplyStatus_SUCCESS.Enum(), ServerVersion: new(uint32(version))}
	if call != nil {
		id, header.ClientId, header.RetryCount = call.GetCallId(), call.ClientId, call.RetryCount
	}
	header.CallId = new(uint32(id))
	if err != nil {
		response = nil
		describe(header, err)
	}

	c.outMu.Lock()
	c.out, err = appendFrame(c.out, header, response)
	full := len(c.out) >= maxBatch
	c.outMu.Unlock()

	switch {
	case err != nil:
		c.reply(call, nil, serverException.coded(commonpb.ErrorCode_ERROR_SERIALIZING_RESPONSE, "%v", err))
	case header.GetStatus() == commonpb.ReplyStatus_FATAL:
		c.flush()
		c.cancel()
	case full:
		c.flush()
	}
}

func describe(header *commonpb.ReplyHeader, err error) {
	remote, ok := errors.AsType[*RemoteError](err)
	if !ok {
		remote = &RemoteError{Class: IOException}
	}
	header.Status = commonpb.ReplyStatus_ERROR.Enum()
	if remote.fatal() {
		header.Status = commonpb.ReplyStatus_FATAL.Enum()
	}
	header.ExceptionClass = new(string(remote.Class))
	// In Hadoop a stack trace follows, and so clients print just the first line.
	header.ErrorMessage = new(err.Error() + "\n")
	header.ErrorCode = max(remote.Code, commonpb.ErrorCode_ERROR_APPLICATION).Enum()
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
