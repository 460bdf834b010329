package hdfsfs_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync/atomic"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/gohadoop/gohadoop/hdfsfs"
	"github.com/gohadoop/gohadoop/localcluster"
)

func TestReadSurvivesAllButOneDataNode(t *testing.T) {
	for _, name := range []string{"crash", "hang"} {
		t.Run(name, func(t *testing.T) {
			f := start(t, localcluster.Options{DataNodes: 3})
			data := random(6 * blockSize)
			f.put("/file", data)
			f, network := f.tapped(nil)
			fail := map[string]func(localcluster.DataNode){"crash": localcluster.DataNode.Crash, "hang": network.hang}[name]
			file, nodes := f.open("/file"), f.replicas(0)
			var got bytes.Buffer
			fail(nodes[0])
			f.ok(second(io.CopyN(&got, file, blockSize+100)))
			for _, node := range nodes {
				if node.Addr() == network.last() {
					fail(node)
				}
			}
			f.ok(second(file.WriteTo(&got)))
			f.same(got.Bytes(), data)
		})
	}
}

func TestUnreadableBlockNamesItsDataNodes(t *testing.T) {
	f := start(t, localcluster.Options{DataNodes: 2})
	data := random(1000)
	f.put("/file", data)
	nodes := f.replicas(0)
	nodes[0].Crash()
	nodes[1].Hang()
	f.fails(second(f.with(settings{"dfs.client.socket-timeout": "50"}).ReadFile(t.Context(), "/file")),
		os.ErrDeadlineExceeded, "/file", "blk_", nodes[0].Addr(), nodes[1].Addr()+": no answer in 50ms")

	nodes[0].Stop()
	nodes[1].Stop()
	file := f.open("/file")
	f.fails(second(io.ReadAll(file)), nil, "no live DataNode")
	f.ok(nodes[0].Restart())
	got, err := io.ReadAll(file)
	f.ok(err)
	f.same(got, data)
}

func TestCorruptReplicaIsSkippedAndReported(t *testing.T) {
	f := start(t, localcluster.Options{DataNodes: 2})
	data := random(2 * blockSize)
	f.put("/file", data)
	nodes := f.replicas(1)
	f.ok(nodes[0].Corrupt("/file", 1))
	f.holds("/file", data)

	// Only a report makes the NameNode mend the replica.
	f.ok(f.cluster.Settle(t.Context()))
	nodes[1].Stop()
	f.with(nil).holds("/file", data)
}

func TestCorruptBytesAreNeverReturned(t *testing.T) {
	f := start(t, localcluster.Options{})
	data := random(2 * blockSize)
	f.put("/file", data)
	node := f.replicas(1)[0]
	f.ok(node.Corrupt("/file", 1))
	salvage := f.open("/file")

	got, err := io.ReadAll(f.open("/file"))
	f.fails(err, hdfsfs.ErrChecksum, "/file", node.Addr(), "offset 65536")
	f.same(got, data[:blockSize])
	corrupt, err := f.CorruptFiles(t.Context(), "/")
	f.ok(err)
	equal(f, corrupt, []string{"/file"})

	salvage.SkipChecksums()
	got, err = io.ReadAll(salvage)
	f.ok(err)
	f.same(slices.Delete(got, blockSize, blockSize+1), slices.Delete(data, blockSize, blockSize+1))
}

func TestCutConnectionDoesNotLetCorruptBytesThrough(t *testing.T) {
	f := start(t, localcluster.Options{})
	f.put("/file", random(blockSize))
	f.ok(f.replicas(0)[0].Corrupt("/file", 0))
	f, network := f.tapped(nil)
	network.cutAt.Store(blockSize / 2)
	got, err := io.ReadAll(f.open("/file"))
	f.fails(err, hdfsfs.ErrChecksum)
	equal(f, len(got), 0)
}

// Whichever byte of the answer is the last, or is changed, the read is right.
func TestEveryCutAndFlipOnTheWire(t *testing.T) {
	f := start(t, localcluster.Options{DataNodes: 2, Settings: settings{"dfs.bytes-per-checksum": "16"}})
	f.inject(localcluster.Fault{Method: "reportBadBlocks", Message: "the replicas are good"})
	data := random(40)
	f.put("/file", data)
	f, network := f.tapped(nil)
	f.holds("/file", data)
	var cases errgroup.Group
	whole := network.received.Load()
	cases.SetLimit(4)
	for at := range whole {
		for _, fault := range []string{"cut", "flip"} {
			f, network := f.tapped(nil)
			network.cutAt.Store(whole) // a length that has grown is not waited out
			map[string]*atomic.Int64{"cut": &network.cutAt, "flip": &network.flipAt}[fault].Store(at + 1)
			cases.Go(func() error {
				defer f.Close()
				if got, err := f.ReadFile(t.Context(), "/file"); err != nil || !bytes.Equal(got, data) {
					return errors.Join(err, fmt.Errorf("%s at byte %d: read %x", fault, at, got))
				}
				return nil
			})
		}
	}
	f.ok(cases.Wait())
}
