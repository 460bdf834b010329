package namenode

import (
	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/ipc"
	"github.com/gohadoop/gohadoop/internal/proto/storepb"
)

const (
	clientIDSize = 16
	// retryCacheSize is how many of the latest replies are sure to be kept.
	retryCacheSize = 1 << 16
)

type callKey struct {
	client [clientIDSize]byte
	id     int32
}

// retryCache remembers calls that succeeded, so that a client which lost the
// reply gets it again, and not "already exists".
type retryCache struct {
	recent, older map[callKey][]byte
}

// once runs a call unless it has been answered. It returns the reply to store if
// the call was new and succeeded.
func (c *retryCache) once(call *ipc.Call, run func() (proto.Message, error)) (proto.Message, *storepb.Reply, error) {
	if len(call.ClientID) != clientIDSize {
		response, err := run()
		return response, nil, err
	}
	key := callKey{[clientIDSize]byte(call.ClientID), call.ID}
	encoded, ok := c.recent[key]
	if !ok {
		encoded, ok = c.older[key]
	}
	if ok {
		return &ipc.Encoded{Bytes: encoded}, nil, nil
	}
	response, err := run()
	if err != nil {
		return nil, nil, err
	}
	stored, ok := response.(*ipc.Encoded)
	if !ok {
		stored = &ipc.Encoded{Bytes: mustMarshal(nil, response)}
	}
	reply := &storepb.Reply{ClientId: call.ClientID, CallId: call.ID, Response: stored.Bytes}
	c.put(reply)
	return stored, reply, nil
}

func (c *retryCache) put(reply *storepb.Reply) {
	if c.recent == nil || len(c.recent) == retryCacheSize {
		c.recent, c.older = map[callKey][]byte{}, c.recent
	}
	key := callKey{id: reply.CallId}
	copy(key.client[:], reply.ClientId)
	c.recent[key] = reply.Response
}
