package ipc_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/ipc"
	"github.com/gohadoop/gohadoop/internal/proto/commonpb"
)

// listenFor hands each connection to a new loopback port to serve.
func listenFor(t *testing.T, serve func(context.Context, net.Conn)) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			context.AfterFunc(t.Context(), func() { conn.Close() })
			go serve(t.Context(), conn)
		}
	}()
	return listener.Addr().String()
}

// echoServer answers "echo" with its word, unless before fails.
func echoServer(t *testing.T, before func(call *ipc.Call, word string) error) string {
	echo := ipc.Handle(func(call *ipc.Call, request *commonpb.GroupsRequest) (proto.Message, error) {
		return request, before(call, request.GetUser())
	})
	return listenFor(t, (&ipc.Server{Protocols: map[string]ipc.Protocol{"Echo": {"echo": echo}}}).ServeConn)
}

func echoClient(t *testing.T, silence time.Duration, addrs ...string) *ipc.Client {
	client := ipc.NewClient(ipc.ClientConfig{
		Service: "Echoer", Protocol: "Echo", Addresses: addrs, User: "ann", Dial: new(net.Dialer).DialContext,
		Silence: silence, Probe: "anything", Patience: time.Minute,
	})
	t.Cleanup(client.Close)
	return client
}

func callEcho(ctx context.Context, client *ipc.Client, word string) error {
	var response commonpb.GroupsRequest
	if err := client.Call(ctx, "echo", &commonpb.GroupsRequest{User: &word}, &response); err != nil || response.GetUser() == word {
		return err
	}
	return fmt.Errorf("%q came back as %q", word, response.GetUser())
}

func TestClientCallsDoNotWaitForEachOther(t *testing.T) {
	const calls = 100
	var arrived sync.WaitGroup
	arrived.Add(calls)
	client := echoClient(t, time.Hour, echoServer(t, func(call *ipc.Call, _ string) error {
		call.Detach()
		arrived.Done()
		arrived.Wait()
		return nil
	}))
	var callers errgroup.Group
	for i := range calls {
		callers.Go(func() error { return callEcho(t.Context(), client, strings.Repeat("x", i*1000)) })
	}
	if err := callers.Wait(); err != nil {
		t.Fatal(err)
	}
}

func TestClientRetriesUnderTheSameID(t *testing.T) {
	var mu sync.Mutex
	seen := map[string]int{}
	// Each attempt meets the next of these, on whichever server.
	script := []error{ipc.StandbyException.Errorf("standby"), ipc.ErrHangUp, ipc.RetriableException.Errorf("starting"), ipc.StandbyException.Errorf("standby"), nil}
	serve := func(call *ipc.Call, _ string) (err error) {
		mu.Lock()
		defer mu.Unlock()
		seen[fmt.Sprintf("%x %d %s", call.ClientID, call.ID, call.User)]++
		err, script = script[0], script[1:]
		return err
	}
	err := callEcho(t.Context(), echoClient(t, time.Hour, echoServer(t, serve), echoServer(t, serve)), "word")
	mu.Lock()
	defer mu.Unlock()
	if err != nil || len(seen) != 1 || len(script) != 0 {
		t.Fatal(err, seen, script)
	}
}

func TestClientKeepsTheException(t *testing.T) {
	client := echoClient(t, time.Hour, echoServer(t, func(*ipc.Call, string) error { return ipc.AccessControlException.Errorf("not you") }))
	remote, _ := errors.AsType[*ipc.RemoteError](callEcho(t.Context(), client, "word"))
	if remote == nil || remote.Class != ipc.AccessControlException || strings.TrimSpace(remote.Message) != "not you" {
		t.Fatalf("%+v", remote)
	}
}

func TestClientNamesWhatDoesNotAnswer(t *testing.T) {
	silent := listenFor(t, func(context.Context, net.Conn) {})
	err := callEcho(t.Context(), echoClient(t, 50*time.Millisecond, silent), "word")
	if !errors.Is(err, os.ErrDeadlineExceeded) || !errors.Is(err, ipc.ErrUnavailable) || !strings.Contains(err.Error(), silent) {
		t.Error(err)
	}
	web := listenFor(t, func(_ context.Context, conn net.Conn) { _, _ = io.WriteString(conn, "HTTP/1.1 400 Bad Request\r\n") })
	if err := callEcho(t.Context(), echoClient(t, time.Hour, web), "word"); err == nil || !strings.Contains(err.Error(), web) || !strings.Contains(err.Error(), "RPC port") {
		t.Error(err)
	}
}

func TestClientWaitsForASlowCallWhileProbesAreAnswered(t *testing.T) {
	const silence = 40 * time.Millisecond
	client := echoClient(t, silence, echoServer(t, func(call *ipc.Call, word string) error {
		if word == "slow" {
			call.Detach()
			time.Sleep(5 * silence)
		}
		return nil
	}))
	// A starved machine may look silent, after which only a server that has answered is tried again.
	for callEcho(t.Context(), client, "quick") != nil {
		continue
	}
	if err := callEcho(t.Context(), client, "slow"); err != nil {
		t.Fatal(err)
	}
}

func TestClientCallEndsWithItsContextOrClient(t *testing.T) {
	stuck := make(chan struct{})
	client := echoClient(t, time.Hour, echoServer(t, func(call *ipc.Call, word string) error {
		if word == "stuck" {
			call.Detach()
			stuck <- struct{}{}
			<-call.Context().Done()
		}
		return nil
	}))
	ctx, cancel := context.WithCancel(t.Context())
	go func() { <-stuck; cancel(); <-stuck; client.Close() }()
	if err := callEcho(ctx, client, "stuck"); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
	if err := callEcho(t.Context(), client, "free"); err != nil {
		t.Error(err)
	}
	for _, word := range []string{"stuck", "free"} {
		if err := callEcho(t.Context(), client, word); !errors.Is(err, ipc.ErrClientClosed) {
			t.Error(err)
		}
	}
}

// Whatever a server sends, the call returns.
func FuzzClientReply(f *testing.F) {
	f.Add([]byte("\x00\x00\x00\x0c\x04\x08\x01\x10\x00\x06\x0a\x04word"))
	f.Add([]byte("\x00\x00\x00\x05\x04\x08\x01\x10\x02"))
	f.Add([]byte("\x7f\xff\xff\xff"))
	f.Fuzz(func(t *testing.T, reply []byte) {
		client := ipc.NewClient(ipc.ClientConfig{Addresses: []string{"fake"}, Silence: time.Hour, Dial: func(context.Context, string, string) (net.Conn, error) {
			near, far := net.Pipe()
			go func() {
				defer far.Close()
				for range 2 { // the opening and the call
					_, _ = far.Read(make([]byte, 1000))
				}
				_, _ = far.Write(reply)
			}()
			return near, nil
		}})
		defer client.Close()
		if err := callEcho(t.Context(), client, "word"); err == nil && !strings.Contains(string(reply), "word") {
			t.Error("the word came from nowhere")
		}
	})
}
