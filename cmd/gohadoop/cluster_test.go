package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/colinmarc/hdfs/v2"
	"github.com/colinmarc/hdfs/v2/hadoopconf"
)

// startClusterProcess runs gohadoop cluster, and returns the address on its first line.
func startClusterProcess(t *testing.T, args ...string) (*exec.Cmd, string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "gohadoop", append([]string{"cluster", "--port", "0"}, args...)...)
	cmd.Env = append(os.Environ(), "HADOOP_USER_NAME=admin")
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() }) // the context has killed it
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	port, ok := strings.CutPrefix(line, "hdfs://127.0.0.1:")
	if !ok {
		t.Fatalf("the first line is %q: %v: %s", line, cmd.Wait(), &stderr)
	}
	return cmd, "127.0.0.1:" + strings.TrimSpace(port)
}

func dialCluster(t *testing.T, addresses ...string) *hdfs.Client {
	t.Helper()
	client, err := hdfs.NewClient(hdfs.ClientOptions{Addresses: addresses, User: "admin"})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { client.Close() })
	return client
}

func TestClusterWritesSiteFilesAndStopsOnInterrupt(t *testing.T) {
	dir := t.TempDir()
	cmd, _ := startClusterProcess(t, "--datanodes", "2", "--conf-dir", dir, "-D", "dfs.blocksize=2m", "-Ddfs.note=a=b,c")
	site, err := hadoopconf.Load(dir)
	if err != nil || site["dfs.replication"] != "2" || site["dfs.note"] != "a=b,c" {
		t.Fatalf("got %v, %v", site, err)
	}
	if defaults, err := dialCluster(t, site.Namenodes()...).ServerDefaults(); err != nil || defaults.BlockSize != 2<<20 {
		t.Errorf("got %+v, %v", defaults, err)
	}
	if runtime.GOOS != "windows" { // which cannot send the signal
		if err := errors.Join(cmd.Process.Signal(os.Interrupt), cmd.Wait()); err != nil {
			t.Error(err)
		}
	}
}

func TestClusterRefusesBadArguments(t *testing.T) {
	used, other := t.TempDir(), t.TempDir()
	startClusterProcess(t, "--dir", used)
	if err := os.WriteFile(filepath.Join(other, "thesis.tex"), nil, 0o666); err != nil {
		t.Fatal(err)
	}
	for want, args := range map[string][]string{
		"in use by another cluster": {"--dir", used},
		"it holds thesis.tex":       {"--dir", other},
		"at least 1":                {"--datanodes", "0"},
		"not KEY=VALUE":             {"-D", "dfs.replication"},
		"dfs.replication":           {"-D", "dfs.replication=many"},
	} {
		output, err := exec.CommandContext(t.Context(), "gohadoop", append([]string{"cluster", "--port", "0"}, args...)...).CombinedOutput()
		if err == nil || !strings.Contains(string(output), want) {
			t.Errorf("%v: got %v: %s", args, err, output)
		}
	}
}

// TestClusterSurvivesKill kills the process while clients write, rename, delete
// and sync, and checks all that it had acknowledged.
func TestClusterSurvivesKill(t *testing.T) {
	dir := t.TempDir()
	acked := ledger{closed: map[string][]byte{}, synced: map[string][]byte{}}
	for round := range 5 {
		cmd, addr := startClusterProcess(t, "--dir", dir, "--datanodes", "2", "-D", "dfs.namenode.fs-limits.min-block-size=0", "-D", "dfs.blocksize=4096")
		acked.verify(t, dialCluster(t, addr))

		progress := make(chan struct{}, 1<<16)
		var writers sync.WaitGroup
		for i := range 6 {
			client, prefix := dialCluster(t, addr), fmt.Sprintf("/%d-%d", round, i)
			writers.Go(func() {
				if i%2 == 0 {
					acked.keepSyncing(client, prefix, progress)
				} else {
					acked.keepClosing(client, prefix, progress)
				}
			})
		}
		go func() { writers.Wait(); close(progress) }()
		for range 40 + 7*round {
			if _, ok := <-progress; !ok {
				t.Fatal("the writers failed before the kill")
			}
		}
		if err := cmd.Process.Kill(); err != nil {
			t.Fatal(err)
		}
		_ = cmd.Wait() // it reports the kill
		writers.Wait()
	}
	_, addr := startClusterProcess(t, "--dir", dir)
	acked.verify(t, dialCluster(t, addr))
}

// ledger holds what a cluster has acknowledged.
type ledger struct {
	sync.Mutex
	closed, synced map[string][]byte
	gone           []string
}

func (l *ledger) note(change func()) {
	l.Lock()
	defer l.Unlock()
	change()
}

func (l *ledger) keepSyncing(client *hdfs.Client, path string, progress chan<- struct{}) {
	w, err := client.Create(path)
	if err != nil {
		return
	}
	defer w.Close()
	for all := []byte(nil); ; progress <- struct{}{} {
		more := bytes.Repeat(fmt.Append(nil, len(all), path), 1+len(all)%70)
		if _, err := w.Write(more); err != nil || w.Hsync() != nil {
			return
		}
		all = append(all, more...)
		l.note(func() { l.synced[path] = all })
	}
}

func (l *ledger) keepClosing(client *hdfs.Client, prefix string, progress chan<- struct{}) {
	for i := 0; ; i++ {
		path := fmt.Sprint(prefix, "-", i)
		data := bytes.Repeat([]byte(path), 1+i*300%1500)
		w, err := client.Create(path + ".tmp")
		if err != nil {
			return
		}
		if _, err := w.Write(data); errors.Join(err, w.Close()) != nil {
			return
		}
		if i%3 == 0 && client.Remove(path+".tmp") == nil {
			l.note(func() { l.gone = append(l.gone, path+".tmp") })
		} else if client.Rename(path+".tmp", path) == nil {
			l.note(func() { l.closed[path] = data })
		}
		progress <- struct{}{}
	}
}

func (l *ledger) verify(t *testing.T, client *hdfs.Client) {
	t.Helper()
	for path, want := range l.closed {
		if got, err := client.ReadFile(path); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s has %d of its %d bytes: %v", path, len(got), len(want), err)
		}
	}
	for path, want := range l.synced {
		closed, recoverErr := client.RecoverLease(path)
		if got, err := client.ReadFile(path); !closed || err != nil || !bytes.HasPrefix(got, want) {
			t.Errorf("%s has %d bytes, and %d were synced: %v, %v", path, len(got), len(want), recoverErr, err)
		}
	}
	for _, path := range l.gone {
		if _, err := client.Stat(path); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s is back: %v", path, err)
		}
	}
}
