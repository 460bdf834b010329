package namenode

import (
	"encoding/binary"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/ipc"
	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

// Statuses are most of what a NameNode sends, so they are written straight from
// the inodes: several times faster than building messages to marshal.

const (
	// aclBit in a mode is how Hadoop 2 marks an ACL. Hadoop 3 has a flag as well.
	aclBit = 1 << 12
	// usualStatusSize is a little more than most statuses take.
	usualStatusSize = 96
)

// encoder appends protocol buffer fields.
type encoder []byte

func (e encoder) number(field protowire.Number, value int64) encoder {
	return binary.AppendUvarint(binary.AppendUvarint(e, protowire.EncodeTag(field, protowire.VarintType)), uint64(value))
}

func (e encoder) text(field protowire.Number, value string) encoder {
	e = binary.AppendUvarint(binary.AppendUvarint(e, protowire.EncodeTag(field, protowire.BytesType)), uint64(len(value)))
	return append(e, value...)
}

// open starts a nested message, and returns where its content starts, for close.
func (e encoder) open(field protowire.Number) (encoder, int) {
	e = e.text(field, "")
	return e, len(e)
}

func (e encoder) close(start int) encoder {
	size := uint64(len(e) - start)
	if extra := protowire.SizeVarint(size) - 1; extra > 0 {
		e = slices.Insert(e, start, make([]byte, extra)...)
	}
	binary.PutUvarint(e[start-1:], size)
	return e
}

// status appends the fields of an hdfspb.FileStatus. The locations may be nil.
func (e encoder) status(n *inode, name string, locations *hdfspb.LocatedBlocks) encoder {
	kind, mode, flags, children := hdfspb.FileType_IS_FILE, int64(n.mode), hdfspb.FileFlag(0), 0
	if len(n.acl()) > 0 {
		mode, flags = mode|aclBit, hdfspb.FileFlag_HAS_ACL
	}
	if n.dir != nil {
		kind, children = hdfspb.FileType_IS_DIR, n.dir.children.Len()
		if n.dir.snapshots != nil {
			flags |= hdfspb.FileFlag_SNAPSHOT_ENABLED
		}
	}
	e, start := e.number(1, int64(kind)).text(2, name).number(3, n.length).open(4)
	e = e.number(1, mode).close(start).
		text(5, n.owner.Value()).text(6, n.group.Value()).
		number(7, n.mtime).number(8, n.atime).
		number(10, int64(n.replication)).number(11, n.blockSize).
		number(13, int64(n.id)).number(14, int64(children)).number(18, int64(flags))
	if locations != nil {
		e, start = e.open(12)
		e = encoder(mustMarshal(e, locations)).close(start)
	}
	return e
}

// statusResponse returns an hdfspb.FileStatusResponse.
func statusResponse(n *inode, locations *hdfspb.LocatedBlocks) proto.Message {
	e, start := make(encoder, 0, usualStatusSize).open(1)
	return &ipc.Encoded{Bytes: e.status(n, "", locations).close(start)}
}

// status returns a message, for the calls where speed does not matter.
func status(n *inode, name string, locations *hdfspb.LocatedBlocks) *hdfspb.FileStatus {
	return mustUnmarshal(encoder(nil).status(n, name, locations), new(hdfspb.FileStatus))
}

// mustMarshal is for messages that we built: only a missing required field fails.
func mustMarshal(dst []byte, m proto.Message) []byte {
	dst, err := proto.MarshalOptions{}.MarshalAppend(dst, m)
	if err != nil {
		panic(err)
	}
	return dst
}

func mustUnmarshal[M proto.Message](encoded []byte, m M) M {
	if err := proto.Unmarshal(encoded, m); err != nil {
		panic(err)
	}
	return m
}
