package ipc

import (
	"context"
	"errors"
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/proto/commonpb"
)

// Server answers calls with simple authentication: it believes the user name
// that a client gives.
type Server struct {
	// Protocols are keyed by Java interface name.
	Protocols map[string]Protocol
	// Intercept, if set, is called in place of each known method.
	Intercept func(*Call, Handler) (proto.Message, error)
}

// Protocol holds the methods of one Java interface, by name.
type Protocol map[string]Handler

// Handler answers one call. An error that is no *RemoteError reaches the client
// as an IOException.
//
// A connection's calls run one after another, which spares quick calls a
// goroutine switch. So a handler calls [Call.Detach] before it waits.
type Handler func(*Call) (proto.Message, error)

// ErrHangUp from a Handler closes the connection without a reply.
var ErrHangUp = errors.New("hung up on the caller")

// Call is one request. It is valid until its Handler returns.
type Call struct {
	Method string
	User   string
	// Machine is the caller's IP address.
	Machine string
	// ClientID and ID together are the same in every retry of a call.
	ClientID []byte
	ID       int32

	conn     *serverConn
	header   envelope
	request  frame
	detached bool
}

// Context ends when the connection does.
func (c *Call) Context() context.Context { return c.conn.ctx }

// Decode reads the request, and may be called once.
func (c *Call) Decode(request proto.Message) error {
	err := c.request.checkFields(request)
	if err == nil {
		err = c.request.decode(request)
	}
	if err != nil {
		return serverException.coded(commonpb.ErrorCode_FATAL_DESERIALIZING_REQUEST, "Cannot decode the request of %s: %v", c.Method, err)
	}
	return nil
}

// Detach lets the connection's next calls run while this one goes on.
func (c *Call) Detach() {
	if c.detached {
		return
	}
	c.detached = true
	// The next read reuses the frame's buffer.
	c.request, c.ClientID = slices.Clone(c.request), slices.Clone(c.ClientID)
	c.header = envelope{id: c.ID, retries: c.header.retries, clientID: c.ClientID}
	c.conn.handOver()
}

// Message is satisfied by a pointer to the generated message type M.
type Message[M any] interface {
	*M
	proto.Message
}

// Handle makes a Handler of a function that takes a decoded request.
func Handle[M any, Request Message[M]](method func(*Call, Request) (proto.Message, error)) Handler {
	return func(call *Call) (proto.Message, error) {
		request := Request(new(M))
		if err := call.Decode(request); err != nil {
			return nil, err
		}
		return method(call, request)
	}
}

func (s *Server) dispatch(call *Call) (proto.Message, error) {
	protocol := call.header.protocol
	methods, ok := s.Protocols[string(protocol)]
	if !ok {
		return nil, noSuchProtocolException.coded(commonpb.ErrorCode_ERROR_NO_SUCH_PROTOCOL, "Unknown protocol: %s", protocol)
	}
	handler, ok := methods[call.Method]
	if !ok {
		return nil, noSuchMethodException.coded(commonpb.ErrorCode_ERROR_NO_SUCH_METHOD, "Unknown method %s called on %s protocol.", call.Method, protocol)
	}
	if s.Intercept != nil {
		return s.Intercept(call, handler)
	}
	return handler(call)
}
