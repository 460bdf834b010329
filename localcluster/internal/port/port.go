// Package port runs a TCP listener that can be closed without leaving a
// connection or goroutine behind.
package port

import (
	"context"
	"net"
	"strconv"
	"sync"
	"time"
)

// acceptPause is the wait after a failed accept, as when file descriptors run out.
const acceptPause = 20 * time.Millisecond

// Port is a listener with its connections.
type Port struct {
	listener net.Listener
	cancel   context.CancelFunc
	running  sync.WaitGroup
}

// Listen calls serve in a goroutine for each connection. Close ends the context
// and closes the connection, and serve must then return.
func Listen(host string, number int, serve func(context.Context, net.Conn)) (*Port, error) {
	// Keep-alive probes would cost each connection four system calls.
	config := net.ListenConfig{KeepAlive: -1, Control: tuneLoopback}
	config.SetMultipathTCP(false)
	ctx, cancel := context.WithCancel(context.Background())
	listener, err := config.Listen(ctx, "tcp", net.JoinHostPort(host, strconv.Itoa(number)))
	if err != nil {
		cancel()
		return nil, err
	}
	p := &Port{listener: listener, cancel: cancel}
	p.running.Go(func() { p.accept(ctx, serve) })
	return p, nil
}

func (p *Port) accept(ctx context.Context, serve func(context.Context, net.Conn)) {
	for {
		conn, err := p.listener.Accept()
		if ctx.Err() != nil {
			if err == nil {
				conn.Close()
			}
			return
		}
		if err != nil {
			time.Sleep(acceptPause)
			continue
		}
		p.running.Go(func() {
			defer conn.Close()
			defer context.AfterFunc(ctx, func() { conn.Close() })()
			serve(ctx, conn)
		})
	}
}

// Addr returns the address that the port is bound to.
func (p *Port) Addr() *net.TCPAddr { return p.listener.Addr().(*net.TCPAddr) }

// Close frees the port, and waits for every connection's goroutine.
func (p *Port) Close() {
	p.cancel()
	p.listener.Close()
	p.running.Wait()
}
