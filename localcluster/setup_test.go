package localcluster_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/colinmarc/hdfs/v2"
	"go.uber.org/goleak"

	"github.com/gohadoop/gohadoop/localcluster"
)

const blockSize = 64 << 10

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// start runs a cluster with small blocks.
func start(t testing.TB, options localcluster.Options) *localcluster.Cluster {
	t.Helper()
	if options.Settings == nil {
		options.Settings = map[string]string{}
	}
	options.Settings["dfs.namenode.fs-limits.min-block-size"] = "0"
	options.Settings["dfs.blocksize"] = "64k"
	return localcluster.Start(t, options)
}

// eachStorage runs a test in memory and in a folder.
func eachStorage(t *testing.T, dataNodes int, test func(*testing.T, *localcluster.Cluster)) {
	t.Run("memory", func(t *testing.T) { test(t, start(t, localcluster.Options{DataNodes: dataNodes})) })
	t.Run("folder", func(t *testing.T) { test(t, start(t, localcluster.Options{DataNodes: dataNodes, Dir: t.TempDir()})) })
}

func randomBytes(n int) []byte {
	data := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{byte(n), byte(n >> 8), byte(n >> 16)}).Read(data)
	return data
}

func check(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// must stops the test binary, with a stack trace, where set-up fails.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func finish(w *hdfs.FileWriter, data []byte) error {
	if len(data) > 0 {
		if _, err := w.Write(data); err != nil {
			return err
		}
	}
	return w.Close()
}

func put(t testing.TB, client *hdfs.Client, path string, data []byte) {
	t.Helper()
	w, err := client.Create(path)
	check(t, err)
	check(t, finish(w, data))
}

func appendTo(t testing.TB, client *hdfs.Client, path string, data []byte) {
	t.Helper()
	w, err := client.Append(path)
	check(t, err)
	check(t, finish(w, data))
}

func wantContent(t testing.TB, client *hdfs.Client, path string, want []byte) {
	t.Helper()
	got, err := client.ReadFile(path)
	check(t, err)
	if !bytes.Equal(got, want) {
		t.Fatalf("%s has %d bytes that are not the %d wanted", path, len(got), len(want))
	}
}

// wantException checks the end of an error's Java class name.
func wantException(t testing.TB, err error, class string) {
	t.Helper()
	if remote, ok := errors.AsType[interface {
		error
		hdfs.Error
	}](err); !ok || !strings.HasSuffix(remote.Exception(), class) {
		t.Fatalf("got the error %v, want %s", err, class)
	}
}

func wantError(t testing.TB, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Fatalf("got the error %v, want one that says %q", err, text)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}
