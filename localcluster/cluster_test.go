package localcluster_test

import (
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/localcluster"
)

func addresses(cluster *localcluster.Cluster) []string {
	all := cluster.ClientOptions().Addresses
	all = append(all, must(url.Parse(cluster.WebURL())).Host)
	for _, node := range cluster.DataNodes() {
		all = append(all, node.Addr())
	}
	return all
}

// openDescriptors counts sockets and files, and is zero on systems without /proc.
func openDescriptors() int {
	entries, _ := os.ReadDir("/proc/self/fd")
	return len(entries)
}

func TestCloseLeavesNoGoroutineOrPort(t *testing.T) {
	check(t, must(localcluster.New(localcluster.Options{})).Close()) // the runtime opens its poller once
	goroutines, descriptors := goleak.IgnoreCurrent(), openDescriptors()

	cluster := must(localcluster.New(localcluster.Options{DataNodes: 3, HA: true, Dir: t.TempDir()}))
	must(cluster.Inject(localcluster.Fault{Method: "mkdirs", Delay: time.Hour}))
	t.Run("busy", func(t *testing.T) {
		client := cluster.Client(t)
		w := must(client.Create("/open"))
		must(w.Write(randomBytes(100)))
		check(t, w.Sync())
		cluster.DataNodes()[1].Hang()
		must(w.Write(randomBytes(100)))
		check(t, w.Flush())
		for _, addr := range addresses(cluster) {
			defer must(net.Dial("tcp", addr)).Close()
		}
		delayed, result := cluster.Client(t), make(chan error)
		go func() { result <- delayed.Mkdir("/late", 0o755) }()

		check(t, cluster.Close(), cluster.Close())
		equal(t, "the delayed call failed", <-result != nil, true)
		equal(t, "the write failed", w.Close() != nil, true)
	})
	wantError(t, cluster.DataNodes()[0].Restart(), "closed")
	goleak.VerifyNone(t, goroutines)
	if now := openDescriptors(); now > descriptors {
		t.Errorf("%d descriptors are open, and %d were before", now, descriptors)
	}
}

func TestGarbageClosesOnlyItsConnection(t *testing.T) {
	cluster := start(t, localcluster.Options{})
	client := cluster.Client(t)
	for _, addr := range []string{cluster.Addr(), cluster.DataNodes()[0].Addr()} {
		for i, garbage := range []string{
			string(randomBytes(3000)),
			"GET / HTTP/1.1\r\n\r\n",
			"hrpc\x09\x00\x00\x7f\xff\xff\xff",
			"hrpc\x09\x00\x00\x00\x00\x10\x00half a frame",
			"\x00\x1c\x50\xff\xff\xff\xff\x07",
			"\x00\x1c\x51\x20half a request",
			"\x00\x1c\x01",
		} {
			conn := must(net.Dial("tcp", addr)).(*net.TCPConn)
			must(io.WriteString(conn, garbage))
			put(t, client, fmt.Sprint("/", conn.LocalAddr().(*net.TCPAddr).Port, "-", i), []byte("meanwhile"))
			_ = conn.CloseWrite()            // the server may have hung up already
			_, _ = io.Copy(io.Discard, conn) // returns once it has
			check(t, conn.Close())
		}
	}
}

func TestBadOptionsAreRefusedByName(t *testing.T) {
	busy := must(net.Listen("tcp", "127.0.0.1:0"))
	defer busy.Close()
	set := func(key, value string) localcluster.Options {
		return localcluster.Options{Settings: map[string]string{key: value}}
	}
	for want, options := range map[string]localcluster.Options{
		"-1 DataNodes":                   {DataNodes: -1},
		`rack "one"`:                     {Racks: []string{"one"}},
		busy.Addr().String():             {Port: busy.Addr().(*net.TCPAddr).Port},
		"dfs.blocksize":                  set("dfs.blocksize", "big"),
		"dfs.blocksize is 1024":          set("dfs.block.size", "1k"),
		"dfs.replication is 0":           set("dfs.replication", "0"),
		"dfs.checksum.type":              set("dfs.checksum.type", "MD5"),
		"fs.defaultFS":                   set("fs.default.name", "hdfs://127.0.0.1:9000"),
		"hadoop.security.authentication": set("hadoop.security.authentication", "kerberos"),
	} {
		_, err := localcluster.New(options)
		wantError(t, err, want)
	}
}

func TestConfDirLeadsToTheCluster(t *testing.T) {
	cluster := start(t, localcluster.Options{DataNodes: 2, Settings: map[string]string{"fs.trash.interval": "5", "dfs.note": "<a & b>"}})
	dir := filepath.Join(t.TempDir(), "new")
	check(t, cluster.WriteConfDir(dir), cluster.WriteConfDir(dir))
	t.Setenv("HADOOP_CONF_DIR", dir)
	r := must(conf.FromEnvironment()).Reader()
	for key, want := range map[string]string{"fs.defaultFS": "hdfs://" + cluster.Addr(), "dfs.replication": "2", "fs.trash.interval": "5", "dfs.note": "<a & b>"} {
		equal(t, key, r.String(key, ""), want)
	}

	own := filepath.Join(dir, "hdfs-site.xml")
	check(t, os.WriteFile(own, []byte("<configuration/>"), 0o666))
	wantError(t, cluster.WriteConfDir(dir), "would be lost")
	equal(t, "the user's file", string(must(os.ReadFile(own))), "<configuration/>")
}

func TestFolderOutlastsTheCluster(t *testing.T) {
	dir, data := t.TempDir(), randomBytes(2*blockSize+1)
	t.Run("first", func(t *testing.T) {
		put(t, start(t, localcluster.Options{Dir: dir, DataNodes: 4}).Client(t), "/f", data)
		_, err := localcluster.New(localcluster.Options{Dir: dir})
		wantError(t, err, "in use")
	})
	_, err := localcluster.New(localcluster.Options{Dir: dir, DataNodes: 3})
	wantError(t, err, "holds 4 DataNodes")

	check(t, os.RemoveAll(filepath.Join(dir, "datanode-1")))
	cluster := start(t, localcluster.Options{Dir: dir})
	check(t, cluster.Settle(t.Context()))
	wantContent(t, cluster.Client(t), "/f", data)
	equal(t, "bytes on the DataNodes", must(cluster.Client(t).StatFs()).Used, uint64(3*len(data)))
}

func TestFolderThatCannotBeReadIsLeftAlone(t *testing.T) {
	for want, spoil := range map[string]func(dir string) error{
		"storage format 2": func(dir string) error {
			return os.WriteFile(filepath.Join(dir, "VERSION"), []byte("gohadoop cluster format 2\n"), 0o600)
		},
		"not the version file": func(dir string) error { return os.WriteFile(filepath.Join(dir, "VERSION"), []byte("1.0"), 0o600) },
		"neither empty":        func(dir string) error { return os.Remove(filepath.Join(dir, "VERSION")) },
		"image is damaged":     func(dir string) error { return os.Truncate(filepath.Join(dir, "namenode", "image"), 40) },
		"image":                func(dir string) error { return os.RemoveAll(filepath.Join(dir, "namenode")) },
	} {
		dir := t.TempDir()
		t.Run("fill", func(t *testing.T) { put(t, start(t, localcluster.Options{Dir: dir}).Client(t), "/f", []byte("x")) })
		check(t, spoil(dir))
		_, err := localcluster.New(localcluster.Options{Dir: dir})
		wantError(t, err, want)
		equal(t, "files of the replica", len(must(filepath.Glob(filepath.Join(dir, "datanode-0", "*", "blk_*")))), 2)
	}
}

func TestNamesNeverReachTheDisk(t *testing.T) {
	top := t.TempDir()
	client := start(t, localcluster.Options{Dir: filepath.Join(top, "cluster")}).Client(t)
	for _, path := range []string{`/..\..\escape`, "/%2e%2e%2fescape", "/escape\x00"} {
		put(t, client, path, []byte("x"))
	}
	_, err := client.CreateFile("/../escape", 1, blockSize, 0o644)
	wantException(t, err, "InvalidPathException")
	check(t, filepath.WalkDir(top, func(path string, _ os.DirEntry, err error) error {
		equal(t, path+" is named after a file", strings.Contains(path, "escape"), false)
		return err
	}))
}
