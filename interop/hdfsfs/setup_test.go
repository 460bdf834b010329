//go:build interop && unix

package hdfsfs_test

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/colinmarc/hdfs/v2"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/hdfsfs"
	"github.com/gohadoop/gohadoop/interop/hadoop"
)

const blockSize = 1 << 20

var clusterSettings = map[string]string{
	"dfs.blocksize":                             "1m",
	"dfs.client.socket-timeout":                 "10000",
	"dfs.namenode.replication.considerLoad":     "false",
	"dfs.namenode.redundancy.considerLoad":      "false",
	"gohadoop.hdfs.retry.timeout":               "10m", // a JVM may start slowly on a busy machine
	"dfs.ls.limit":                              "7",
	"dfs.datanode.scan.period.hours":            "-1", // only a client finds damage
	"dfs.block.scanner.volume.bytes.per.second": "0",
}

// fixture is a real cluster and a client of its superuser's.
type fixture struct {
	*hdfsfs.Client
	t       *testing.T
	jvm     hadoop.JVM
	cluster *hadoop.HDFS
	// dialled is the DataNode that the client last connected to.
	dialled *atomic.Value
}

func start(t *testing.T, jvm hadoop.JVM, options hadoop.HDFSOptions) fixture {
	t.Helper()
	cluster := jvm.MustStartHDFS(t, options)
	return fixture{jvm: jvm.WithClasspath(cluster.ConfDir), cluster: cluster}.in(t)
}

// in returns the fixture for a test, with a new client that suspects no DataNode.
func (f fixture) in(t *testing.T, settings ...string) fixture {
	t.Helper()
	f.t, f.dialled = t, new(atomic.Value)
	options := hdfsfs.Options{Settings: conf.New()}
	f.ok(options.Settings.LoadFile(filepath.Join(f.cluster.ConfDir, "hdfs-site.xml")))
	for pair := range slices.Chunk(settings, 2) {
		options.Settings.Set(pair[0], pair[1])
	}
	if f.cluster.Standby == nil {
		options.Connection = &hdfs.ClientOptions{
			Addresses: []string{f.cluster.Addr},
			DatanodeDialFunc: func(ctx context.Context, network, addr string) (net.Conn, error) {
				f.dialled.Store(addr)
				return new(net.Dialer).DialContext(ctx, network, addr)
			},
		}
	}
	client, err := hdfsfs.New(options)
	f.ok(err)
	t.Cleanup(func() { client.Close() })
	f.Client = client
	return f
}

func (f fixture) ok(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f fixture) fails(err, kind error, words string) {
	f.t.Helper()
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), words) {
		f.t.Errorf("got the error %v, want %v with %q", err, kind, words)
	}
}

func (f fixture) put(name string, data []byte, options hdfsfs.CreateOptions) {
	f.t.Helper()
	options.Parents = true
	f.ok(f.WriteFile(f.t.Context(), name, data, options))
}

func (f fixture) create(name string, options hdfsfs.CreateOptions) *hdfsfs.Writer {
	f.t.Helper()
	options.Parents = true
	w, err := f.Create(f.t.Context(), name, options)
	f.ok(err)
	return w
}

func (f fixture) holds(name string, want []byte) {
	f.t.Helper()
	got, err := f.ReadFile(f.t.Context(), name)
	f.ok(errors.Join(err, same(name, got, want)))
}

func same(name string, got, want []byte) error {
	if !bytes.Equal(got, want) {
		return errors.New(name + " has the wrong bytes")
	}
	return nil
}

// javaReads checks that Hadoop's shell finds these bytes in these files.
func (f fixture) javaReads(files map[string][]byte) {
	f.t.Helper()
	args, want := []string{"-cat"}, []byte(nil)
	for name, data := range files {
		args, want = append(args, name), append(want, data...)
	}
	f.ok(same("for Java, a file", f.jvm.MustRun(f.t, "org.apache.hadoop.fs.FsShell", args...), want))
}

// addrOf returns the address under which the NameNode knows a DataNode.
func (f fixture) addrOf(daemon *hadoop.Daemon) string {
	f.t.Helper()
	version, err := os.ReadFile(filepath.Join(daemon.Dir, "data/current/VERSION"))
	f.ok(err)
	nodes, err := f.DataNodes(f.t.Context(), hdfsfs.LiveDataNodes)
	f.ok(err)
	for _, node := range nodes {
		if bytes.Contains(version, []byte("datanodeUuid="+node.UUID)) {
			return node.Addr
		}
	}
	return ""
}

func (f fixture) eventually(what string, done func() bool) {
	f.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			f.t.Fatal("gave up waiting until " + what)
		}
	}
}

func random(n int) []byte {
	data := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{byte(n), byte(n >> 8), byte(n >> 16)}).Read(data)
	return data
}

func second[T any](_ T, err error) error { return err }
