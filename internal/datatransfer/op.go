// Package datatransfer holds what both ends of a DataNode's transfer port
// share: operations, packets and checksums.
//
// A client starts each operation with
//
//	version (2 bytes, big-endian) | opcode | the operation's message
//
// and the DataNode answers with a BlockOpResponse. Packets follow: from the
// DataNode in a read, and from the client in a write, where each is answered by
// a PipelineAck. Every message comes after its length as a varint.
package datatransfer

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"

	"google.golang.org/protobuf/encoding/protodelim"
	"google.golang.org/protobuf/proto"
)

const (
	version = 28

	maxMessageSize = 256 << 10
)

// Op is an opcode.
type Op byte

// The operations that clients use.
const (
	OpWriteBlock    Op = 80
	OpReadBlock     Op = 81
	OpBlockChecksum Op = 85
	OpTransferBlock Op = 86
)

// ReadOp reads the start of an operation, up to its message.
func ReadOp(r io.Reader) (Op, error) {
	var start [3]byte
	if _, err := io.ReadFull(r, start[:]); err != nil {
		return 0, err
	}
	if got := binary.BigEndian.Uint16(start[:]); got != version {
		return 0, fmt.Errorf("data transfer version is %d, not %d", got, version)
	}
	return Op(start[2]), nil
}

// WriteOp starts an operation.
func WriteOp(w *bufio.Writer, op Op, m proto.Message) error {
	if _, err := w.Write([]byte{0, version, byte(op)}); err != nil {
		return err
	}
	return WriteMessage(w, m)
}

// ReadMessage reads one message.
func ReadMessage(r *bufio.Reader, m proto.Message) error {
	return protodelim.UnmarshalOptions{MaxSize: maxMessageSize}.UnmarshalFrom(r, m)
}

// WriteMessage writes one message.
func WriteMessage(w *bufio.Writer, m proto.Message) error {
	encoded, err := AppendMessage(w.AvailableBuffer(), m)
	if err == nil {
		_, err = w.Write(encoded)
	}
	return err
}

// AppendMessage appends one message.
func AppendMessage(dst []byte, m proto.Message) ([]byte, error) {
	dst = binary.AppendUvarint(dst, uint64(proto.Size(m)))
	return proto.MarshalOptions{UseCachedSize: true}.MarshalAppend(dst, m)
}
