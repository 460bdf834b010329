//go:build interop && unix

package hdfsfs_test

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/gohadoop/gohadoop/hdfsfs"
	"github.com/gohadoop/gohadoop/interop/hadoop"
)

func testBoundaries(f fixture) {
	ctx, files := f.t.Context(), map[string][]byte{}
	for _, first := range []int{0, 1, 512, 700, blockSize - 1, blockSize} {
		for _, added := range []int{0, 1, 600, blockSize + 1} {
			name, data := fmt.Sprintf("/sizes/%d+%d", first, added), random(first+added+3)
			f.put(name, data[:first], hdfsfs.CreateOptions{})
			w, err := f.Append(ctx, name, hdfsfs.AppendOptions{NewBlock: added == 1})
			f.ok(err)
			f.ok(errors.Join(second(w.Write(data[first:first+added])), w.Flush(), second(w.Write(data[first+added:])), w.Close()))
			f.holds(name, data)
			files[name] = data
		}
	}
	f.javaReads(files)
}

func testFlush(f fixture) {
	ctx, data, reader := f.t.Context(), random(2*blockSize+5000), f.in(f.t)
	w := f.create("/flushed", hdfsfs.CreateOptions{})
	written := 0
	for _, end := range []int{0, 10, 20, 600, blockSize, blockSize + 1000, blockSize + 1000} {
		f.ok(errors.Join(second(w.Write(data[written:end])), w.Flush()))
		written = end
		reader.holds("/flushed", data[:end])
	}
	f.javaReads(map[string][]byte{"/flushed": data[:written]})
	f.fails(second(reader.Append(ctx, "/flushed", hdfsfs.AppendOptions{})), hdfsfs.ErrBusy, "/flushed")

	f.ok(errors.Join(second(w.Write(data[written:])), w.Sync(), w.Sync()))
	equal(f, reader.stat("/flushed").Size(), int64(len(data)))
	w.Abort()
	f.ok(second(reader.RecoverLease(ctx, "/flushed")))
	f.eventually("the lease is recovered", func() bool {
		closed, err := reader.IsClosed(ctx, "/flushed")
		f.ok(err)
		return closed
	})
	reader.holds("/flushed", data)
}

func testRandomReads(f fixture) {
	data := random(3*blockSize + 123)
	f.put("/random", data, hdfsfs.CreateOptions{})
	file, err := f.Open(f.t.Context(), "/random")
	f.ok(err)
	defer file.Close()
	for _, offset := range []int64{blockSize, 100, 2*blockSize - 3, 2*blockSize + 9000} {
		got := make([]byte, 4096)
		f.ok(errors.Join(second(file.Seek(offset, io.SeekStart)), second(io.ReadFull(file, got))))
		f.ok(same("/random", got, data[offset:offset+4096]))
	}
	var readers errgroup.Group
	for seed := range uint64(16) {
		readers.Go(func() error {
			r := rand.New(rand.NewPCG(seed, 0))
			for range 40 {
				got := make([]byte, 1+r.IntN(100_000))
				offset := r.IntN(len(data) - len(got))
				if err := errors.Join(second(file.ReadAt(got, int64(offset))), same("/random", got, data[offset:][:len(got)])); err != nil {
					return err
				}
			}
			return nil
		})
	}
	f.ok(readers.Wait())
}

func testSmallFiles(f fixture) {
	ctx := f.t.Context()
	var writers errgroup.Group
	writers.SetLimit(8)
	for i := range 200 {
		writers.Go(func() error {
			return f.WriteFile(ctx, fmt.Sprint("/small/", i), random(i), hdfsfs.CreateOptions{Parents: true})
		})
	}
	f.ok(writers.Wait())
	for i := range 200 {
		f.holds(fmt.Sprint("/small/", i), random(i))
	}
	f.ok(f.RemoveAll(ctx, "/small"))
}

func testChecksums(f fixture) {
	var names []string
	for _, size := range []int{0, 700, blockSize + 1, 3 * blockSize} {
		names = append(names, fmt.Sprint("/sums/", size))
		f.put(names[len(names)-1], random(size), hdfsfs.CreateOptions{})
	}
	names = append(names, "/sums/crc32")
	f.in(f.t, "dfs.checksum.type", "CRC32", "dfs.bytes-per-checksum", "1024").put("/sums/crc32", random(blockSize+5), hdfsfs.CreateOptions{})
	modes := []string{"MD5MD5CRC", "COMPOSITE_CRC"}
	if f.jvm.Version == hadoop.V2 {
		_, err := f.in(f.t, "dfs.checksum.combine.mode", modes[1]).Checksum(f.t.Context(), "/sums/700")
		f.fails(err, errors.ErrUnsupported, "3.1")
		modes = modes[:1]
	}
	for _, mode := range modes {
		var ours strings.Builder
		client := f.in(f.t, "dfs.checksum.combine.mode", mode)
		for _, name := range names {
			sum, err := client.Checksum(f.t.Context(), name)
			f.ok(err)
			fmt.Fprintf(&ours, "%s\t%s\t%x\n", name, sum.Algorithm, sum.Bytes)
		}
		args := append([]string{"-Ddfs.checksum.combine.mode=" + mode, "-checksum"}, names...)
		equal(f, ours.String(), string(f.jvm.MustRun(f.t, "org.apache.hadoop.fs.FsShell", args...)))
	}
}
