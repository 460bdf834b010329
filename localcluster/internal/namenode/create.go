package namenode

import (
	"cmp"

	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
	"github.com/gohadoop/gohadoop/localcluster/internal/acl"
)

// maxBlockSize keeps sums of sizes far from overflow.
const maxBlockSize = 1 << 40

func (o *op) create(request *hdfspb.CreateRequest) (proto.Message, error) {
	t, err := o.resolveForCreate("create file", request.GetPath())
	flags, holder, blockSize := hdfspb.CreateFlag(request.GetFlags()), request.GetClientName(), request.GetBlockSize()
	switch err = cmp.Or(err, o.check(t.ancestor, t.path, acl.Write), o.checkReplication(t.path, request.GetReplication())); {
	case err != nil:
	case blockSize < max(1, o.minBlockSize):
		err = ioException.Errorf("Specified block size is less than configured minimum value (dfs.namenode.fs-limits.min-block-size): %d < %d", blockSize, o.minBlockSize)
	case blockSize > maxBlockSize:
		err = ioException.Errorf("Specified block size is more than the maximum: %d > %d", blockSize, maxBlockSize)
	case request.GetErasureCodingPolicy() != "":
		err = unsupportedAction.Errorf("The local cluster has no erasure coding.")
	case t.node != nil && t.node.dir != nil:
		err = alreadyExists.Errorf("%s already exists as a directory", t.path)
	case t.node != nil && flags&hdfspb.CreateFlag_OVERWRITE != 0:
		err = o.check(t.node, t.path, acl.Write)
	}
	if err != nil {
		return nil, err
	}

	mode := o.creationMode(request.Masked, request.Unmasked)
	parent, name := t.ancestor, t.rest
	switch {
	case t.node == nil && flags&hdfspb.CreateFlag_CREATE == 0:
		err = fileNotFound.Errorf("Can't overwrite non-existent %s for client %s", t.path, o.machine)
	case t.node == nil:
		parent, name, err = o.makeParents(t, request.GetCreateParent(), creationMode{parent.mode &^ stickyBit, parent.mode &^ stickyBit})
	case flags&hdfspb.CreateFlag_OVERWRITE == 0:
		err = cmp.Or(o.takeOver(t, "CREATE_FILE", holder), alreadyExists.Errorf("%s for client %s already exists", t.path, o.machine))
	default:
		o.remove(t.node)
		o.touch(parent, o.now)
	}
	if err != nil {
		return nil, err
	}
	file := o.newChild(parent, name, mode, false)
	file.atime, file.replication, file.blockSize = o.now, uint16(request.GetReplication()), blockSize
	o.addWriter(file, holder, o.machine)
	o.add(parent, file)
	return statusResponse(file, nil), nil
}

func (o *op) append(request *hdfspb.AppendRequest) (proto.Message, error) {
	t, err := o.resolveForWrite("append to file", request.GetPath())
	file := t.node
	switch {
	case err != nil:
	case file == nil:
		err = fileNotFound.Errorf("failed to append to non-existent file %s for client %s", t.path, o.machine)
	case file.dir != nil:
		err = alreadyExists.Errorf("Cannot append to directory %s; already exists as a directory.", t.path)
	default:
		if err = o.check(file, t.path, acl.Write); err == nil {
			err = o.takeOver(t, "APPEND_FILE", request.GetClientName())
		}
	}
	if err != nil {
		return nil, err
	}

	response := new(hdfspb.AppendResponse)
	var reopened *pipeline
	switch last := file.blockFromEnd(1); {
	case last == nil:
	case hdfspb.CreateFlag(request.GetFlags())&hdfspb.CreateFlag_NEW_BLOCK != 0:
		response.Block = o.locateAt(last.whole(), file.length-last.length, nil)
	case last.length < file.blockSize:
		reopened = &pipeline{file: file, nodes: o.replicasOf(last).good}
		if len(reopened.nodes) == 0 {
			return nil, ioException.Errorf("append: lastBlock=blk_%d_%d of src=%s is not sufficiently replicated yet.", last.id, last.stamp, t.path)
		}
		if err := checkQuota(file.parent, nil, usage{space: (file.blockSize - last.length) * int64(file.replication)}); err != nil {
			return nil, err
		}
		response.Block = o.locateAt(last.whole(), file.length-last.length, reopened.nodes)
	}
	o.update(file, func() {
		o.addWriter(file, request.GetClientName(), o.machine)
		if reopened != nil {
			file.blockFromEnd(1).pipeline = reopened
		}
	})
	response.Status = status(file, "", nil)
	return response, nil
}

func (o *op) complete(request *hdfspb.CompleteRequest) (proto.Message, error) {
	file, err := o.leased("complete file", request.GetPath(), request.GetFileId(), request.GetClientName())
	if err != nil {
		if file != nil && file.dir == nil && o.writers[file] == nil && file.blockFromEnd(1).is(request.Last) {
			return answer(true) // the client lost our first answer
		}
		return nil, err
	}
	if ready, err := o.canCommit(file, request.Last); err != nil {
		return nil, err
	} else if !ready {
		return answer(false)
	}
	o.closeFile(file, request.Last.GetNumBytes())
	return answer(true)
}

// canCommit reports whether the DataNodes hold a file's open block, if it has
// one, as the client describes it.
func (o *op) canCommit(file *inode, claimed *hdfspb.ExtendedBlock) (bool, error) {
	open := file.openBlock()
	if open == nil || claimed == nil {
		return open == nil, nil
	}
	if !open.is(claimed) || claimed.GetNumBytes() < open.length {
		return false, ioException.Errorf("Commit block with mismatching id, stamp or length. NN has blk_%d_%d of at least %d bytes, client submits blk_%d_%d of %d",
			open.id, open.stamp, open.length, claimed.GetBlockId(), claimed.GetGenerationStamp(), claimed.GetNumBytes())
	}
	copies := 0
	for _, node := range o.DataNodes {
		if r, ok := node.Replica(open.id); ok && r.Stamp >= open.stamp && r.Length == claimed.GetNumBytes() {
			copies++
		}
	}
	return copies >= o.minReplication, nil
}

// commitBlock ends the writing of a file's open block, if any, within an update.
func (o *op) commitBlock(file *inode, length int64) {
	switch open := file.openBlock(); {
	case open == nil:
	case length == 0:
		o.popBlock(file)
	default:
		file.resizeLast(length)
		open.pipeline = nil
		o.review(open)
	}
}

func (o *op) closeFile(file *inode, lastLength int64) {
	o.update(file, func() {
		o.commitBlock(file, lastLength)
		o.dropWriter(file)
		file.mtime = o.now
	})
}
