package hdfsfs_test

import (
	"bytes"
	"errors"
	"io"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/gohadoop/gohadoop/hdfsfs"
	"github.com/gohadoop/gohadoop/localcluster"
)

const blockSize = 64 << 10

type settings = map[string]string

// fixture is a cluster with small blocks and packets, and the superuser's client.
type fixture struct {
	*hdfsfs.Client
	t       *testing.T
	cluster *localcluster.Cluster
}

func start(t *testing.T, options localcluster.Options) fixture {
	t.Helper()
	t.Parallel()
	all := settings{
		"dfs.blocksize":                         "64k",
		"dfs.namenode.fs-limits.min-block-size": "0",
		"dfs.client-write-packet-size":          "8192",
		"dfs.client.retry.window.base":          "1",
	}
	maps.Copy(all, options.Settings)
	options.Settings = all
	return fixture{t: t, cluster: localcluster.Start(t, options)}.with(nil)
}

// with returns the fixture with a new client, which has further settings.
func (f fixture) with(more settings) fixture {
	f.t.Helper()
	return f.connect(hdfsfs.Options{}, more)
}

func (f fixture) connect(options hdfsfs.Options, more settings) fixture {
	f.t.Helper()
	options.Settings = f.cluster.Settings()
	for key, value := range more {
		options.Settings.Set(key, value)
	}
	client, err := hdfsfs.New(options)
	f.ok(err)
	f.t.Cleanup(func() { client.Close() })
	f.Client = client
	return f
}

func (f fixture) ok(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

// fails checks that err matches kind, unless that is nil, and holds all the words.
func (f fixture) fails(err, kind error, words ...string) {
	f.t.Helper()
	if err == nil || kind != nil && !errors.Is(err, kind) {
		f.t.Fatalf("got the error %v, want %v", err, kind)
	}
	for _, word := range words {
		if !strings.Contains(err.Error(), word) {
			f.t.Fatalf("the error %q lacks %q", err, word)
		}
	}
}

func (f fixture) put(name string, data []byte) {
	f.t.Helper()
	f.ok(f.WriteFile(f.t.Context(), name, data, hdfsfs.CreateOptions{Parents: true}))
}

func (f fixture) create(name string) *hdfsfs.Writer {
	f.t.Helper()
	w, err := f.Create(f.t.Context(), name, hdfsfs.CreateOptions{})
	f.ok(err)
	return w
}

func (f fixture) append(name string) *hdfsfs.Writer {
	f.t.Helper()
	w, err := f.Append(f.t.Context(), name, hdfsfs.AppendOptions{})
	f.ok(err)
	return w
}

func (f fixture) write(w io.Writer, data []byte) {
	f.t.Helper()
	_, err := w.Write(data)
	f.ok(err)
}

func (f fixture) open(name string) *hdfsfs.File {
	f.t.Helper()
	file, err := f.Open(f.t.Context(), name)
	f.ok(err)
	f.t.Cleanup(func() { file.Close() })
	return file
}

func (f fixture) stat(name string) *hdfsfs.FileInfo {
	f.t.Helper()
	info, err := f.Stat(f.t.Context(), name)
	f.ok(err)
	return info
}

// holds checks a file's content.
func (f fixture) holds(name string, want []byte) {
	f.t.Helper()
	got, err := f.ReadFile(f.t.Context(), name)
	f.ok(err)
	f.same(got, want)
}

func (f fixture) same(got, want []byte) {
	f.t.Helper()
	if !bytes.Equal(got, want) {
		f.t.Fatalf("got %d bytes that differ from the %d wanted", len(got), len(want))
	}
}

// replicas returns the nodes of a block of /file, in the order that a client gets them.
func (f fixture) replicas(block int) []localcluster.DataNode {
	f.t.Helper()
	blocks, err := f.cluster.Blocks("/file")
	f.ok(err)
	return blocks[block].Replicas
}

func (f fixture) inject(fault localcluster.Fault) (remove func()) {
	f.t.Helper()
	remove, err := f.cluster.Inject(fault)
	f.ok(err)
	return remove
}

func random(n int) []byte {
	data := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{byte(n), byte(n >> 8), byte(n >> 16)}).Read(data)
	return data
}

func second[T any](_ T, err error) error { return err }

func (f fixture) tuned(tuning hdfsfs.Tuning) fixture {
	f.Client = f.Tuned(tuning)
	f.t.Cleanup(func() { f.Close() })
	return f
}

func (f fixture) as(user string) fixture {
	f.t.Helper()
	return f.connect(hdfsfs.Options{User: user}, nil)
}

func (f fixture) eventually(what string, done func() bool) {
	f.t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			f.t.Fatal("gave up waiting until " + what)
		}
	}
}

func equal[T any](f fixture, got, want T) {
	f.t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		f.t.Fatalf("-want +got:\n%s", diff)
	}
}
