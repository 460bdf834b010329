//go:build interop && unix

package hdfsfs_test

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"golang.org/x/sync/errgroup"

	"github.com/gohadoop/gohadoop/hdfsfs"
	"github.com/gohadoop/gohadoop/interop/hadoop"
)

func testKilledDataNode(f fixture) {
	victim := f.cluster.DataNodes[0]
	f.loseDataNode("/killed", victim, victim.Kill)
}

func testHungDataNode(f fixture) {
	victim := f.cluster.DataNodes[1]
	defer func() { f.ok(victim.Signal(syscall.SIGCONT)) }()
	f.loseDataNode("/hung", victim, func() { f.ok(victim.Signal(syscall.SIGSTOP)) })
}

// loseDataNode brings reads, writes and appends to various stages, has the victim
// fail, and finishes them all. Each has a client of its own, which knows of no failure.
func (f fixture) loseDataNode(dir string, victim *hadoop.Daemon, fail func()) {
	// The large block does not fit in the sockets' buffers.
	ctx, addr, data, large := f.t.Context(), f.addrOf(victim), random(blockSize+blockSize/2), random(24<<20)
	f.put(dir+"/large", large, hdfsfs.CreateOptions{BlockSize: 32 << 20})
	var rest []func() error
	var written []string
	const head = 300_000
	newName := func() string {
		written = append(written, fmt.Sprint(dir, "/", len(written)))
		return written[len(written)-1]
	}

	// Writers in mid-block, until the victim has been first in a pipeline, and later in others.
	for first, later := 0, 0; first < 2 || later < 4; {
		client := f.in(f.t)
		w := client.create(newName(), hdfsfs.CreateOptions{})
		f.ok(second(w.Write(data[:head])))
		if len(written)%2 == 0 {
			f.ok(w.Flush())
		}
		if client.dialled.Load() == addr {
			first++
		} else {
			later++
		}
		rest = append(rest, func() error { return errors.Join(second(w.Write(data[head:])), w.Close()) })
	}
	for range 3 {
		client, closing, appended, created := f.in(f.t), newName(), newName(), newName()
		w := client.create(closing, hdfsfs.CreateOptions{})
		f.ok(errors.Join(second(w.Write(data)), w.Flush()))
		f.put(appended, data[:head], hdfsfs.CreateOptions{})
		creator := f.in(f.t)
		rest = append(rest, w.Close, func() error { return creator.WriteFile(ctx, created, data, hdfsfs.CreateOptions{}) }, func() error {
			w, err := client.Append(ctx, appended, hdfsfs.AppendOptions{})
			if err != nil {
				return err
			}
			return errors.Join(second(w.Write(data[head:])), w.Close())
		})
	}
	// A reader in mid-block, and one that has yet to ask the victim.
	for _, begun := range []int64{head, 0} {
		f.eventually("a reader is sent to the victim", func() bool {
			client := f.in(f.t)
			file, err := client.Open(ctx, dir+"/large")
			f.ok(err)
			if begun > 0 {
				f.ok(second(io.CopyN(io.Discard, file, begun)))
			} else {
				f.ok(second(file.ReadAt(make([]byte, 1), 1)))
			}
			if client.dialled.Load() != addr {
				f.ok(file.Close())
				return false
			}
			rest = append(rest, func() error {
				got, err := io.ReadAll(file)
				if client.dialled.Load() == addr {
					return errors.New("the reader never left the victim")
				}
				return errors.Join(err, same("large", got, large[begun:]))
			})
			return true
		})
	}

	fail()
	var all errgroup.Group
	for _, finish := range rest {
		all.Go(finish)
	}
	f.ok(all.Wait())
	files := map[string][]byte{}
	for _, name := range written {
		f.holds(name, data)
		files[name] = data
	}
	f.javaReads(files)
}

func testRestartedNameNode(f fixture) {
	f.outlast(func() {
		f.cluster.NameNode.Kill()
		f.ok(f.cluster.NameNode.Start())
		f.ok(f.cluster.WaitReady(f.t.Context()))
	})
}

// outlast keeps an upload going, and another idle, while a NameNode is replaced.
func (f fixture) outlast(replace func()) {
	piece, options := random(100_000), hdfsfs.CreateOptions{BlockSize: 256 << 10}
	idle, busy := f.create("/outlast/idle", options), f.create("/outlast/busy", options)
	f.ok(errors.Join(second(idle.Write(piece)), idle.Flush()))
	// Forty more blocks take far longer than the kill with which replace begins.
	uploaded := slices.Repeat(piece, 110)
	f.ok(second(busy.Write(uploaded[:5*len(piece)])))
	var upload errgroup.Group
	upload.Go(func() error { return errors.Join(second(busy.Write(uploaded[5*len(piece):])), busy.Close()) })
	replace()
	f.ok(upload.Wait())
	f.ok(errors.Join(second(idle.Write(piece)), second(idle.Write(piece)), idle.Close()))
	files := map[string][]byte{"/outlast/idle": slices.Repeat(piece, 3), "/outlast/busy": uploaded}
	for name, data := range files {
		f.holds(name, data)
	}
	f.javaReads(files)
}

func testCorruptReplica(f fixture) {
	ctx, data := f.t.Context(), random(300_000)
	f.put("/corrupt/one", data, hdfsfs.CreateOptions{Replication: 2})
	bad := f.damage("/corrupt/one", 1)[0]
	f.eventually("a reader has met the bad replica and reported it", func() bool {
		f.in(f.t).holds("/corrupt/one", data)
		blocks, err := f.Blocks(ctx, "/corrupt/one")
		f.ok(err)
		return !slices.ContainsFunc(blocks[0].Replicas, func(r hdfsfs.Replica) bool { return r.Addr == bad })
	})

	f.put("/corrupt/all", data, hdfsfs.CreateOptions{})
	for _, addr := range f.damage("/corrupt/all", 3) {
		f.fails(second(f.ReadFile(ctx, "/corrupt/all")), hdfsfs.ErrChecksum, addr)
	}
	f.ok(f.RemoveAll(ctx, "/corrupt"))
}

// damage changes a byte in some replicas of a file's only block, and returns their addresses.
func (f fixture) damage(name string, replicas int) (addrs []string) {
	f.t.Helper()
	blocks, err := f.Blocks(f.t.Context(), name)
	f.ok(err)
	for _, daemon := range f.cluster.DataNodes {
		f.ok(filepath.WalkDir(daemon.Dir, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.Name() != fmt.Sprint("blk_", blocks[0].ID) || len(addrs) == replicas {
				return nil // other blocks come and go
			}
			data, err := os.ReadFile(path)
			f.ok(err)
			data[len(data)/2]++
			addrs = append(addrs, f.addrOf(daemon))
			return os.WriteFile(path, data, 0o644)
		}))
	}
	equal(f, len(addrs), replicas)
	return addrs
}
