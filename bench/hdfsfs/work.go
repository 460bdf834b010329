package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"strings"
	"time"

	"github.com/colinmarc/hdfs/v2"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/hdfsfs"
)

const (
	workVariable = "GOHADOOP_BENCH_WORK"
	fileName     = "/file"
)

type action int

const (
	write action = iota
	read
	readAt
)

// work is one run of one client.
type work struct {
	Client string
	Action action
	Size   int64
	Reads  int
	Far    bool

	NameNode string
	Proxies  map[string]string // by the address that they stand for
	Settings []string
}

// pattern repeats all through the file. Its length is prime, so no two blocks are alike.
var pattern = make([]byte, 1_048_573)

type reader interface {
	io.Reader
	io.ReaderAt
}

func doWork(encoded string) error {
	var w work
	if err := json.Unmarshal([]byte(encoded), &w); err != nil {
		return err
	}
	_, _ = rand.NewChaCha8([32]byte{}).Read(pattern)
	dial := func(ctx context.Context, network, addr string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, cmp.Or(w.Proxies[addr], addr))
	}
	options := hdfs.ClientOptions{Addresses: []string{w.NameNode}, NamenodeDialFunc: dial, DatanodeDialFunc: dial}
	settings := conf.New()
	for _, setting := range w.Settings {
		key, value, _ := strings.Cut(setting, "=")
		settings.Set(key, value)
	}
	client, err := hdfsfs.New(hdfsfs.Options{Connection: &options, Settings: settings})
	if err != nil {
		return err
	}
	defer client.Close()
	if w.Client == peer {
		options.User = client.User()
		return w.withPeer(options)
	}
	if w.Action == write {
		file, err := client.Create(context.Background(), fileName, hdfsfs.CreateOptions{})
		if err != nil {
			return err
		}
		return errors.Join(w.write(file), file.Close())
	}
	file, err := client.Open(context.Background(), fileName)
	if err != nil {
		return err
	}
	return errors.Join(w.read(file), file.Close())
}

func (w work) withPeer(options hdfs.ClientOptions) error {
	client, err := hdfs.NewClient(options)
	if err != nil {
		return err
	}
	defer client.Close()
	if w.Action != write {
		file, err := client.Open(fileName)
		if err != nil {
			return err
		}
		return errors.Join(w.read(file), file.Close())
	}
	file, err := client.Create(fileName)
	if err != nil {
		return err
	}
	if err := w.write(file); err != nil {
		return err
	}
	for err = file.Close(); hdfs.IsErrReplicating(err); err = file.Close() {
		time.Sleep(time.Millisecond)
	}
	return err
}

func (w work) write(file io.Writer) error {
	for left := w.Size; left > 0; left -= int64(len(pattern)) {
		if _, err := file.Write(pattern[:min(left, int64(len(pattern)))]); err != nil {
			return err
		}
	}
	return nil
}

func (w work) read(file reader) error {
	if w.Action == read {
		n, err := io.CopyBuffer(new(checker), file, make([]byte, 1<<20))
		if err == nil && n != w.Size {
			err = fmt.Errorf("read %d bytes of %d", n, w.Size)
		}
		return err
	}
	r, p := rand.New(rand.NewPCG(1, 2)), make([]byte, 4096)
	for range w.Reads {
		offset := r.Int64N(w.Size - int64(len(p)))
		if _, err := file.ReadAt(p, offset); err != nil {
			return err
		}
		if _, err := (&checker{offset}).Write(p); err != nil {
			return err
		}
	}
	return nil
}

// checker compares what is written to it with the file's content from an offset.
type checker struct{ offset int64 }

func (c *checker) Write(p []byte) (written int, err error) {
	for written < len(p) {
		want := pattern[c.offset%int64(len(pattern)):]
		n := min(len(want), len(p)-written)
		if !bytes.Equal(p[written:][:n], want[:n]) {
			return written, fmt.Errorf("wrong bytes after offset %d", c.offset)
		}
		written, c.offset = written+n, c.offset+int64(n)
	}
	return written, nil
}
