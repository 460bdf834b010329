package hdfsfs_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"math/rand/v2"
	"syscall"
	"testing"
	"testing/fstest"
	"testing/iotest"

	"golang.org/x/sync/errgroup"

	"github.com/gohadoop/gohadoop/hdfsfs"
	"github.com/gohadoop/gohadoop/localcluster"
)

func TestFileIsAReaderAndSeeker(t *testing.T) {
	f := start(t, localcluster.Options{Settings: settings{"dfs.blocksize": "512"}})
	for _, size := range []int{0, 1, 1100} {
		name := fmt.Sprint("/", size)
		f.put(name, random(size))
		f.ok(iotest.TestReader(f.open(name), random(size)))
	}
}

// A seeded mix of calls gives what bytes.Reader gives, also when blocks are located lazily.
func TestReadsMatchAModel(t *testing.T) {
	f := start(t, localcluster.Options{}).tuned(hdfsfs.Tuning{LocateAhead: blockSize})
	data := random(7*blockSize + 300)
	f.put("/file", data)
	file, model, r := f.open("/file"), bytes.NewReader(data), rand.New(rand.NewPCG(1, 2))
	var lastEnd int64
	for range 1000 {
		size := 1 + r.IntN(1<<r.IntN(18))
		got, want, offset := make([]byte, size), make([]byte, size), r.Int64N(int64(len(data))+1000)
		var results [2]string
		step := r.IntN(21)
		if step%5 == 1 {
			offset = lastEnd
		}
		for i, reader := range []interface {
			io.ReadSeeker
			io.ReaderAt
			io.WriterTo
		}{file, model} {
			switch p := [][]byte{got, want}[i]; {
			case step == 20:
				var rest bytes.Buffer
				results[i] = fmt.Sprint(reader.WriteTo(&rest))
				copy(p, rest.Bytes())
			case step%5 <= 1:
				results[i], lastEnd = fmt.Sprint(reader.ReadAt(p, offset)), offset+int64(size)
			case step%5 == 2:
				results[i] = fmt.Sprint(io.ReadFull(reader, p))
			case step%5 == 3:
				results[i] = fmt.Sprint(reader.Seek(offset, io.SeekStart))
			default:
				results[i] = fmt.Sprint(reader.Seek(int64(size), io.SeekCurrent))
			}
		}
		equal(f, results[0], results[1])
		f.same(got, want)
	}
}

func TestSeekBackToAnEarlierBlock(t *testing.T) {
	f := start(t, localcluster.Options{})
	data, got := random(3*blockSize), make([]byte, 50)
	f.put("/file", data)
	file := f.open("/file")
	for _, offset := range []int64{blockSize, 100} {
		f.ok(errors.Join(second(file.Seek(offset, io.SeekStart)), second(io.ReadFull(file, got))))
		f.same(got, data[offset:][:50])
	}
}

func TestReadAtIsConcurrentAndLeavesTheOffset(t *testing.T) {
	f := start(t, localcluster.Options{DataNodes: 2})
	data := random(4 * blockSize)
	f.put("/file", data)
	file := f.open("/file")
	var readers errgroup.Group
	for seed := range uint64(16) {
		readers.Go(func() error {
			r, got := rand.New(rand.NewPCG(seed, 0)), make([]byte, 3000)
			for range 30 {
				offset := r.IntN(len(data) - len(got))
				if _, err := file.ReadAt(got, int64(offset)); err != nil || !bytes.Equal(got, data[offset:][:len(got)]) {
					return errors.Join(err, fmt.Errorf("wrong bytes at %d", offset))
				}
			}
			return nil
		})
	}
	all, err := io.ReadAll(file)
	f.ok(errors.Join(err, readers.Wait()))
	f.same(all, data)
	equal(f, fmt.Sprint(file.ReadAt(make([]byte, 10), file.Size()-4)), "4 EOF")
	equal(f, fmt.Sprint(file.ReadAt(make([]byte, 10), file.Size()+4)), "0 EOF")
	f.fails(second(file.ReadAt(all, -1)), fs.ErrInvalid)
}

func TestSmallReadsShareAConnectionAndFetchLittle(t *testing.T) {
	f := start(t, localcluster.Options{})
	f.put("/file", random(4*blockSize))
	f, network := f.tapped(settings{"dfs.client.socketcache.expiryMsec": "1h"})
	file, p := f.open("/file"), make([]byte, 1024)
	for i := range int64(50) {
		f.ok(second(file.ReadAt(p, (50-i)*4096)))
	}
	if dials, writes, received := network.dials.Load(), network.writes.Load(), network.received.Load(); dials != 1 || writes != 50 || received > 50*1200 {
		t.Errorf("%d connections, %d writes and %d bytes", dials, writes, received)
	}

	f.ok(f.cluster.DataNodes()[0].Restart())
	f.ok(second(file.ReadAt(p, 0)))
}

func TestSequentialReadAtStreams(t *testing.T) {
	f := start(t, localcluster.Options{})
	f.put("/file", random(blockSize))
	f, network := f.tapped(nil)
	file := f.open("/file")
	for offset := int64(0); offset < blockSize; offset += 256 {
		f.ok(second(file.ReadAt(make([]byte, 256), offset)))
	}
	if requests := network.writes.Load(); requests > 10 {
		t.Errorf("%d requests", requests)
	}
}

func TestOpenInfo(t *testing.T) {
	f := start(t, localcluster.Options{})
	ctx := t.Context()
	f.put("/dir/public", random(2*blockSize+1))
	f.put("/dir/secret", random(10))
	f.ok(f.Chmod(ctx, "/dir/secret", 0o640))
	bob := f.as("bob")
	for info, err := range bob.ListWithBlocks(ctx, "/dir") {
		f.ok(err)
		if info.Name() == "secret" {
			f.fails(second(bob.OpenInfo(ctx, info)), fs.ErrPermission, "user=bob")
			continue
		}
		equal(f, len(info.Blocks()), 3)
		remove := f.inject(localcluster.Fault{Method: "getBlockLocations", Message: "no call is needed"})
		file, err := bob.OpenInfo(ctx, info)
		f.ok(err)
		got, err := io.ReadAll(file)
		f.ok(errors.Join(err, file.Close()))
		f.same(got, random(2*blockSize+1))
		remove()
	}
	f.fails(second(f.OpenInfo(ctx, f.stat("/dir"))), syscall.EISDIR)
}

func TestAnOpenFileNeverShowsAnother(t *testing.T) {
	f := start(t, localcluster.Options{}).tuned(hdfsfs.Tuning{LocateAhead: 1})
	data := random(3*blockSize + 10)
	f.put("/file", data)
	grown, replaced := f.open("/file"), f.open("/file")

	w := f.append("/file")
	f.write(w, random(2*blockSize))
	f.ok(w.Close())
	got, err := io.ReadAll(grown)
	f.ok(err)
	f.same(got, data)

	f.ok(f.Rename(t.Context(), "/file", "/old"))
	f.put("/file", make([]byte, len(data)))
	got, err = io.ReadAll(replaced)
	f.fails(err, nil, "/file", "replaced")
	f.same(got, data[:blockSize])
}

func TestCancelAndCloseEndAStuckRead(t *testing.T) {
	f := start(t, localcluster.Options{})
	f.put("/file", random(100))
	f.cluster.DataNodes()[0].Hang()
	for _, test := range []struct {
		end  func(fixture, *hdfsfs.File, context.CancelFunc)
		want error
	}{
		{func(_ fixture, _ *hdfsfs.File, cancel context.CancelFunc) { cancel() }, context.Canceled},
		{func(_ fixture, file *hdfsfs.File, _ context.CancelFunc) { file.Close() }, fs.ErrClosed},
		{func(f fixture, _ *hdfsfs.File, _ context.CancelFunc) { f.Close() }, fs.ErrClosed},
	} {
		f, network := f.tapped(settings{"dfs.client.socket-timeout": "1h"})
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		file, err := f.Open(ctx, "/file")
		f.ok(err)
		var reader errgroup.Group
		reader.Go(func() error { return second(io.ReadAll(file)) })
		f.eventually("the read has begun", func() bool { return network.writes.Load() > 0 })
		test.end(f, file, cancel)
		f.fails(reader.Wait(), test.want)
	}
}

func TestFS(t *testing.T) {
	f := start(t, localcluster.Options{Settings: settings{"dfs.ls.limit": "2", "dfs.namenode.accesstime.precision": "0"}})
	names := []string{"a b", "empty", "sub/100%", "sub/deep/#?", "z", "数据"}
	for _, name := range names {
		f.put("/tree/"+name, random(len(name)%5))
	}
	view := f.FS(t.Context(), "/tree")
	f.ok(fstest.TestFS(view, names...))
	equal(f, second(fs.Stat(view, "sub/none")).Error(), "stat sub/none: file does not exist")
	f.fails(second(view.Open("../tree/z")), fs.ErrInvalid)
}

func TestChecksum(t *testing.T) {
	f := start(t, localcluster.Options{DataNodes: 2})
	data := random(2*blockSize + 9)
	f.put("/file", data)
	f.put("/empty", nil)
	f.replicas(0)[0].Crash()

	sum, err := f.Checksum(t.Context(), "/file")
	f.ok(err)
	equal(f, sum.Algorithm, "MD5-of-128MD5-of-512CRC32C")
	sum, err = f.Checksum(t.Context(), "/empty")
	f.ok(err)
	equal(f, fmt.Sprintf("%s %x", sum.Algorithm, sum.Bytes), "MD5-of-0MD5-of-0CRC32 00000000000000000000000070bc8f4b72a86921468bf8e8441dce51")
	sum, err = f.with(settings{"dfs.checksum.combine.mode": "COMPOSITE_CRC"}).Checksum(t.Context(), "/file")
	f.ok(err)
	equal(f, fmt.Sprintf("%s %x", sum.Algorithm, sum.Bytes), fmt.Sprintf("COMPOSITE-CRC32C %08x", crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli))))
}
