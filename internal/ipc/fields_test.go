package ipc

import (
	"bytes"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/types/descriptorpb"
)

func TestRequestOfManyEmptyMessagesIsRefused(t *testing.T) {
	// Field 1 of a FileDescriptorSet is a file, and field 4 of a file is a message.
	field := func(number protowire.Number, content []byte) []byte {
		return protowire.AppendBytes(protowire.AppendTag(nil, number, protowire.BytesType), content)
	}
	for name, c := range map[string]struct {
		encoded []byte
		refused bool
	}{
		"at the limit":  {bytes.Repeat(field(1, nil), maxRequestFields), false},
		"one long name": {field(1, field(1, make([]byte, 1<<20))), false},
		"too many":      {bytes.Repeat(field(1, nil), maxRequestFields+1), true},
		"nested":        {field(1, bytes.Repeat(field(4, nil), 1<<20)), true},
	} {
		call, request := &Call{request: protowire.AppendBytes(nil, c.encoded)}, new(descriptorpb.FileDescriptorSet)
		err := call.Decode(request)
		if refused := err != nil && strings.Contains(err.Error(), "fields"); refused != c.refused || refused != (len(request.File) == 0) {
			t.Errorf("%s: %v, with %d files decoded", name, err, len(request.File))
		}
	}
}
