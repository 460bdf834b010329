package namenode

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/colinmarc/hdfs/v2"
	"google.golang.org/protobuf/encoding/prototext"
	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/ipc"
	"github.com/gohadoop/gohadoop/localcluster/internal/datanode"
	"github.com/gohadoop/gohadoop/localcluster/internal/port"
)

// fixture makes the calls that colinmarc/hdfs lacks directly, and uses it for data.
type fixture struct {
	*Namesystem
	t      testing.TB
	client *hdfs.Client
	as     string
}

func check(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// newFixture has two DataNodes in memory. Settings are KEY=VALUE.
func newFixture(t testing.TB, dir string, settings ...string) *fixture {
	c := conf.New()
	for _, setting := range append([]string{"dfs.namenode.fs-limits.min-block-size=0", "dfs.blocksize=1024", "dfs.replication=2"}, settings...) {
		key, value, _ := strings.Cut(setting, "=")
		c.Set(key, value)
	}
	config := Config{Superuser: "hdfs", BlockPool: "BP", Dir: dir}
	var err error
	config.Settings, err = ReadSettings(c)
	check(t, err)
	for i := range 2 {
		node, err := datanode.Open(datanode.Config{UUID: fmt.Sprint(i), Host: "127.0.0.1", MemorySize: 1 << 30})
		check(t, err)
		config.DataNodes = append(config.DataNodes, node)
	}
	ns, err := Open(config)
	check(t, err)
	t.Cleanup(func() { check(t, ns.Close()) })
	for _, node := range ns.DataNodes {
		check(t, node.Start(ns))
		t.Cleanup(node.Stop)
	}
	ns.Start()
	rpc, err := port.Listen("127.0.0.1", 0, (&ipc.Server{Protocols: ns.Protocols(0)}).ServeConn)
	check(t, err)
	t.Cleanup(rpc.Close)
	client, err := hdfs.NewClient(hdfs.ClientOptions{Addresses: []string{rpc.Addr().String()}, User: "hdfs"})
	check(t, err)
	t.Cleanup(func() { client.Close() })
	return &fixture{Namesystem: ns, t: t, client: client, as: "hdfs"}
}

func (f *fixture) put(path string, size int) error {
	w, err := f.client.Create(path)
	if err != nil {
		return err
	}
	_, err = w.Write(make([]byte, size))
	return errors.Join(err, w.Close())
}

// try makes a call whose request is in protobuf's text format.
func try[M any, Request ipc.Message[M]](f *fixture, run func(*op, Request) (proto.Message, error), format string, args ...any) (response proto.Message, err error) {
	f.t.Helper()
	request := Request(new(M))
	check(f.t, prototext.Unmarshal(fmt.Appendf(nil, format, args...), request))
	check(f.t, f.asSuperuser(func(o *op) error {
		o.user = f.user(f.as)
		response, err = run(o, request)
		return nil
	}))
	return response, err
}

// call is try for a call that must succeed.
func call[M any, Request ipc.Message[M]](f *fixture, run func(*op, Request) (proto.Message, error), format string, args ...any) proto.Message {
	f.t.Helper()
	response, err := try(f, run, format, args...)
	check(f.t, err)
	return response
}

// refused is try for a call that must throw an exception.
func refused[M any, Request ipc.Message[M]](f *fixture, want ipc.Exception, run func(*op, Request) (proto.Message, error), request string) {
	f.t.Helper()
	_, err := try(f, run, "%s", request)
	if remote, ok := errors.AsType[*ipc.RemoteError](err); !ok || remote.Class != want {
		f.t.Errorf("%s: got %v, want %s", request, err, want)
	}
}
