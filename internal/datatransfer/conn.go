package datatransfer

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"time"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

// connBufferSize holds the whole answer to a small read. Large packets bypass the buffer.
const connBufferSize = 8 << 10

// ErrHungUp means that a DataNode closed the connection in mid-operation.
var ErrHungUp = errors.New("it closed the connection")

// conn is a client's connection to a DataNode.
type conn struct {
	addr    string
	socket  net.Conn
	source  *batchReader
	in      *bufio.Reader
	packets PacketReader
	out     []byte
	// owed is the ReadStatus of the last read. It rides with the next request,
	// which spares each small read a write, and a wait for its closing packet.
	owed   []byte
	expiry *time.Timer
	detach func() bool // from the Dialer

	// These belong to the current operation.
	node    *hdfspb.DatanodeInfo
	unwatch func() bool // the context
}

func newConn(d *Dialer, addr string, socket net.Conn) *conn {
	c := &conn{addr: addr, socket: socket, source: newBatchReader(socket)}
	c.in = bufio.NewReaderSize(c.source, connBufferSize)
	c.detach = context.AfterFunc(d.ctx, c.interrupt)
	return c
}

// start sends a request and reads the response. It closes the connection on any error.
func (c *conn) start(ctx context.Context, r request) (*hdfspb.BlockOpResponse, error) {
	c.node, c.unwatch = r.node, context.AfterFunc(ctx, c.interrupt)
	c.source.timeout, c.source.due = r.timeout, r.due
	response, err := c.exchange(r)
	if err == nil && response.GetStatus() != hdfspb.Status_SUCCESS {
		err = &StatusError{response.GetStatus(), response.GetMessage()}
	}
	if err != nil {
		c.close()
		return response, c.blame(err)
	}
	return response, nil
}

func (c *conn) exchange(r request) (_ *hdfspb.BlockOpResponse, err error) {
	afterRead := c.owed != nil
	c.out = append(append(c.out[:0], c.owed...), 0, version, byte(r.op))
	c.owed = nil
	if c.out, err = AppendMessage(c.out, r.message); err != nil {
		return nil, err
	}
	if _, err := c.socket.Write(c.out); err != nil {
		return nil, err
	}
	if afterRead {
		if err := c.readClosingPacket(); err != nil {
			return nil, err
		}
	}
	response := new(hdfspb.BlockOpResponse)
	if err := ReadMessage(c.in, response); err != nil {
		return nil, err
	}
	return response, nil
}

func (c *conn) readClosingPacket() error {
	packet, err := c.packets.Read(c.in)
	if err == nil && (!packet.Last || len(packet.Data) > 0) {
		err = fmt.Errorf("%w: data past the end of a read", ErrBadPacket)
	}
	return err
}

// blame words an error of the connection's for the user.
func (c *conn) blame(err error) *NodeError {
	switch {
	case errors.Is(err, os.ErrDeadlineExceeded):
		err = silence(c.source.timeout)
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		err = ErrHungUp
	}
	return &NodeError{c.node, withoutAddress(err)}
}

func silence(timeout time.Duration) error {
	return fmt.Errorf("no answer in %v: %w", timeout, os.ErrDeadlineExceeded)
}

func withoutAddress(err error) error {
	if op, ok := errors.AsType[*net.OpError](err); ok {
		return op.Err
	}
	return err
}

func (c *conn) interrupt() { c.socket.Close() }

func (c *conn) close() {
	c.unwatch()
	c.detach()
	c.socket.Close()
}

// retire closes an idle connection in good order, so that the DataNode counts no
// network error.
func (c *conn) retire() {
	c.expiry.Stop()
	if c.owed != nil {
		_, _ = c.socket.Write(c.owed) // the read has succeeded, whatever happens here
		c.source.timeout = time.Millisecond
		_ = c.readClosingPacket()
	}
	c.close()
}
