package hdfsfs_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/gohadoop/gohadoop/hdfsfs"
	"github.com/gohadoop/gohadoop/internal/datatransfer"
	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
	"github.com/gohadoop/gohadoop/localcluster"
)

// onEveryReplica checks that the last block has this many replicas, and that each is right.
func (f fixture) onEveryReplica(name string, want []byte, count int) {
	f.t.Helper()
	blocks, err := f.cluster.Blocks(name)
	f.ok(err)
	last := blocks[len(blocks)-1]
	equal(f, len(last.Replicas), count)
	for _, only := range last.Replicas {
		connection := f.cluster.ClientOptions()
		connection.DatanodeDialFunc = func(ctx context.Context, network, addr string) (net.Conn, error) {
			if addr != only.Addr() {
				return nil, errors.New("not this one")
			}
			return new(net.Dialer).DialContext(ctx, network, addr)
		}
		got := make([]byte, last.Length)
		f.ok(second(f.connect(hdfsfs.Options{Connection: &connection}, nil).open(name).ReadAt(got, last.Offset)))
		f.same(got, want[last.Offset:])
	}
	f.holds(name, want)
}

// The node at each place in the pipeline crashes at each stage of a write.
func TestWriteSurvivesACrash(t *testing.T) {
	data := random(2*blockSize + 5000)
	for _, test := range []struct {
		stage         string
		before        int
		flush, append bool
	}{
		{"mid-block", 20_000, false, false},
		{"after a flush in mid-chunk", 20_001, true, false},
		{"at the end of a block", blockSize, true, false},
		{"closing", len(data), true, false},
		{"before an append", 2*blockSize + 100, false, true},
	} {
		for place := range 3 {
			t.Run(fmt.Sprint(test.stage, "/", place), func(t *testing.T) {
				f := start(t, localcluster.Options{DataNodes: 3})
				w := f.create("/file")
				f.write(w, data[:test.before])
				if test.flush {
					f.ok(w.Flush())
				} else if test.append {
					f.ok(w.Close())
					w = f.append("/file")
				}
				f.replicas((test.before - 1) / blockSize)[place].Crash()
				f.write(w, data[test.before:])
				f.ok(w.Close())
				f.onEveryReplica("/file", data, 2)
			})
		}
	}
}

func TestWriteSurvivesAHang(t *testing.T) {
	for place := range 3 {
		t.Run(fmt.Sprint(place), func(t *testing.T) {
			f := start(t, localcluster.Options{DataNodes: 3, Settings: settings{"dfs.client.socket-timeout": "10"}})
			f, network := f.tapped(settings{"dfs.client.socket-timeout": "1h"})
			w, data := f.create("/file"), random(3*blockSize)
			f.write(w, data[:20_000])
			network.hang(f.replicas(0)[place])
			f.write(w, data[20_000:])
			f.ok(w.Close())
			f.holds("/file", data)
		})
	}
}

func TestNewFilesAvoidADeadDataNode(t *testing.T) {
	f := start(t, localcluster.Options{DataNodes: 3})
	f.cluster.DataNodes()[1].Crash()
	f.put("/first", random(100))
	f.inject(localcluster.Fault{Method: "abandonBlock", Message: "the dead node was tried again"})
	for i := range 5 {
		f.put(fmt.Sprint("/", i), random(100))
		f.onEveryReplica(fmt.Sprint("/", i), random(100), 2)
	}

	// A suspect is better than nothing.
	f.ok(f.cluster.DataNodes()[1].Restart())
	f.cluster.DataNodes()[0].Stop()
	f.cluster.DataNodes()[2].Stop()
	f.put("/last", random(100))
}

func TestFailedDataNodeIsReplaced(t *testing.T) {
	f := start(t, localcluster.Options{DataNodes: 5})
	w, data := f.create("/file"), random(30_000)
	for piece := range slices.Chunk(data, 10_000) {
		f.write(w, piece)
		f.ok(w.Flush())
		if &piece[0] != &data[20_000] {
			f.replicas(0)[1].Crash()
		}
	}
	f.ok(w.Close())
	f.onEveryReplica("/file", data, 3)
}

func TestStrictReplacementFailsWithoutASpare(t *testing.T) {
	f := start(t, localcluster.Options{DataNodes: 3}).with(settings{"dfs.client.block.write.replace-datanode-on-failure.best-effort": "false"})
	w := f.create("/file")
	f.write(w, random(100))
	f.ok(w.Flush())
	node := f.replicas(0)[0]
	node.Crash()
	f.write(w, random(100))
	f.fails(w.Flush(), nil, node.Addr(), "no spare DataNode")
}

// Whichever byte of the acknowledgements is the last to arrive, the write goes on.
func TestEveryCutOfAPipeline(t *testing.T) {
	f := start(t, localcluster.Options{DataNodes: 2})
	data := random(30_000)
	tapped, network := f.tapped(nil)
	tapped.put("/whole", data)
	for at := range network.received.Load() - 1 {
		f, network := f.tapped(nil)
		network.cutAt.Store(at + 1)
		name := fmt.Sprint("/", at)
		f.put(name, data)
		f.holds(name, data)
	}
}

func TestOnlyDataNodeIsAwaitedIfItSaysThatItRestarts(t *testing.T) {
	f, network := start(t, localcluster.Options{}).tapped(nil)
	w, data := f.create("/file"), random(2000)
	f.write(w, data[:1000])
	f.ok(w.Flush())
	notice, err := datatransfer.AppendMessage(nil, &hdfspb.PipelineAck{Seqno: new(int64(-2)), Replies: []hdfspb.Status{hdfspb.Status_OOB_RESTART}})
	f.ok(err)
	network.forged.Store(&notice)
	network.refusals.Store(4)
	f.write(w, data[1000:])
	f.ok(w.Close())
	equal(f, network.dials.Load(), 2)
	f.holds("/file", data)
}

func TestWriteWithoutDataNodesNamesThem(t *testing.T) {
	f := start(t, localcluster.Options{DataNodes: 2})
	nodes, w := f.cluster.DataNodes(), f.create("/begun")
	f.write(w, random(100))
	f.ok(w.Flush())
	nodes[0].Crash()
	nodes[1].Crash()
	f.fails(w.Close(), nil, "/begun", nodes[0].Addr(), nodes[1].Addr())
	f.fails(f.WriteFile(t.Context(), "/new", random(100), hdfsfs.CreateOptions{}), nil, "/new", nodes[0].Addr(), nodes[1].Addr())

	f.ok(nodes[0].Restart())
	nodes[0].Hang()
	nodes[1].Stop()
	f = f.with(settings{"dfs.client.socket-timeout": "50"}).tuned(hdfsfs.Tuning{TimeoutStep: time.Millisecond})
	f.fails(f.WriteFile(t.Context(), "/silent", random(100), hdfsfs.CreateOptions{}), os.ErrDeadlineExceeded, nodes[0].Addr())
}

func TestUploadOutlastsTheNameNode(t *testing.T) {
	for name, replace := range map[string]func(*localcluster.Cluster) error{
		"restart":  (*localcluster.Cluster).RestartNameNode,
		"failover": (*localcluster.Cluster).FailOver,
	} {
		t.Run(name, func(t *testing.T) {
			f := start(t, localcluster.Options{DataNodes: 2, HA: name == "failover"})
			w, data := f.create("/file"), random(4*blockSize)
			for piece := range slices.Chunk(data, 50_000) {
				f.write(w, piece)
				f.ok(replace(f.cluster))
			}
			f.ok(w.Close())
			f.holds("/file", data)
		})
	}
}

// A call whose reply is lost is sent again, and takes effect once.
func TestLostReplies(t *testing.T) {
	f := start(t, localcluster.Options{})
	ctx, data := t.Context(), random(blockSize+200)
	f.stat("/")
	for _, method := range []string{"create", "addBlock", "complete", "append", "updateBlockForPipeline", "updatePipeline", "rename2", "delete"} {
		f.inject(localcluster.Fault{Method: method, Times: 1, LoseReply: true})
	}
	f.put("/file", data[:100])
	w := f.append("/file")
	f.write(w, data[100:])
	f.ok(errors.Join(w.Close(), f.Rename(ctx, "/file", "/moved")))
	f.holds("/moved", data)
	f.ok(f.Remove(ctx, "/moved"))
}

func TestWriterWaitsForANameNodeThatIsNotReady(t *testing.T) {
	f := start(t, localcluster.Options{})
	w, data := f.create("/file"), random(2*blockSize)
	const server = "org.apache.hadoop.hdfs.server.namenode."
	for _, fault := range []localcluster.Fault{
		{Method: "addBlock", Exception: server + "SafeModeException"},
		{Method: "addBlock", Exception: server + "NotReplicatedYetException"},
		{Method: "addBlock", Exception: "org.apache.hadoop.ipc.RetriableException"},
		{Method: "addBlock", Skip: 1, Message: "File /file could only be replicated to 0 nodes"},
		{Method: "complete", Exception: server + "SafeModeException"},
	} {
		fault.Times = 2
		f.inject(fault)
	}
	f.write(w, data)
	f.ok(w.Close())
	f.holds("/file", data)
}
