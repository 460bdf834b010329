package hdfsfs_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"testing"

	"github.com/gohadoop/gohadoop/hdfsfs"
	"github.com/gohadoop/gohadoop/localcluster"
)

func TestOnlyTheEndOfAFileIsEOF(t *testing.T) {
	f := start(t, localcluster.Options{})
	f.put("/file", random(100))

	// A dead SSH tunnel gives io.EOF, and so may the first failure in an errgroup.
	connection := f.cluster.ClientOptions()
	connection.DatanodeDialFunc = func(context.Context, string, string) (net.Conn, error) { return nil, io.EOF }
	tunnelled := f.connect(hdfsfs.Options{Connection: &connection}, nil).open("/file")
	ctx, cancel := context.WithCancelCause(t.Context())
	cancelled, err := f.Open(ctx, "/file")
	cancel(io.EOF)
	f.ok(err)
	defer cancelled.Close()

	for _, file := range []*hdfsfs.File{tunnelled, cancelled} {
		for call, err := range map[string]error{
			"WriteTo": second(file.WriteTo(io.Discard)),
			"Read":    second(file.Read(make([]byte, 10))),
			"ReadAt":  second(file.ReadAt(make([]byte, 10), 0)),
		} {
			if err == nil || errors.Is(err, io.EOF) {
				t.Errorf("%s got no byte, and its error %v passes for the end", call, err)
			}
		}
	}
}

// renamingConn puts another name, of the same length, in a NameNode's answers.
type renamingConn struct {
	net.Conn
	from, to string
}

func (c renamingConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	copy(p, bytes.ReplaceAll(p[:n], []byte(c.from), []byte(c.to)))
	return n, err
}

func TestListedNameCannotLeadOutOfItsFolder(t *testing.T) {
	f := start(t, localcluster.Options{})
	for from, to := range map[string]string{"语": "../", "é": ".."} {
		dir := "/" + from
		f.put(dir+"/"+from, nil)
		connection := f.cluster.ClientOptions()
		connection.NamenodeDialFunc = func(ctx context.Context, kind, addr string) (net.Conn, error) {
			conn, err := new(net.Dialer).DialContext(ctx, kind, addr)
			return renamingConn{conn, from, to}, err
		}
		f.fails(second(f.connect(hdfsfs.Options{Connection: &connection}, nil).ReadDir(t.Context(), dir)), nil, `"`+to+`"`)
	}
}
