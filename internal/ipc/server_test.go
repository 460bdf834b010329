package ipc

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"runtime"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/proto/commonpb"
)

const testProtocol = "test.Protocol"

// newTestServer's "wait" returns once "release" has been called.
func newTestServer() *Server {
	released, release := context.WithCancel(context.Background())
	return &Server{Protocols: map[string]Protocol{testProtocol: {
		"echo": Handle(func(call *Call, request *commonpb.GroupsRequest) (proto.Message, error) {
			return &commonpb.GroupsResponse{Groups: []string{call.User, request.GetUser()}}, nil
		}),
		"fail":       func(*Call) (proto.Message, error) { return nil, AccessControlException.Errorf("no %d", 1) },
		"plain":      func(*Call) (proto.Message, error) { return nil, io.ErrShortWrite },
		"incomplete": func(*Call) (proto.Message, error) { return &commonpb.Token{}, nil },
		"release":    func(*Call) (proto.Message, error) { release(); return &commonpb.Empty{}, nil },
		"wait": func(call *Call) (proto.Message, error) {
			call.Detach()
			select {
			case <-released.Done():
			case <-call.Context().Done():
			}
			return &commonpb.Empty{}, nil
		},
	}}}
}

func testFrame(id int32, messages ...proto.Message) []byte {
	header := &commonpb.CallHeader{Kind: commonpb.RpcKind_RPC_PROTOCOL_BUFFER.Enum(), CallId: &id, ClientId: []byte("0123456789abcdef")}
	encoded, err := appendFrame(nil, append([]proto.Message{header}, messages...)...)
	if err != nil {
		panic(err)
	}
	return encoded
}

func testCall(id int32, protocol, method string) []byte {
	return testFrame(id, &commonpb.MethodHeader{Method: &method, Protocol: &protocol, ProtocolVersion: new(uint64(1))},
		&commonpb.GroupsRequest{User: new("hello")})
}

var (
	testPreamble = []byte("hrpc\x09\x00\x00")
	testOpening  = slices.Concat(testPreamble, testFrame(callContext, &commonpb.ConnectionContext{User: &commonpb.UserInfo{EffectiveUser: new("ann")}}))
)

// dialTestServer sends bytes to a new server, and returns a reader of its replies.
func dialTestServer(t *testing.T, sent ...[]byte) *frameReader {
	client, server := net.Pipe()
	done := make(chan struct{})
	go func() { newTestServer().ServeConn(t.Context(), server); close(done) }()
	go func() { _, _ = client.Write(slices.Concat(sent...)) }()
	t.Cleanup(func() { <-done })
	return &frameReader{r: client, limit: maxRequestSize}
}

func nextTestReply(t *testing.T, replies *frameReader) (*commonpb.ReplyHeader, frame) {
	t.Helper()
	f, err := replies.next()
	header := new(commonpb.ReplyHeader)
	if err == nil {
		err = f.decode(header)
	}
	if err != nil {
		t.Fatal(err)
	}
	return header, f
}

func TestServerErrorsLeaveTheConnectionOpen(t *testing.T) {
	for _, c := range []struct {
		protocol, method string
		class            Exception
		code             commonpb.ErrorCode
	}{
		{testProtocol, "fail", AccessControlException, commonpb.ErrorCode_ERROR_APPLICATION},
		{testProtocol, "plain", IOException, commonpb.ErrorCode_ERROR_APPLICATION},
		{testProtocol, "incomplete", serverException, commonpb.ErrorCode_ERROR_SERIALIZING_RESPONSE},
		{testProtocol, "unknown", noSuchMethodException, commonpb.ErrorCode_ERROR_NO_SUCH_METHOD},
		{"other", "echo", noSuchProtocolException, commonpb.ErrorCode_ERROR_NO_SUCH_PROTOCOL},
	} {
		replies := dialTestServer(t, testOpening, testCall(7, c.protocol, c.method), testFrame(callPing), testCall(8, testProtocol, "echo"))
		header, _ := nextTestReply(t, replies)
		if header.GetCallId() != 7 || header.GetStatus() != commonpb.ReplyStatus_ERROR || header.GetExceptionClass() != string(c.class) || header.GetErrorCode() != c.code {
			t.Errorf("%s: got %v", c.method, header)
		}
		header, rest := nextTestReply(t, replies)
		var echo commonpb.GroupsResponse
		if err := rest.decode(&echo); err != nil || header.GetCallId() != 8 || !slices.Equal(echo.Groups, []string{"ann", "hello"}) {
			t.Errorf("after %s: got %v, %v, %v", c.method, header, &echo, err)
		}
	}
}

func TestServerRunsLaterCallsWhileOneIsDetached(t *testing.T) {
	replies := dialTestServer(t, testOpening, testCall(1, testProtocol, "wait"), testCall(2, testProtocol, "wait"), testCall(3, testProtocol, "release"))
	var ids []uint32
	for range 3 {
		header, _ := nextTestReply(t, replies)
		ids = append(ids, header.GetCallId())
	}
	if slices.Sort(ids); !slices.Equal(ids, []uint32{1, 2, 3}) {
		t.Errorf("got replies to %v", ids)
	}
}

func TestServerTellsASASLClientToUseSimpleAuthentication(t *testing.T) {
	negotiate := testFrame(callSASL, &commonpb.Sasl{State: commonpb.SaslState_SASL_NEGOTIATE.Enum()})
	_, rest := nextTestReply(t, dialTestServer(t, []byte("hrpc\x09\x00\xdf"), negotiate))
	var sasl commonpb.Sasl
	if err := rest.decode(&sasl); err != nil || sasl.GetState() != commonpb.SaslState_SASL_SUCCESS {
		t.Errorf("got %v, %v", &sasl, err)
	}
}

func TestServerClosesOnBadInput(t *testing.T) {
	for message, sent := range map[string][][]byte{
		"client version 8":      {[]byte("hrpc\x08\x00\x00")},
		"Unknown auth protocol": {[]byte("hrpc\x09\x00\x01")},
		"too long":              {testOpening, {0xff, 0xff, 0xff, 0xff}},
		"call's header":         {testOpening, {0, 0, 0, 2, 0x80, 0x80}},
		"out of place":          {testPreamble, testCall(1, testProtocol, "echo")},
		"names no user":         {testPreamble, testFrame(callContext, &commonpb.Empty{})},
		"protocol buffer call":  {testOpening, testFrame(1)},
		"request of echo":       {testOpening, testFrame(1, &commonpb.MethodHeader{Method: new("echo"), Protocol: new(testProtocol), ProtocolVersion: new(uint64)})},
	} {
		replies := dialTestServer(t, sent...)
		header, _ := nextTestReply(t, replies)
		if header.GetStatus() != commonpb.ReplyStatus_FATAL || !strings.Contains(header.GetErrorMessage(), message) {
			t.Errorf("got %v, want a fatal error that says %q", header, message)
		}
		if _, err := replies.next(); !errors.Is(err, io.EOF) {
			t.Errorf("%s: then got %v, want the end", message, err)
		}
	}
}

func TestFrameCutAtAnyPointIsTruncated(t *testing.T) {
	whole := testCall(1, testProtocol, "echo")
	for n := 1; n < len(whole); n++ {
		if _, err := (&frameReader{r: bytes.NewReader(whole[:n]), limit: 1000}).next(); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Fatalf("cut at %d: got %v", n, err)
		}
	}
}

func TestFrameThatClaimsMuchAllocatesLittle(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := (&frameReader{r: bytes.NewReader(binary.BigEndian.AppendUint32(nil, maxRequestSize)), limit: maxRequestSize}).next()
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, io.ErrUnexpectedEOF) || allocated > 64<<10 {
		t.Errorf("got %v after allocating %d bytes", err, allocated)
	}
}

// FuzzServeConn checks that the server ends, and sends only whole replies.
func FuzzServeConn(f *testing.F) {
	f.Add(slices.Concat(testOpening, testCall(1, testProtocol, "wait"), testCall(2, testProtocol, "echo"), testFrame(callPing)))
	f.Add(slices.Concat(testPreamble, testFrame(callSASL), testCall(1, "other", "fail")))
	f.Fuzz(func(t *testing.T, sent []byte) {
		conn := &recordedConn{in: bytes.NewReader(sent)}
		conn.Conn, _ = net.Pipe()
		newTestServer().ServeConn(t.Context(), conn)
		if conn.out.String() == browserReply {
			return
		}
		for replies := (&frameReader{r: &conn.out, limit: 1 << 30}); conn.out.Len() > 0; {
			nextTestReply(t, replies)
		}
	})
}

type recordedConn struct {
	net.Conn
	in  io.Reader
	out bytes.Buffer
}

func (c *recordedConn) Read(p []byte) (int, error)  { return c.in.Read(p) }
func (c *recordedConn) Write(p []byte) (int, error) { return c.out.Write(p) }
