package localcluster_test

import (
	"errors"
	"io/fs"
	"net"
	"slices"
	"testing"
	"time"

	"github.com/gohadoop/gohadoop/localcluster"
)

// replicas returns the nodes that hold the first block of /f.
func replicas(cluster *localcluster.Cluster) []localcluster.DataNode {
	return must(cluster.Blocks("/f"))[0].Replicas
}

func TestLostNodeIsMadeGood(t *testing.T) {
	eachStorage(t, 4, func(t *testing.T, cluster *localcluster.Cluster) {
		client, data := cluster.Client(t), randomBytes(5000)
		put(t, client, "/f", data)
		before := replicas(cluster)
		for _, node := range before {
			node.Stop()
			check(t, cluster.Settle(t.Context()))
		}
		wantContent(t, client, "/f", data)
		equal(t, "under-replicated blocks", must(client.StatFs()).UnderReplicated, 1)

		for _, node := range before {
			check(t, node.Restart())
		}
		check(t, cluster.Settle(t.Context()))
		equal(t, "replicas", len(replicas(cluster)), 3)
		equal(t, "bytes on the DataNodes", must(client.StatFs()).Used, 3*5000)
	})
}

func TestReplicaThatMissedAnAppendIsNotServed(t *testing.T) {
	eachStorage(t, 2, func(t *testing.T, cluster *localcluster.Cluster) {
		client, nodes := cluster.Client(t), cluster.DataNodes()
		put(t, client, "/f", []byte("old"))
		nodes[0].Stop()
		appendTo(t, client, "/f", []byte(" and new"))
		nodes[1].Stop()
		check(t, nodes[0].Restart(), cluster.Settle(t.Context()))
		equal(t, "missing blocks", must(client.StatFs()).MissingBlocks, 1)

		check(t, nodes[1].Restart(), cluster.Settle(t.Context()))
		nodes[1].Stop()
		wantContent(t, client, "/f", []byte("old and new"))
	})
}

func TestCorruptReplicaIsNeverCopied(t *testing.T) {
	eachStorage(t, 4, func(t *testing.T, cluster *localcluster.Cluster) {
		client, data := cluster.Client(t), randomBytes(5000)
		put(t, client, "/f", data)
		held := replicas(cluster)
		check(t, held[0].Corrupt("/f", 0))
		held[1].Stop()
		check(t, cluster.Settle(t.Context()))
		equal(t, "replicas", len(replicas(cluster)), 3)
		for _, node := range replicas(cluster) {
			wantContent(t, client, "/f", data)
			node.Stop()
		}
	})
}

func TestCorruptionOfTheOnlyReplicaIsAnError(t *testing.T) {
	eachStorage(t, 1, func(t *testing.T, cluster *localcluster.Cluster) {
		client, node := cluster.Client(t), cluster.DataNodes()[0]
		put(t, client, "/f", randomBytes(blockSize+1))
		check(t, node.Corrupt("/f", 1))
		_, err := client.ReadFile("/f")
		wantError(t, err, "invalid checksum")
		wantError(t, node.Corrupt("/f", 2), "no block 2")
	})
}

func TestReplicasSpanRacks(t *testing.T) {
	cluster := start(t, localcluster.Options{DataNodes: 6, Racks: []string{"/a", "/b", "/c"}})
	put(t, cluster.Client(t), "/f", randomBytes(12*blockSize))
	used := map[localcluster.DataNode]bool{}
	for _, block := range must(cluster.Blocks("/f")) {
		var racks []string
		for _, node := range block.Replicas {
			racks, used[node] = append(racks, node.Rack()), true
		}
		slices.Sort(racks)
		equal(t, "racks of a block", len(slices.Compact(racks)), 2)
	}
	equal(t, "nodes with a replica", len(used), 6)
}

func TestCrashedNodeIsStillHandedOut(t *testing.T) {
	cluster := start(t, localcluster.Options{})
	client, node := cluster.Client(t), cluster.DataNodes()[0]
	node.Crash()
	if _, isDial := errors.AsType[*net.OpError](finish(must(client.Create("/a")), []byte("x"))); !isDial {
		t.Error("the client was not sent to the crashed node")
	}
	node.Stop()
	wantException(t, finish(must(client.Create("/b")), []byte("x")), "java.io.IOException")
}

func TestHungNodeAnswersAfterResume(t *testing.T) {
	cluster := start(t, localcluster.Options{})
	client, node := cluster.Client(t), cluster.DataNodes()[0]
	put(t, client, "/f", []byte("x"))
	node.Hang()
	read := make(chan error)
	go func() { _, err := client.ReadFile("/f"); read <- err }()
	select {
	case err := <-read:
		t.Fatal("the read ended with", err)
	case <-time.After(30 * time.Millisecond):
	}
	node.Resume()
	check(t, <-read)
}

func TestFullNodeTakesNoBlock(t *testing.T) {
	client := start(t, localcluster.Options{Settings: map[string]string{"gohadoop.cluster.datanode.memory": "64k"}}).Client(t)
	wantException(t, finish(must(client.Create("/f")), randomBytes(blockSize+1)), "java.io.IOException")
}

func TestLeaseRecoveryKeepsFlushedBytes(t *testing.T) {
	eachStorage(t, 2, func(t *testing.T, cluster *localcluster.Cluster) {
		other, data := cluster.Client(t), randomBytes(blockSize+700)
		stalled := must(cluster.Client(t).Create("/f"))
		must(stalled.Write(data))
		check(t, stalled.Sync())
		_, err := other.Append("/f")
		wantException(t, err, "AlreadyBeingCreatedException")

		// While no replica can be reached, the file must stay open and not be cut short.
		for _, node := range cluster.DataNodes() {
			node.Stop()
		}
		cluster.SetLeaseLimits(0, time.Hour)
		_, err = other.Append("/f")
		wantException(t, err, "RecoveryInProgressException")
		check(t, cluster.DataNodes()[1].Restart())

		appendTo(t, other, "/f", []byte("!"))
		equal(t, "the first writer was shut out", finish(stalled, []byte("late")) != nil, true)
		wantContent(t, other, "/f", append(data, '!'))
	})
}

func TestHardLimitClosesAFile(t *testing.T) {
	cluster := start(t, localcluster.Options{})
	client := cluster.Client(t)
	w := must(client.Create("/f"))
	must(w.Write([]byte("flushed")))
	check(t, w.Sync())
	cluster.SetLeaseLimits(0, 0)
	equal(t, "size", must(client.Stat("/f")).Size(), 7)
	equal(t, "the writer was shut out", w.Close() != nil, true)
}

func TestFileDeletedWhileOpenLeavesNoReplica(t *testing.T) {
	eachStorage(t, 2, func(t *testing.T, cluster *localcluster.Cluster) {
		client := cluster.Client(t)
		w := must(client.Create("/f"))
		must(w.Write(randomBytes(100)))
		check(t, client.Remove("/f"), cluster.Settle(t.Context()))
		wantException(t, finish(w, randomBytes(100)), "Exception")
		equal(t, "bytes on the DataNodes", must(client.StatFs()).Used, 0)
	})
}

func TestInjectedFailure(t *testing.T) {
	cluster := start(t, localcluster.Options{})
	client := cluster.Client(t)
	must(cluster.Inject(localcluster.Fault{Method: "getFileInfo", Skip: 1, Times: 2, Exception: "java.io.FileNotFoundException"}))
	for i, want := range []error{nil, fs.ErrNotExist, fs.ErrNotExist, nil} {
		if _, err := client.Stat("/"); !errors.Is(err, want) {
			t.Errorf("call %d: got %v, want %v", i, err, want)
		}
	}
	remove := must(cluster.Inject(localcluster.Fault{Method: "mkdirs", Message: "no"}))
	wantException(t, client.Mkdir("/d", 0o755), "java.io.IOException")
	remove()
	check(t, client.Mkdir("/d", 0o755))
	_, err := cluster.Inject(localcluster.Fault{Method: "mkdir"})
	wantError(t, err, `no method "mkdir"`)
}

func TestInjectedDelay(t *testing.T) {
	cluster := start(t, localcluster.Options{})
	must(cluster.Inject(localcluster.Fault{Method: "getFileInfo", Delay: 30 * time.Millisecond}))
	began := time.Now()
	must(cluster.Client(t).Stat("/"))
	equal(t, "the call was delayed", time.Since(began) >= 30*time.Millisecond, true)
}

func TestCallWithALostReplyHasRun(t *testing.T) {
	cluster := start(t, localcluster.Options{})
	must(cluster.Inject(localcluster.Fault{Method: "mkdirs", LoseReply: true}))
	wantError(t, cluster.Client(t).Mkdir("/d", 0o755), "EOF")
	equal(t, "the directory is there", must(cluster.Client(t).Stat("/d")).IsDir(), true)
}

func TestFailOverInMidUpload(t *testing.T) {
	cluster := start(t, localcluster.Options{HA: true})
	client, data, first := cluster.Client(t), randomBytes(3*blockSize), cluster.Addr()
	w := must(client.Create("/f"))
	must(w.Write(data[:blockSize+5]))
	check(t, cluster.FailOver(), finish(w, data[blockSize+5:]))
	wantContent(t, client, "/f", data)
	equal(t, "the active NameNode changed", cluster.Addr() != first, true)
	wantError(t, start(t, localcluster.Options{}).FailOver(), "Options.HA")
}

func TestNameNodeRestartKeepsItsAddressAndFiles(t *testing.T) {
	cluster := start(t, localcluster.Options{})
	put(t, cluster.Client(t), "/f", []byte("x"))
	conn := must(net.Dial("tcp", cluster.Addr()))
	defer conn.Close()
	check(t, cluster.RestartNameNode())
	_, err := conn.Read(make([]byte, 1))
	equal(t, "the old connection was dropped", err != nil, true)
	wantContent(t, cluster.Client(t), "/f", []byte("x"))
}
