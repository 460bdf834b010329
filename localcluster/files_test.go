package localcluster_test

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/gohadoop/gohadoop/localcluster"
)

// edges are the sizes round the ends of a chunk and of a block.
var edges = []int{0, 1, 511, 512, 513, blockSize - 1, blockSize, blockSize + 1, 3*blockSize + 700}

func TestWriteAndRead(t *testing.T) {
	eachStorage(t, 3, func(t *testing.T, cluster *localcluster.Cluster) {
		client := cluster.Client(t)
		for _, size := range edges {
			path, data := fmt.Sprint("/", size), randomBytes(size)
			put(t, client, path, data)
			wantContent(t, client, path, data)
			equal(t, "size", must(client.Stat(path)).Size(), int64(size))
			equal(t, "blocks", len(must(cluster.Blocks(path))), (size+blockSize-1)/blockSize)
		}
	})
}

func TestReadFromAnyOffsetOfALargeBlock(t *testing.T) {
	eachStorage(t, 1, func(t *testing.T, cluster *localcluster.Cluster) {
		client, data := cluster.Client(t), randomBytes(1<<20+77)
		check(t, finish(must(client.CreateFile("/f", 1, 8<<20, 0o644)), data))
		for _, offset := range []int{0, 1, 512, 256<<10 - 1, 256 << 10, 1 << 20, len(data) - 1} {
			r := must(client.Open("/f"))
			must(r.Seek(int64(offset), io.SeekStart))
			equal(t, fmt.Sprint("bytes from ", offset), slices.Equal(must(io.ReadAll(r)), data[offset:]), true)
			check(t, r.Close())
		}
	})
}

func TestAppendAndTruncate(t *testing.T) {
	eachStorage(t, 2, func(t *testing.T, cluster *localcluster.Cluster) {
		client, data := cluster.Client(t), randomBytes(edges[len(edges)-1])
		put(t, client, "/f", nil)
		for i, size := range edges[1:] {
			appendTo(t, client, "/f", data[edges[i]:size])
			wantContent(t, client, "/f", data[:size])
		}
		for _, size := range slices.Backward(edges[:len(edges)-1]) {
			equal(t, "truncate's answer", must(client.Truncate("/f", int64(size))), size%blockSize == 0)
			appendTo(t, client, "/f", []byte("x"))
			wantContent(t, client, "/f", append(data[:size:size], 'x'))
		}
		check(t, client.Remove("/f"), cluster.Settle(t.Context()))
		equal(t, "bytes left on the DataNodes", must(client.StatFs()).Used, 0)
	})
}

func TestFlushedBytesAreVisible(t *testing.T) {
	eachStorage(t, 3, func(t *testing.T, cluster *localcluster.Cluster) {
		w, reader, data := must(cluster.Client(t).Create("/log")), cluster.Client(t), randomBytes(2000)
		written := 0
		for _, end := range []int{1, 100, 512, 700, 2000} {
			written += must(w.Write(data[written:end]))
			check(t, w.Hsync())
			wantContent(t, reader, "/log", data[:end])
		}
		check(t, w.Close())
	})
}

func TestChecksumDoesNotDependOnHowAFileWasWritten(t *testing.T) {
	eachStorage(t, 1, func(t *testing.T, cluster *localcluster.Cluster) {
		client, data := cluster.Client(t), randomBytes(blockSize+900)
		put(t, client, "/whole", data)
		put(t, client, "/pieces", data[:300])
		appendTo(t, client, "/pieces", append(slices.Clone(data[300:]), "more"...))
		must(client.Truncate("/pieces", int64(len(data))))
		put(t, client, "/other", randomBytes(len(data) + 1)[1:])
		sum := func(path string) string { return string(must(must(client.Open(path)).Checksum())) }
		equal(t, "checksum", sum("/pieces"), sum("/whole"))
		equal(t, "another file's checksum differs", sum("/other") != sum("/whole"), true)
	})
}

func TestErrorsMapToThoseOfTheOSPackage(t *testing.T) {
	cluster := start(t, localcluster.Options{})
	client, guest := cluster.Client(t), cluster.ClientAs(t, "guest")
	check(t, client.MkdirAll("/d/sub", 0o755), client.CreateEmptyFile("/d/f"), client.Chmod("/d/f", 0o600))
	_, missing := client.Stat("/nope")
	_, exists := client.CreateFile("/d/f", 1, blockSize, 0o644)
	_, unwritable := guest.Append("/d/f")
	wantError(t, client.Mkdir("/a:b", 0o755), "InvalidPathException")
	for name, c := range map[string]struct{ got, want error }{
		"stat":       {missing, fs.ErrNotExist},
		"append":     {unwritable, fs.ErrPermission},
		"create":     {exists, fs.ErrExist},
		"no parent":  {client.Mkdir("/a/b", 0o755), fs.ErrNotExist},
		"not empty":  {client.Remove("/d"), syscall.ENOTEMPTY},
		"rename":     {client.Rename("/nope", "/x"), fs.ErrNotExist},
		"mkdir":      {guest.Mkdir("/d/g", 0o755), fs.ErrPermission},
		"chmod":      {guest.Chmod("/d", 0o777), fs.ErrPermission},
		"remove all": {guest.RemoveAll("/d"), fs.ErrPermission},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
}

func TestAttributes(t *testing.T) {
	client := start(t, localcluster.Options{}).Client(t)
	when := time.Unix(1_000_000_000, 0)
	check(t, client.CreateEmptyFile("/f"), client.Chmod("/f", 0o640), client.Chown("/f", "ann", "staff"),
		client.Chtimes("/f", when, when), client.SetXAttr("/f", "user.colour", "red"))
	info := must(client.Stat("/f"))
	equal(t, "mode", info.Mode(), os.FileMode(0o640))
	equal(t, "time", info.ModTime().Equal(when), true)
	equal(t, "attribute", must(client.GetXAttrs("/f", "user.colour"))["user.colour"], "red")
}

func TestListingComesInPages(t *testing.T) {
	client := start(t, localcluster.Options{Settings: map[string]string{"dfs.ls.limit": "7"}}).Client(t)
	var want, got []string
	for i := range 100 {
		want = append(want, fmt.Sprint("名 ", i))
		check(t, client.Mkdir("/"+want[i], 0o755))
	}
	for _, info := range must(client.ReadDir("/")) {
		got = append(got, info.Name())
	}
	slices.Sort(want)
	equal(t, "names", fmt.Sprint(got), fmt.Sprint(want))
}

func TestSnapshotKeepsOldBytes(t *testing.T) {
	eachStorage(t, 1, func(t *testing.T, cluster *localcluster.Cluster) {
		client, data := cluster.Client(t), randomBytes(blockSize+700)
		check(t, client.Mkdir("/d", 0o755), client.AllowSnapshots("/d"))
		for _, name := range []string{"appended", "truncated", "removed"} {
			put(t, client, "/d/"+name, data)
		}
		equal(t, "path", must(client.CreateSnapshot("/d", "s")), "/d/.snapshot/s")
		appendTo(t, client, "/d/appended", []byte("more"))
		must(client.Truncate("/d/truncated", 10))
		check(t, client.Remove("/d/removed"), cluster.Settle(t.Context()))
		for _, name := range []string{"appended", "truncated", "removed"} {
			wantContent(t, client, "/d/.snapshot/s/"+name, data)
		}
		wantException(t, client.Remove("/d/.snapshot/s/removed"), "SnapshotAccessControlException")
		wantException(t, client.RemoveAll("/d"), "SnapshotException")

		check(t, client.DeleteSnapshot("/d", "s"), cluster.Settle(t.Context()))
		equal(t, "bytes on the DataNode", must(client.StatFs()).Used, uint64(len(data)+4+10))
	})
}

func TestTwoHundredClientsLoseNothing(t *testing.T) {
	eachStorage(t, 3, func(t *testing.T, cluster *localcluster.Cluster) {
		const clients, files = 200, 3
		content := func(c, f int) []byte { return randomBytes(1 + c*files + f) }
		var running sync.WaitGroup
		for c := range clients {
			client := cluster.Client(t)
			running.Go(func() {
				for f := range files {
					draft := fmt.Sprintf("/%d-%d.tmp", c, f)
					w, err := client.Create(draft)
					if err == nil {
						err = errors.Join(finish(w, content(c, f)), client.Rename(draft, fmt.Sprintf("/%d-%d", c, f)))
					}
					if err != nil {
						t.Error(err)
					}
				}
			})
		}
		running.Wait()
		client := cluster.Client(t)
		equal(t, "files", len(must(client.ReadDir("/"))), clients*files)
		for i := range clients * files {
			wantContent(t, client, fmt.Sprintf("/%d-%d", i/files, i%files), content(i/files, i%files))
		}
	})
}
