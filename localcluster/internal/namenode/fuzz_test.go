package namenode

import (
	"bytes"
	"encoding/binary"
	"io"
	"maps"
	"net"
	"slices"
	"testing"

	"google.golang.org/protobuf/encoding/prototext"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/internal/ipc"
	"github.com/gohadoop/gohadoop/internal/proto/commonpb"
	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

// FuzzCalls sends a request to every method, since many share a shape. None may
// panic, or leave the namespace's totals wrong.
func FuzzCalls(f *testing.F) {
	const block = `{pool_id: "" block_id: 1073741826 generation_stamp: 1002 num_bytes: 5}`
	for text, request := range map[string]proto.Message{
		`path: "/d/.snapshot/s"`:                                                new(hdfspb.PathRequest),
		`src: "/d/f" dst: "/d/open" overwrite: true`:                            new(hdfspb.RenameRequest),
		createRequest + `path: "/d/new/f"`:                                      new(hdfspb.CreateRequest),
		`path: "/d/f" length: 3 client_name: "c"`:                               new(hdfspb.TruncateRequest),
		`path: "/d/f" offset: 1 length: 9`:                                      new(hdfspb.BlockLocationsRequest),
		`root: "/d" name: "s" second_name: "t"`:                                 new(hdfspb.SnapshotRequest),
		`path: "/d" xattr {namespace: USER name: "a"}`:                          new(hdfspb.XAttrRequest),
		`path: "/d/open" client_name: "c" last` + block:                         new(hdfspb.CompleteRequest),
		`client_name: "c" old_block` + block + `new_block` + block:              new(hdfspb.UpdatePipelineRequest),
		`path: "/d" entries {type: ACL_MASK scope: ACL_DEFAULT permissions: 5}`: new(hdfspb.AclRequest),
	} {
		check(f, prototext.Unmarshal([]byte(text), request))
		f.Add(mustMarshal(nil, request), true)
	}
	f.Fuzz(func(t *testing.T, request []byte, asSuperuser bool) {
		x := newFixture(t, "")
		check(t, x.client.Mkdir("/d", 0o777), x.put("/d/f", 5), x.client.AllowSnapshots("/d"))
		call(x, (*op).create, createRequest+`path: "/d/open"`)
		call(x, (*op).addBlock, `path: "/d/open" client_name: "c"`)
		call(x, (*op).createSnapshot, `root: "/d" name: "s"`)

		user := map[bool]string{true: "hdfs", false: "guest"}[asSuperuser]
		server := &ipc.Server{Protocols: x.Protocols(0)}
		for _, method := range slices.Sorted(maps.Keys(server.Protocols[ClientProtocol])) {
			sent := slices.Concat([]byte("hrpc\x09\x00\x00"),
				callFrame(-3, mustMarshal(nil, &commonpb.ConnectionContext{User: &commonpb.UserInfo{EffectiveUser: &user}})),
				callFrame(1, mustMarshal(nil, &commonpb.MethodHeader{Method: &method, Protocol: new(ClientProtocol), ProtocolVersion: new(uint64)}), request))
			client, conn := net.Pipe()
			go func() {
				_, _ = io.Copy(client, bytes.NewReader(sent))
				_, _ = client.Read(make([]byte, 1))
				client.Close()
			}()
			server.ServeConn(t.Context(), conn)
		}
		dump(t, x.Namesystem)
	})
}

func callFrame(id int32, messages ...[]byte) []byte {
	body := protowire.AppendBytes(nil, mustMarshal(nil, &commonpb.CallHeader{Kind: commonpb.RpcKind_RPC_PROTOCOL_BUFFER.Enum(), CallId: &id, ClientId: []byte{}}))
	for _, message := range messages {
		body = protowire.AppendBytes(body, message)
	}
	return append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), body...)
}
