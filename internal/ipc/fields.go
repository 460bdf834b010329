package ipc

import (
	"fmt"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// maxRequestFields bounds what a request decodes to. Its size does not: an empty
// message takes two bytes on the wire, and a hundred or more in memory.
const maxRequestFields = 50_000

// checkFields refuses the next message if it has too many fields, at any depth.
func (f frame) checkFields(m proto.Message) error {
	if len(f) <= 2*maxRequestFields {
		return nil
	}
	encoded, _ := protowire.ConsumeBytes(f)
	if spendFields(encoded, m.ProtoReflect().Descriptor(), maxRequestFields) < 0 {
		return fmt.Errorf("it has more than %d fields", maxRequestFields)
	}
	return nil
}

// spendFields returns what is left of an allowance. It leaves damage for the decoder to report.
func spendFields(encoded []byte, message protoreflect.MessageDescriptor, left int) int {
	for left >= 0 {
		number, kind, n := protowire.ConsumeField(encoded)
		if n < 0 {
			break
		}
		left--
		if field := message.Fields().ByNumber(number); field != nil && field.Message() != nil && kind == protowire.BytesType {
			_, _, tag := protowire.ConsumeTag(encoded)
			inner, _ := protowire.ConsumeBytes(encoded[tag:])
			left = spendFields(inner, field.Message(), left)
		}
		encoded = encoded[n:]
	}
	return left
}
