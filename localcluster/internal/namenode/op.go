package namenode

import (
	"cmp"
	"fmt"
	"time"

	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/ipc"
	"github.com/gohadoop/gohadoop/internal/proto/commonpb"
	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
	"github.com/gohadoop/gohadoop/internal/proto/storepb"
)

// op is one call by one user. Its methods run under the Namesystem's lock, and
// their responses share nothing with the namespace that may change.
type op struct {
	*Namesystem
	user    *user
	machine string
	now     int64 // milliseconds
	// accessed is a file whose access time a read has found to be out of date.
	accessed *inode
}

func (ns *Namesystem) newOp(userName, machine string) *op {
	return &op{Namesystem: ns, user: ns.user(userName), machine: machine, now: time.Now().UnixMilli()}
}

// manner says how a call is run.
type manner uint8

const (
	// reads share the lock.
	reads manner = 0
	// writes hold it alone, and are answered once the journal has them on disk.
	writes manner = 1 << iota
	// once is for a write that must not run again when a client retries it.
	once
	// unsynced is for a step in writing a file. It is answered once it would
	// survive a crash of the process; hsync or close then wait for the disk.
	unsynced
	// evenStandby is for a write that a standby answers too.
	evenStandby
)

// method is a call, before it is bound to one of the NameNodes.
type method func(nn *NameNode) ipc.Handler

func define[M any, Request ipc.Message[M]](how manner, run func(*op, Request) (proto.Message, error)) method {
	return func(nn *NameNode) ipc.Handler {
		return ipc.Handle(func(call *ipc.Call, request Request) (proto.Message, error) {
			o := nn.ns.newOp(call.User, call.Machine)
			if how == reads {
				return nn.read(o, func() (proto.Message, error) { return run(o, request) })
			}
			return nn.write(how, call, func() (proto.Message, error) { return run(o, request) })
		})
	}
}

func (nn *NameNode) read(o *op, run func() (proto.Message, error)) (response proto.Message, err error) {
	o.mu.RLock()
	if err = nn.checkActive("READ"); err == nil {
		response, err = run()
	}
	o.mu.RUnlock()
	if file := o.accessed; file != nil {
		o.mu.Lock()
		if o.inodes[file.id] == file && !o.safeMode {
			o.update(file, func() { file.atime = o.now })
			o.commit(nil)
		}
		o.mu.Unlock()
	}
	return response, err
}

func (nn *NameNode) write(how manner, call *ipc.Call, run func() (proto.Message, error)) (response proto.Message, err error) {
	ns := nn.ns
	ns.mu.Lock()
	if how&evenStandby == 0 {
		err = nn.checkActive("WRITE")
	}
	var reply *storepb.Reply
	switch {
	case err != nil:
	case how&once != 0:
		response, reply, err = ns.replies.once(call, run)
	default:
		response, err = run()
	}
	ns.commit(reply)
	ns.mu.Unlock()

	switch {
	case ns.journal == nil:
		return response, err
	case how&unsynced != 0:
		return response, cmp.Or(journalFailure(ns.journal.Err()), err)
	}
	call.Detach()
	return response, cmp.Or(ns.sync(), err)
}

// asSuperuser runs a change that no client asked for.
func (ns *Namesystem) asSuperuser(change func(*op) error) error {
	o := ns.newOp(ns.Superuser, "")
	ns.mu.Lock()
	err := change(o)
	ns.commit(nil)
	ns.mu.Unlock()
	if err != nil {
		return err
	}
	return ns.sync()
}

// sync waits until every change so far is on disk.
func (ns *Namesystem) sync() error {
	if ns.journal == nil {
		return nil
	}
	return journalFailure(ns.journal.Sync())
}

func journalFailure(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the NameNode cannot write its journal, and takes no changes until it is started again: %w", err)
}

// checkWritable comes first in every change. The refusal starts "Cannot ACTION PATH".
func (o *op) checkWritable(action, path string) error {
	if o.safeMode {
		return inSafeMode.Errorf("Cannot %s %s. Name node is in safe mode.\n"+
			`It was turned on manually. Use "hdfs dfsadmin -safemode leave" to turn safe mode off.`, action, path)
	}
	if o.journal != nil {
		return journalFailure(o.journal.Err())
	}
	return nil
}

// done is the outcome of a call that has nothing to return.
func done(err error) (proto.Message, error) { return &commonpb.Empty{}, err }

// answer is the outcome of a call that returns yes or no.
func answer(yes bool) (proto.Message, error) { return &hdfspb.BoolResponse{Result: &yes}, nil }
