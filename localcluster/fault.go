package localcluster

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/ipc"
	"github.com/gohadoop/gohadoop/localcluster/internal/namenode"
)

// Fault says what happens to a chosen call of the NameNode's.
type Fault struct {
	// Method is the call's name in Hadoop's ClientProtocol, such as "create",
	// "addBlock", "complete", "getFileInfo" or "rename2".
	Method string
	// Skip lets this many calls pass first, and Times is how many are then hit.
	// Zero Times means all.
	Skip, Times int

	// Delay comes first. Other calls go on meanwhile.
	Delay time.Duration
	// Exception or Message makes the call fail without being run. Exception is a
	// Java class, and java.io.IOException by default.
	Exception, Message string
	// LoseReply runs the call, and then closes the connection instead of answering.
	LoseReply bool
}

// Inject applies a fault until it is spent or remove is called. Of several for one
// method, a call meets the earliest that is not spent.
func (c *Cluster) Inject(fault Fault) (remove func(), err error) {
	if c.nameNodes[0].server.Protocols[namenode.ClientProtocol][fault.Method] == nil {
		return nil, fmt.Errorf("the NameNode has no method %q", fault.Method)
	}
	f := &c.faults
	f.mu.Lock()
	defer f.mu.Unlock()
	f.pending = append(f.pending, &fault)
	return func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.pending = slices.DeleteFunc(f.pending, func(other *Fault) bool { return other == &fault })
	}, nil
}

type faults struct {
	mu      sync.Mutex
	pending []*Fault
}

// take returns the fault that a call meets, or nil.
func (f *faults) take(method string) *Fault {
	f.mu.Lock()
	defer f.mu.Unlock()
	i := slices.IndexFunc(f.pending, func(fault *Fault) bool { return fault.Method == method })
	if i < 0 {
		return nil
	}
	fault := f.pending[i]
	switch {
	case fault.Skip > 0:
		fault.Skip--
		return nil
	case fault.Times == 1:
		f.pending = slices.Delete(f.pending, i, i+1)
	case fault.Times > 1:
		fault.Times--
	}
	return fault
}

func (f *faults) intercept(call *ipc.Call, handler ipc.Handler) (proto.Message, error) {
	fault := f.take(call.Method)
	if fault == nil {
		return handler(call)
	}
	if fault.Delay > 0 {
		call.Detach()
		select {
		case <-time.After(fault.Delay):
		case <-call.Context().Done():
			return nil, ipc.ErrHangUp
		}
	}
	if fault.Exception != "" || fault.Message != "" {
		class := cmp.Or(ipc.Exception(fault.Exception), ipc.IOException)
		return nil, class.Errorf("%s", cmp.Or(fault.Message, "Injected failure of "+call.Method))
	}
	response, err := handler(call)
	if fault.LoseReply {
		err = ipc.ErrHangUp
	}
	return response, err
}
