package datanode

import (
	"bufio"
	"errors"
	"fmt"
	"net"
	"sync"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/datatransfer"
	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

const (
	// requestTimeout is how long a connection may take to name an operation.
	requestTimeout = time.Minute
	// packetTimeout is how long a client may stall within one, as in Hadoop.
	packetTimeout = 8 * time.Minute
)

// errDone ends a connection after an operation that went well.
var errDone = errors.New("the connection is not reused")

// session is one connection to the transfer port.
type session struct {
	node *Node
	run  *run
	conn net.Conn
	*buffers
}

// buffers are pooled, because a writer opens a connection for every block.
type buffers struct {
	in      *bufio.Reader
	out     *bufio.Writer
	packets datatransfer.PacketReader
	head    []byte
}

var bufferPool = sync.Pool{New: func() any {
	return &buffers{in: bufio.NewReaderSize(nil, 8<<10), out: bufio.NewWriter(nil)}
}}

func (n *Node) serveTransfers(r *run, conn net.Conn) {
	s := &session{node: n, run: r, conn: conn, buffers: bufferPool.Get().(*buffers)}
	defer bufferPool.Put(s.buffers)
	s.in.Reset(conn)
	s.out.Reset(conn)
	for err := error(nil); err == nil; {
		err = s.serveOp()
	}
}

// serveOp returns nil if the connection may carry another operation.
func (s *session) serveOp() error {
	if err := s.conn.SetDeadline(time.Now().Add(requestTimeout)); err != nil {
		return err
	}
	op, err := datatransfer.ReadOp(s.in)
	if err != nil {
		return err
	}
	switch op {
	case datatransfer.OpReadBlock:
		return serve(s, new(hdfspb.ReadBlockOp), s.readBlock)
	case datatransfer.OpWriteBlock:
		return serve(s, new(hdfspb.WriteBlockOp), s.writeBlock)
	case datatransfer.OpBlockChecksum:
		return serve(s, new(hdfspb.BlockChecksumOp), s.blockChecksum)
	case datatransfer.OpTransferBlock:
		return serve(s, new(hdfspb.TransferBlockOp), s.transferBlock)
	}
	message := fmt.Sprintf("Unknown op %d in data stream", op)
	return errors.Join(errDone, s.respond(&hdfspb.BlockOpResponse{Status: hdfspb.Status_ERROR_UNSUPPORTED.Enum(), Message: &message}))
}

func serve[Request proto.Message](s *session, request Request, op func(Request) error) error {
	if err := datatransfer.ReadMessage(s.in, request); err != nil {
		return err
	}
	if err := s.step(); err != nil {
		return err
	}
	return op(request)
}

// step comes before each piece of work. It is where a hung node waits.
func (s *session) step() error {
	if err := s.run.await(s.run.ctx); err != nil {
		return err
	}
	return s.conn.SetDeadline(time.Now().Add(packetTimeout))
}

func (s *session) respond(m proto.Message) error {
	return errors.Join(datatransfer.WriteMessage(s.out, m), s.out.Flush())
}

// refuse tells the client why an operation cannot start, and returns that error.
func (s *session) refuse(block *hdfspb.ExtendedBlock, err error) error {
	return errors.Join(err, s.respond(failure(block, err)))
}

func failure(block *hdfspb.ExtendedBlock, err error) *hdfspb.BlockOpResponse {
	return &hdfspb.BlockOpResponse{Status: hdfspb.Status_ERROR.Enum(), Message: new(BlockName(block) + ": " + err.Error())}
}

func success() *hdfspb.BlockOpResponse {
	return &hdfspb.BlockOpResponse{Status: hdfspb.Status_SUCCESS.Enum()}
}
