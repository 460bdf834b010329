package namenode

import (
	"cmp"
	"errors"
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
	"github.com/gohadoop/gohadoop/localcluster/internal/acl"
)

// truncate answers false when the cut is within a block, as Hadoop does to say
// that the client must wait for the file to close. Here it already has.
func (o *op) truncate(request *hdfspb.TruncateRequest) (proto.Message, error) {
	length := request.GetLength()
	if length < 0 {
		return nil, illegalArgument.Errorf("Cannot truncate to a negative file size: %d.", length)
	}
	t, err := existingFile(o.permitted(acl.Write)(o.resolveForWrite("truncate for", request.GetPath())))
	if err == nil {
		err = o.takeOver(t, "TRUNCATE_FILE", request.GetClientName())
	}
	file := t.node
	switch {
	case err != nil:
		return nil, err
	case length == file.length:
		return answer(true)
	case length > file.length:
		return nil, illegalArgument.Errorf("Cannot truncate to a larger file size. Current size: %d, truncate size: %d.", file.length, length)
	}

	kept, rest := 0, length
	for ; rest >= file.blocks[kept].length; kept++ {
		rest -= file.blocks[kept].length
	}
	onBoundary := rest == 0
	// An append would grow a short last block, which a snapshot may hold in mid-file.
	if onBoundary && kept > 0 && file.blocks[kept-1].refs > 1 && file.blocks[kept-1].length < file.blockSize {
		kept--
		rest = file.blocks[kept].length
	}
	var stub *block
	if rest > 0 {
		if stub, err = o.copyStart(file.blocks[kept], rest); err != nil {
			return nil, ioException.Errorf("Cannot truncate %s: %v", t.path, err)
		}
	}
	o.update(file, func() {
		for len(file.blocks) > kept {
			o.popBlock(file)
		}
		if stub != nil {
			o.pushBlock(file, stub)
			o.review(stub)
		}
		file.mtime = o.now
	})
	return answer(onBoundary)
}

// copyStart makes a new block from the start of b. Cutting b itself would harm
// snapshots, and lose data in a crash before the journal has the change.
func (o *op) copyStart(b *block, length int64) (*block, error) {
	stub := o.newBlock()
	stub.length = length
	err, copied := errors.New("no DataNode that holds its block answers"), false
	for _, node := range o.replicasOf(b).good {
		if node.Responsive() {
			err = node.Copy(b.whole(), node, stub.whole())
			copied = copied || err == nil
		}
	}
	if !copied {
		o.doom(stub.id)
		return nil, err
	}
	return stub, nil
}

func (o *op) concat(request *hdfspb.ConcatRequest) (proto.Message, error) {
	t, err := existingFile(o.permitted(acl.Write)(o.resolveForWrite("concat", request.GetTarget())))
	switch {
	case err != nil:
		return nil, err
	case len(request.Sources) == 0:
		return nil, illegalArgument.Errorf("No sources given")
	case o.writers[t.node] != nil:
		return nil, illegalArgument.Errorf("concat: target file %s is under construction", t.path)
	}
	file, sources, more := t.node, make([]*inode, len(request.Sources)), usage{}
	seen := map[*inode]bool{}
	for i, path := range request.Sources {
		if sources[i], err = o.concatSource(t, path); err != nil {
			return nil, err
		}
		seen[sources[i]] = true
		more.space += sources[i].length*int64(file.replication) - sources[i].usage().space
	}
	if len(seen) < len(sources) {
		return nil, illegalArgument.Errorf("concat: at least two of the source files are the same")
	}
	if err := checkQuota(file.parent, nil, more); err != nil {
		return nil, err
	}
	o.update(file, func() {
		for _, source := range sources {
			for _, b := range source.blocks {
				o.pushBlock(file, b)
			}
			o.review(source.blocks...)
		}
		file.mtime = o.now
	})
	for _, source := range sources {
		o.remove(source)
	}
	o.touch(file.parent, o.now)
	return done(nil)
}

func (o *op) concatSource(into target, path string) (*inode, error) {
	t, err := o.permitted(acl.Read)(o.resolveForWrite("concat", path))
	t, err = existingFile(t, cmp.Or(err, o.checkUnlink(t)))
	switch source := t.node; {
	case err != nil:
	case source.parent != into.node.parent:
		err = illegalArgument.Errorf("Source file %s is not in the same directory with the target %s", path, into.path)
	case source == into.node:
		err = illegalArgument.Errorf("concat: the src file %s is the same with the target file %s", path, into.path)
	case slices.ContainsFunc(source.blocks, func(b *block) bool { return b.refs > 1 }):
		err = snapshotException.Errorf("Concat: the source file %s is in snapshot", path)
	case o.writers[source] != nil || len(source.blocks) == 0:
		err = illegalArgument.Errorf("concat: source file %s is invalid or empty or underConstruction", path)
	case source.blockSize > into.node.blockSize:
		err = illegalArgument.Errorf("concat: source file %s has preferred block size %d which is greater than the target file's preferred block size %d",
			path, source.blockSize, into.node.blockSize)
	}
	return t.node, err
}
