package hdfsfs_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"net"
	"slices"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/iotest"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/hdfsfs"
	"github.com/gohadoop/gohadoop/localcluster"
)

func TestWriteAndAppendRoundEveryBoundary(t *testing.T) {
	f := start(t, localcluster.Options{DataNodes: 2, Settings: settings{"dfs.blocksize": "2048", "dfs.client-write-packet-size": "1024"}})
	sizes := []int{0, 1, 511, 512, 513, 1024, 2047, 2048, 2049, 4096}
	for _, first := range sizes {
		for _, added := range sizes {
			name, data := fmt.Sprintf("/%d+%d", first, added), random(first+added)
			f.put(name, data[:first])
			w := f.append(name)
			f.write(w, data[first:])
			f.ok(w.Close())
			f.holds(name, data)
		}
	}
}

// After each flush of a seeded mix of calls, another client sees all the bytes.
func TestWritesMatchAModel(t *testing.T) {
	for _, checksum := range []string{"CRC32C", "CRC32", "NULL"} {
		t.Run(checksum, func(t *testing.T) {
			f := start(t, localcluster.Options{DataNodes: 2, Settings: settings{"dfs.checksum.type": checksum, "dfs.blocksize": "16k"}})
			reader, w, r := f.with(nil), f.create("/file"), rand.New(rand.NewPCG(uint64(len(checksum)), 0))
			var model []byte
			for range 120 {
				piece := random(r.IntN(1 << r.IntN(15)))
				model = append(model, piece...)
				if r.IntN(2) == 0 {
					f.write(w, piece)
				} else {
					f.ok(second(w.ReadFrom(iotest.DataErrReader(bytes.NewReader(piece)))))
				}
				switch r.IntN(6) {
				case 0, 1:
					f.ok(w.Flush())
				case 2:
					f.ok(w.Sync())
					equal(f, reader.stat("/file").Size(), int64(len(model)))
				case 3:
					f.ok(w.Close())
					var err error
					w, err = f.Append(t.Context(), "/file", hdfsfs.AppendOptions{NewBlock: r.IntN(4) == 0})
					f.ok(err)
				default:
					continue
				}
				reader.holds("/file", model)
			}
			f.ok(w.Close())
			reader.holds("/file", model)
		})
	}
}

func TestLargeFileUnderDefaultSettings(t *testing.T) {
	f := start(t, localcluster.Options{DataNodes: 2, Settings: settings{"dfs.blocksize": "6m"}})
	client, err := hdfsfs.New(hdfsfs.Options{URL: f.cluster.URL(), Settings: conf.New()})
	f.ok(err)
	defer client.Close()
	f.Client = client
	data := random(7<<20 + 1)
	f.put("/file", data)
	f.holds("/file", data)
}

func TestFlushedDataPastTheFirstBlockIsVisible(t *testing.T) {
	f := start(t, localcluster.Options{DataNodes: 3})
	w, data := f.create("/file"), random(blockSize+1000)
	f.write(w, data)
	f.ok(w.Flush())
	f.replicas(1)[0].Crash()
	f.with(nil).holds("/file", data)

	for _, node := range f.cluster.DataNodes() {
		node.Crash()
	}
	f.fails(second(f.Open(t.Context(), "/file")), nil, "being written", "DataNode 127.0.0.1:")
}

func TestSmallFilesAlwaysClose(t *testing.T) {
	f := start(t, localcluster.Options{DataNodes: 3})
	var writers errgroup.Group
	writers.SetLimit(16)
	for i := range 200 {
		writers.Go(func() error { return f.WriteFile(t.Context(), fmt.Sprint("/", i), random(i), hdfsfs.CreateOptions{}) })
	}
	f.ok(writers.Wait())
	for i := range 200 {
		f.holds(fmt.Sprint("/", i), random(i))
	}
}

func TestAppendAdvancesTheGenerationStamp(t *testing.T) {
	f := start(t, localcluster.Options{})
	f.put("/file", random(10))
	before, err := f.Blocks(t.Context(), "/file")
	f.ok(errors.Join(err, f.append("/file").Close()))
	after, err := f.Blocks(t.Context(), "/file")
	f.ok(err)
	if after[0].ID != before[0].ID || after[0].GenerationStamp <= before[0].GenerationStamp {
		t.Errorf("%+v became %+v", before, after)
	}
}

func TestCreateOptions(t *testing.T) {
	f := start(t, localcluster.Options{DataNodes: 2})
	ctx := t.Context()
	create := func(name string, options hdfsfs.CreateOptions) error {
		return f.WriteFile(ctx, name, []byte(name), options)
	}
	describe := func(name string) string {
		info := f.stat(name)
		return fmt.Sprint(info.Mode(), " ", info.Replication(), info.BlockSize())
	}
	f.fails(create("/a/b", hdfsfs.CreateOptions{}), fs.ErrNotExist, "/a")
	f.ok(create("/a/b", hdfsfs.CreateOptions{Parents: true}))
	equal(f, describe("/a/b"), "-rw-r--r-- 2 65536")
	f.fails(create("/a/b", hdfsfs.CreateOptions{}), fs.ErrExist)
	f.fails(create("/a", hdfsfs.CreateOptions{Overwrite: true}), fs.ErrExist)
	f.fails(create("/a/b", hdfsfs.CreateOptions{Overwrite: true, BlockSize: 1000}), fs.ErrInvalid, "multiple of dfs.bytes-per-checksum")
	f.fails(create("/a/b", hdfsfs.CreateOptions{Overwrite: true, Replication: 1<<16 + 1}), fs.ErrInvalid)
	f.ok(create("/a/b", hdfsfs.CreateOptions{Overwrite: true, Perm: 0o777, Replication: 1, BlockSize: 1024, SyncBlocks: true}))
	equal(f, describe("/a/b"), "-rwxr-xr-x 1 1024")
	f.fails(second(f.Append(ctx, "/a", hdfsfs.AppendOptions{})), syscall.EISDIR)
	f.fails(second(f.Append(ctx, "/none", hdfsfs.AppendOptions{})), fs.ErrNotExist)

	bare, err := hdfsfs.New(hdfsfs.Options{URL: f.cluster.URL(), Settings: conf.New()})
	f.ok(err)
	defer bare.Close()
	f.ok(bare.WriteFile(ctx, "/bare", nil, hdfsfs.CreateOptions{}))
	equal(f, describe("/bare"), "-rw-r--r-- 2 65536")
}

func TestWriterLatchesItsEnd(t *testing.T) {
	f := start(t, localcluster.Options{})
	closed := f.create("/closed")
	f.ok(closed.Close())
	closed.Abort()
	f.fails(closed.Close(), fs.ErrClosed)
	f.fails(second(closed.Write([]byte("x"))), fs.ErrClosed, "/closed")

	aborted := f.create("/aborted")
	f.write(aborted, random(100))
	aborted.Abort()
	f.fails(aborted.Close(), fs.ErrClosed, "aborted")
	f.fails(second(f.with(nil).Append(t.Context(), "/aborted", hdfsfs.AppendOptions{})), hdfsfs.ErrBusy)

	f.ok(errors.Join(f.Mkdir(t.Context(), "/small", 0o777), f.SetSpaceQuota(t.Context(), "/small", blockSize)))
	full := f.create("/small/file")
	f.fails(second(full.Write(random(2*blockSize))), hdfsfs.ErrQuota)
	f.fails(full.Flush(), hdfsfs.ErrQuota)
	f.fails(full.Close(), hdfsfs.ErrQuota, "/small")

	w := f.create("/source fails")
	f.fails(second(w.ReadFrom(io.MultiReader(bytes.NewReader(random(9)), iotest.ErrReader(io.ErrUnexpectedEOF)))), io.ErrUnexpectedEOF)
	f.ok(w.Close())
	f.holds("/source fails", random(9))
}

func TestCancelEndsAStuckWrite(t *testing.T) {
	f := start(t, localcluster.Options{})
	f, network := f.tapped(settings{"dfs.client.socket-timeout": "1h"})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	w, err := f.Create(ctx, "/file", hdfsfs.CreateOptions{})
	f.ok(errors.Join(err, second(w.Write(random(10))), w.Flush()))
	f.cluster.DataNodes()[0].Hang()
	writes := network.writes.Load()
	var writer errgroup.Group
	writer.Go(w.Close)
	f.eventually("the last packet is sent", func() bool { return network.writes.Load() > writes })
	cancel()
	f.fails(writer.Wait(), context.Canceled)
}

func TestWaitingWriterSendsHeartbeats(t *testing.T) {
	f := start(t, localcluster.Options{})
	f, network := f.tapped(settings{"dfs.client.socket-timeout": "600"})
	f = f.tuned(hdfsfs.Tuning{TimeoutStep: time.Hour})
	w, node := f.create("/file"), f.cluster.DataNodes()[0]
	f.write(w, random(10))
	f.ok(w.Flush())
	node.Hang()
	var writer errgroup.Group
	writer.Go(func() error { return errors.Join(second(w.Write(random(10))), w.Close()) })
	writes := network.writes.Load()
	f.eventually("two heartbeats are sent", func() bool { return network.writes.Load() >= writes+3 })
	node.Resume()
	f.ok(writer.Wait())
	f.with(nil).holds("/file", slices.Repeat(random(10), 2))
}

func TestLeaseIsRenewedWhileAWriterIsOpen(t *testing.T) {
	f := start(t, localcluster.Options{})
	var renewals atomic.Int64
	connection := f.cluster.ClientOptions()
	connection.NamenodeDialFunc = func(ctx context.Context, network, addr string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, addr)
		return renewalCounter{conn, &renewals}, err
	}
	f = f.connect(hdfsfs.Options{Connection: &connection}, nil).tuned(hdfsfs.Tuning{LeaseRenewal: time.Millisecond})
	for i := range int64(2) {
		w, before := f.create(fmt.Sprint("/", i)), renewals.Load()
		f.eventually("the lease is renewed", func() bool { return renewals.Load() > before+3 })
		f.ok(w.Close())
		f.eventually("the renewals stop", func() bool {
			before := renewals.Load()
			time.Sleep(20 * time.Millisecond)
			return renewals.Load() == before
		})
	}
}

type renewalCounter struct {
	net.Conn
	count *atomic.Int64
}

func (c renewalCounter) Write(p []byte) (int, error) {
	c.count.Add(int64(bytes.Count(p, []byte("renewLease"))))
	return c.Conn.Write(p)
}

func TestRecoverLeaseStopsTheWriter(t *testing.T) {
	f := start(t, localcluster.Options{DataNodes: 2})
	w, other := f.create("/file"), f.with(nil)
	f.write(w, random(700))
	f.ok(errors.Join(w.Flush(), second(other.RecoverLease(t.Context(), "/file"))))
	f.eventually("the file is closed", func() bool {
		closed, err := other.IsClosed(t.Context(), "/file")
		f.ok(err)
		return closed
	})
	_, _ = w.Write(random(100))
	f.fails(w.Close(), nil, "/file")
	other.holds("/file", random(700))
}
