package main

import (
	"context"
	"net"
	"sync"
	"time"
)

const (
	segmentSize = 256 << 10
	// maxSegments on their way are far more than either client's window.
	maxSegments = 4096
)

var segmentBuffers = sync.Pool{New: func() any { return new([segmentSize]byte) }}

// startProxy forwards connections from a new loopback port to addr until ctx ends,
// and delays the bytes in each direction.
func startProxy(ctx context.Context, addr string, delay time.Duration) (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	context.AfterFunc(ctx, func() { listener.Close() })
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go func() {
				defer client.Close()
				time.Sleep(2 * delay) // TCP's handshake
				if server, err := net.Dial("tcp", addr); err == nil {
					go forward(server, client, delay)
					forward(client, server, delay)
				}
			}()
		}
	}()
	return listener.Addr().String(), nil
}

// forward copies until either side ends, and then closes dst.
func forward(dst, src net.Conn, delay time.Duration) {
	type segment struct {
		buffer *[segmentSize]byte
		length int
		due    time.Time
	}
	segments := make(chan segment, maxSegments)
	go func() {
		defer close(segments)
		for {
			buffer := segmentBuffers.Get().(*[segmentSize]byte)
			n, err := src.Read(buffer[:])
			if err != nil {
				return
			}
			segments <- segment{buffer, n, time.Now().Add(delay)}
		}
	}()
	defer dst.Close()
	for s := range segments {
		time.Sleep(time.Until(s.due))
		if _, err := dst.Write(s.buffer[:s.length]); err != nil {
			src.Close()
		}
		segmentBuffers.Put(s.buffer)
	}
}
