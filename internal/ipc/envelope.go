package ipc

import (
	"encoding/binary"
	"errors"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/proto/commonpb"
)

// The server reads and writes the headers of an ordinary call by hand. Through
// generated messages they would cost more than most calls do.

// envelope holds the fields of a CallHeader and a MethodHeader. Its slices point
// into the frame.
type envelope struct {
	kind, operation  uint64
	id, retries      int32
	clientID         []byte
	method, protocol []byte
}

var errNoCallID = errors.New("it has no call id")

func (e *envelope) decodeCallHeader(f *frame) error {
	hasID := false
	e.retries = -1
	err := f.fields(func(number protowire.Number, value uint64, bytes []byte) {
		switch number {
		case 1:
			e.kind = value
		case 2:
			e.operation = value
		case 3:
			e.id, hasID = int32(protowire.DecodeZigZag(value)), true
		case 4:
			e.clientID = bytes
		case 5:
			e.retries = int32(protowire.DecodeZigZag(value))
		}
	})
	if err == nil && !hasID {
		return errNoCallID
	}
	return err
}

func (e *envelope) decodeMethodHeader(f *frame) error {
	return f.fields(func(number protowire.Number, _ uint64, bytes []byte) {
		switch number {
		case 1:
			e.method = bytes
		case 2:
			e.protocol = bytes
		}
	})
}

// fields takes the next message, and calls use for each of its fields.
func (f *frame) fields(use func(number protowire.Number, value uint64, bytes []byte)) error {
	message, n := protowire.ConsumeBytes(*f)
	if n < 0 {
		return protowire.ParseError(n)
	}
	for *f = (*f)[n:]; len(message) > 0; message = message[n:] {
		number, kind, tagSize := protowire.ConsumeTag(message)
		if tagSize < 0 {
			return protowire.ParseError(tagSize)
		}
		var value uint64
		var bytes []byte
		switch message = message[tagSize:]; kind {
		case protowire.VarintType:
			value, n = protowire.ConsumeVarint(message)
		case protowire.BytesType:
			bytes, n = protowire.ConsumeBytes(message)
		default:
			n = protowire.ConsumeFieldValue(number, kind, message)
		}
		if n < 0 {
			return protowire.ParseError(n)
		}
		use(number, value, bytes)
	}
	return nil
}

// Encoded is a response that is already in wire form.
type Encoded struct {
	commonpb.Empty
	Bytes []byte
}

// appendSuccess appends a whole reply frame.
func (e *envelope) appendSuccess(dst []byte, response proto.Message) (out []byte, err error) {
	header := make([]byte, 0, 64)
	header = protowire.AppendVarint(protowire.AppendTag(header, 1, protowire.VarintType), uint64(uint32(e.id)))
	header = protowire.AppendVarint(protowire.AppendTag(header, 2, protowire.VarintType), uint64(commonpb.ReplyStatus_SUCCESS))
	header = protowire.AppendVarint(protowire.AppendTag(header, 3, protowire.VarintType), version)
	header = protowire.AppendBytes(protowire.AppendTag(header, 7, protowire.BytesType), e.clientID)
	header = protowire.AppendVarint(protowire.AppendTag(header, 8, protowire.VarintType), protowire.EncodeZigZag(int64(e.retries)))

	out = protowire.AppendBytes(binary.BigEndian.AppendUint32(dst, 0), header)
	if encoded, ok := response.(*Encoded); ok {
		out = protowire.AppendBytes(out, encoded.Bytes)
	} else if out, err = appendMessage(out, response); err != nil {
		return dst, err
	}
	return endFrame(out, len(dst)), nil
}

// failure returns the header of a reply that reports err.
func (e *envelope) failure(err error) *commonpb.ReplyHeader {
	remote, ok := errors.AsType[*RemoteError](err)
	if !ok {
		remote = &RemoteError{Class: IOException}
	}
	status := commonpb.ReplyStatus_ERROR
	if remote.fatal() {
		status = commonpb.ReplyStatus_FATAL
	}
	return &commonpb.ReplyHeader{
		CallId: new(uint32(e.id)), ClientId: e.clientID, RetryCount: new(e.retries), ServerVersion: new(uint32(version)),
		Status: &status, ExceptionClass: new(string(remote.Class)),
		ErrorCode: max(remote.Code, commonpb.ErrorCode_ERROR_APPLICATION).Enum(),
		// In Hadoop a stack trace follows, and so clients print just the first line.
		ErrorMessage: new(err.Error() + "\n"),
	}
}
