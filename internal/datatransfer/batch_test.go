package datatransfer

import (
	"errors"
	"net"
	"os"
	"testing"
	"time"
)

func TestBatchReaderTakesATrickle(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	near, err := net.Dial("tcp", listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer near.Close()
	far, err := listener.Accept()
	if err != nil {
		t.Fatal(err)
	}
	defer far.Close()

	r := newBatchReader(near)
	r.due, r.timeout = 1<<30, time.Hour
	time.AfterFunc(batchWait/4, func() { _, _ = far.Write([]byte("few")) })
	if n, err := r.Read(make([]byte, 100)); n != 3 || err != nil {
		t.Fatal(n, err)
	}
	r.timeout = time.Millisecond
	if _, err := r.Read(make([]byte, 100)); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Fatal(err)
	}
}
