// Package ipc speaks Hadoop RPC, version 9.
//
// A client opens a connection with seven bytes, and from then on both sides
// send frames:
//
//	preamble  "hrpc" | version | service class | authentication protocol
//	frame     length (4 bytes, big-endian) | messages, each after a varint length
//
//	first call  CallHeader (call id -3) | ConnectionContext
//	call        CallHeader | MethodHeader | request
//	reply       ReplyHeader | response, unless the header reports an error
//
// Calls are matched to replies by call id, so replies may come in any order.
package ipc

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
)

const (
	magic   = "hrpc"
	version = 9

	authNone = 0
	authSASL = 0xdf

	// Call ids below zero are the connection's own business.
	callInvalid = -1
	callContext = -3
	callPing    = -4
	callSASL    = -33

	lengthSize = 4
)

var errFrameTooLong = errors.New("RPC frame is too long")

// frameReader reads frames. Its buffer grows with the bytes that arrive, never
// with the length that a peer claims.
type frameReader struct {
	r     io.Reader
	limit int
	body  io.LimitedReader
	buf   bytes.Buffer
}

// next returns a frame that is valid until the following call. It returns
// io.EOF only between frames.
func (f *frameReader) next() (frame, error) {
	if err := f.fill(lengthSize); err != nil {
		if f.buf.Len() == 0 && errors.Is(err, io.ErrUnexpectedEOF) {
			err = io.EOF
		}
		return nil, err
	}
	length := int64(binary.BigEndian.Uint32(f.buf.Bytes()))
	if length > int64(f.limit) {
		return nil, fmt.Errorf("%w: %d bytes, and the limit is %d", errFrameTooLong, length, f.limit)
	}
	if err := f.fill(length); err != nil {
		return nil, err
	}
	return f.buf.Bytes(), nil
}

func (f *frameReader) fill(n int64) error {
	f.buf.Reset()
	f.body = io.LimitedReader{R: f.r, N: n}
	if _, err := f.buf.ReadFrom(&f.body); err != nil {
		return err
	}
	if f.body.N > 0 {
		return io.ErrUnexpectedEOF
	}
	return nil
}

// frame is the part of a frame that has not been decoded yet.
type frame []byte

// decode takes the next message. The message keeps no reference to the frame.
func (f *frame) decode(m proto.Message) error {
	encoded, n := protowire.ConsumeBytes(*f)
	if n < 0 {
		return protowire.ParseError(n)
	}
	*f = (*f)[n:]
	return proto.Unmarshal(encoded, m)
}

// appendFrame appends a frame of the messages that are not nil.
func appendFrame(dst []byte, messages ...proto.Message) (out []byte, err error) {
	out = binary.BigEndian.AppendUint32(dst, 0)
	for _, m := range messages {
		if out, err = appendMessage(out, m); err != nil {
			return dst, err
		}
	}
	return endFrame(out, len(dst)), nil
}

func appendMessage(dst []byte, m proto.Message) ([]byte, error) {
	if m == nil {
		return dst, nil
	}
	dst = protowire.AppendVarint(dst, uint64(proto.Size(m)))
	return proto.MarshalOptions{UseCachedSize: true}.MarshalAppend(dst, m)
}

// endFrame fills in the length of the frame at start, which runs to the end of out.
func endFrame(out []byte, start int) []byte {
	binary.BigEndian.PutUint32(out[start:], uint32(len(out)-start-lengthSize))
	return out
}
