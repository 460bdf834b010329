package hdfsfs_test

import (
	"context"
	"errors"
	"net"
	"os"
	"testing"

	"github.com/colinmarc/hdfs/v2"
	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/hdfsfs"
	"github.com/gohadoop/gohadoop/internal/ipc"
	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
	"github.com/gohadoop/gohadoop/localcluster"
)

func TestSettingsComeFromTheEnvironment(t *testing.T) {
	f, dir := fixture{t: t}, t.TempDir()
	cluster := localcluster.Start(t, localcluster.Options{HA: true})
	f.ok(errors.Join(cluster.WriteConfDir(dir), cluster.FailOver()))
	t.Setenv("HADOOP_CONF_DIR", dir)
	t.Setenv("HADOOP_USER_NAME", "ann")
	client, err := hdfsfs.New(hdfsfs.Options{})
	f.ok(err)
	defer client.Close()
	equal(f, []string{client.URL(), client.Home()}, []string{cluster.URL(), "/user/ann"})
	f.fails(client.Mkdir(t.Context(), "/dir", 0o777), os.ErrPermission, "user=ann")
}

func TestBadSettingsAreNamed(t *testing.T) {
	f := fixture{t: t}
	for _, test := range []struct{ key, value, words string }{
		{"fs.defaultFS", "", "fs.defaultFS"},
		{"fs.defaultFS", "file:///", "hdfs://HOST:PORT"},
		{"fs.defaultFS", "viewfs://all", "viewfs://all"},
		{"dfs.nameservices", "name", "dfs.ha.namenodes.name"},
		{"hadoop.security.authentication", "Kerberos", "Kerberos"},
		{"fs.permissions.umask-mode", "999", "fs.permissions.umask-mode"},
		{"fs.permissions.umask-mode", "u=q", "fs.permissions.umask-mode"},
		{"dfs.checksum.type", "MD5", "dfs.checksum.type"},
		{"dfs.bytes-per-checksum", "-1", "dfs.bytes-per-checksum"},
		{"dfs.blocksize", "big", "dfs.blocksize"},
	} {
		settings := conf.New()
		settings.Set("fs.defaultFS", "hdfs://name")
		settings.Set(test.key, test.value)
		f.fails(second(hdfsfs.New(hdfsfs.Options{Settings: settings})), nil, test.words)
	}
}

func TestPortDefaultsTo8020(t *testing.T) {
	f := fixture{t: t}
	client, err := hdfsfs.New(hdfsfs.Options{Settings: conf.New(), Connection: &hdfs.ClientOptions{
		Addresses:        []string{"name", "[::1]"},
		NamenodeDialFunc: func(context.Context, string, string) (net.Conn, error) { return nil, errors.New("not dialled") },
	}})
	f.ok(err)
	defer client.Close()
	f.fails(second(client.Stat(t.Context(), "/")), hdfsfs.ErrUnavailable, "stat /: NameNode name:8020: not dialled; NameNode [::1]:8020: not dialled")
}

func TestLostNameNodeIsNamed(t *testing.T) {
	f := start(t, localcluster.Options{}).with(settings{"gohadoop.hdfs.retry.timeout": "20ms"})
	addr := f.cluster.Addr()
	f.stat("/")
	f.inject(localcluster.Fault{Method: "getFileInfo", LoseReply: true})
	f.fails(second(f.Stat(t.Context(), "/")), hdfsfs.ErrUnavailable, "NameNode "+addr)
}

func TestProtectedTransferIsRefused(t *testing.T) {
	f := start(t, localcluster.Options{})
	ctx := t.Context()
	f.put("/file", random(10))
	for key, value := range map[string]string{"dfs.data.transfer.protection": "integrity", "dfs.encrypt.data.transfer": "true"} {
		protected := f.with(settings{key: value})
		equal(f, protected.stat("/file").Size(), 10)
		f.fails(second(protected.Open(ctx, "/file")), errors.ErrUnsupported, key)
		f.fails(second(protected.Append(ctx, "/file", hdfsfs.AppendOptions{})), errors.ErrUnsupported, key)
		f.fails(second(protected.Create(ctx, "/file", hdfsfs.CreateOptions{Overwrite: true})), errors.ErrUnsupported, key)
	}
	f.holds("/file", random(10))
}

func TestEncryptionThatOnlyTheServerDemandsIsRefused(t *testing.T) {
	f := fixture{t: t}
	server := ipc.Server{Protocols: map[string]ipc.Protocol{"org.apache.hadoop.hdfs.protocol.ClientProtocol": {
		"getServerDefaults": func(*ipc.Call) (proto.Message, error) {
			n := new(uint32(512))
			return &hdfspb.ServerDefaultsResponse{Defaults: &hdfspb.ServerDefaults{
				BlockSize: new(int64(512)), BytesPerChecksum: n, WritePacketSize: n, Replication: n, FileBufferSize: n, EncryptDataTransfer: new(true),
			}}, nil
		},
	}}}
	client, err := hdfsfs.New(hdfsfs.Options{Settings: conf.New(), Connection: &hdfs.ClientOptions{
		Addresses: []string{"fake"},
		NamenodeDialFunc: func(context.Context, string, string) (net.Conn, error) {
			near, far := net.Pipe()
			go server.ServeConn(t.Context(), far)
			return near, nil
		},
	}})
	f.ok(err)
	defer client.Close()
	f.fails(second(client.Create(t.Context(), "/file", hdfsfs.CreateOptions{})), errors.ErrUnsupported, "dfs.encrypt.data.transfer")
}
