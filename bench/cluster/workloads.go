package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"

	"github.com/gohadoop/gohadoop/hdfsfs"
)

// A workload is count steps, shared among several clients, in a fresh folder.
type workload struct {
	name, title    string
	clients, count int
	inFlight       int // steps at once on each client, if more than one
	// prepare, if set, runs untimed for each i below prepared.
	prepare  step
	prepared int
	step     step
	speedup  float64 // the target against real HDFS
}

type step func(ctx context.Context, c *hdfsfs.Client, dir string, i int) error

const (
	smallFile = 4 << 10
	bulkFile  = 512 << 20
	listed    = 100
)

var workloads = []workload{
	{
		name: "stat-1", title: "5,000 stats, one at a time",
		clients: 1, count: 5000, prepare: touch, prepared: listed, step: stat, speedup: 2,
	},
	{
		name: "stat", title: "20,000 stats, 16 clients",
		clients: 16, count: 20_000, prepare: touch, prepared: listed, step: stat, speedup: 2,
	},
	{
		name: "stat-shared", title: "20,000 stats, 64 at once on one connection",
		clients: 1, inFlight: 64, count: 20_000, prepare: touch, prepared: listed, step: stat, speedup: 2,
	},
	{
		name: "list", title: "2,000 listings of 100 files, 16 clients",
		clients: 16, count: 2000, prepare: touch, prepared: listed, step: list, speedup: 2,
	},
	{
		name: "change", title: "1,000 times mkdir, chmod, rename and delete, 16 clients",
		clients: 16, count: 1000, step: change, speedup: 2,
	},
	{
		name: "small-write-1", title: "write 100 files of 4 KiB, one at a time",
		clients: 1, count: 100, step: write(smallFile), speedup: 2,
	},
	{
		name: "small-write", title: "write 600 files of 4 KiB, 16 clients",
		clients: 16, count: 600, step: write(smallFile), speedup: 2,
	},
	{
		name: "crowd", title: "200 clients write and read back 600 files of 64 KiB",
		clients: 200, count: 600, step: writeAndRead(64 << 10), speedup: 2,
	},
	{
		name: "bulk-write", title: "write 512 MiB",
		clients: 1, count: 1, step: write(bulkFile), speedup: 1,
	},
	{
		name: "bulk-read", title: "read 512 MiB four times",
		clients: 1, count: 4, prepare: write(bulkFile), prepared: 1, step: readFirst(bulkFile), speedup: 1,
	},
}

func file(dir string, i int) string { return dir + "/part-" + strconv.Itoa(i) }

func touch(ctx context.Context, c *hdfsfs.Client, dir string, i int) error {
	return write(0)(ctx, c, dir, i)
}

func stat(ctx context.Context, c *hdfsfs.Client, dir string, i int) error {
	_, err := c.Stat(ctx, file(dir, i%listed))
	return err
}

func list(ctx context.Context, c *hdfsfs.Client, dir string, _ int) error {
	entries, err := c.ReadDir(ctx, dir)
	if err == nil && len(entries) != listed {
		return fmt.Errorf("%s lists %d files, want %d", dir, len(entries), listed)
	}
	return err
}

func change(ctx context.Context, c *hdfsfs.Client, dir string, i int) error {
	name := file(dir, i)
	return errors.Join(c.Mkdir(ctx, name, 0o755), c.Chmod(ctx, name, 0o700), c.Rename(ctx, name, name+".old"), c.Remove(ctx, name+".old"))
}

// chunk returns the bytes that fill the i-th file, over and over. It differs for each file,
// so that a read of the wrong one shows.
func chunk(i, fileSize int) []byte {
	return noise[i%chunkSize:][:min(fileSize, chunkSize)]
}

const chunkSize = 1 << 20

var noise = func() []byte {
	b := make([]byte, 2*chunkSize)
	_, _ = rand.NewChaCha8([32]byte{}).Read(b) // never fails
	return b
}()

// write makes a file of size bytes: at most one chunk, or a whole number of them.
func write(size int) step {
	return func(ctx context.Context, c *hdfsfs.Client, dir string, i int) error {
		w, err := c.Create(ctx, file(dir, i), hdfsfs.CreateOptions{})
		if err != nil {
			return err
		}
		for written := 0; written < size; written += chunkSize {
			if _, err := w.Write(chunk(i, size)); err != nil {
				return err
			}
		}
		return w.Close()
	}
}

// read checks every byte of a file that write made.
func read(size int) step {
	return func(ctx context.Context, c *hdfsfs.Client, dir string, i int) error {
		r, err := c.Open(ctx, file(dir, i))
		if err != nil {
			return err
		}
		defer r.Close()
		want := chunk(i, size)
		got := make([]byte, len(want))
		for offset := 0; offset < size; offset += chunkSize {
			if _, err := io.ReadFull(r, got); err != nil {
				return fmt.Errorf("%s: %w", file(dir, i), err)
			}
			if !bytes.Equal(got, want) {
				return fmt.Errorf("%s has wrong bytes after offset %d", file(dir, i), offset)
			}
		}
		return nil
	}
}

func readFirst(size int) step {
	return func(ctx context.Context, c *hdfsfs.Client, dir string, _ int) error {
		return read(size)(ctx, c, dir, 0)
	}
}

func writeAndRead(size int) step {
	return func(ctx context.Context, c *hdfsfs.Client, dir string, i int) error {
		if err := write(size)(ctx, c, dir, i); err != nil {
			return err
		}
		return read(size)(ctx, c, dir, i)
	}
}
