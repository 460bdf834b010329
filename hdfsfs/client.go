// Package hdfsfs is a client for HDFS, from Hadoop 2.6 on.
//
// A [Client] takes contexts and HDFS paths. A path that is not absolute starts
// at the user's home folder, and no character has a special meaning.
// [Client.FS] gives an io/fs view of a folder.
//
// Errors about a path are *fs.PathError. They match fs.ErrNotExist, fs.ErrExist
// and fs.ErrPermission, and an exception from a server is a [*RemoteError] inside.
//
// Reads verify every checksum, and move to another replica when one fails.
// Writes survive the loss of DataNodes. Both wait for a NameNode that restarts
// or fails over.
package hdfsfs

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"github.com/colinmarc/hdfs/v2"
	"google.golang.org/protobuf/proto"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/backoff"
	"github.com/gohadoop/gohadoop/internal/datatransfer"
	"github.com/gohadoop/gohadoop/internal/ipc"
	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

// Options says which file system to use, and as whom. The zero value takes
// everything from the environment, as the hadoop command does.
type Options struct {
	// URL is hdfs://HOST:PORT or hdfs://NAMESERVICE. The default is fs.defaultFS.
	URL string
	// User is HADOOP_USER_NAME by default, or else the operating system's user.
	User string
	// Settings are read from HADOOP_CONF_DIR or HADOOP_HOME if nil.
	Settings *conf.Configuration
	// Connection is for programs that have colinmarc/hdfs options already. Its
	// addresses, user and dial functions take the place of URL and User.
	Connection *hdfs.ClientOptions
}

// Client is a connection to one HDFS namespace. It is safe for concurrent use,
// and concurrent calls share the connection without waiting for each other.
type Client struct {
	config
	name      string // by which the NameNode knows this client's leases
	nameNode  *ipc.Client
	dataNodes *datatransfer.Dialer
	suspects  suspects
	lease     lease
	defaults  atomic.Pointer[ServerDefaults]
	closed    atomic.Bool
}

// New returns a client. It connects on first use.
func New(options Options) (*Client, error) {
	config, err := readConfig(options)
	if err != nil {
		return nil, err
	}
	return newClient(config), nil
}

func newClient(config config) *Client {
	return &Client{
		config:    config,
		name:      "DFSClient_gohadoop_" + rand.Text(),
		nameNode:  ipc.NewClient(config.rpc),
		dataNodes: datatransfer.NewDialer(config.transfer),
	}
}

// Close ends all calls and connections. Writers that are still open fail, and
// the NameNode closes their files when the lease runs out.
func (c *Client) Close() error {
	c.closed.Store(true)
	c.lease.stop()
	c.nameNode.Close()
	c.dataNodes.Close()
	return nil
}

// URL returns hdfs://HOST:PORT or hdfs://NAMESERVICE.
func (c *Client) URL() string { return "hdfs://" + c.authority }

// User returns the name of the user that the client acts as.
func (c *Client) User() string { return c.rpc.User }

// Home returns the user's home folder, where relative paths start.
func (c *Client) Home() string { return c.home }

// abs returns the clean, absolute form of a path.
func (c *Client) abs(name string) (string, error) {
	switch {
	case name == "":
		return "", fmt.Errorf("%w: the path is empty", fs.ErrInvalid)
	case !utf8.ValidString(name):
		// Java would replace the bad bytes, and so act on another name.
		return "", fmt.Errorf("%w: an HDFS path must be UTF-8", fs.ErrInvalid)
	case strings.HasPrefix(name, "/"):
		return path.Clean(name), nil
	}
	return path.Join(c.home, name), nil
}

// call calls the NameNode. The request and the response may be nil.
func (c *Client) call(ctx context.Context, method string, request, response proto.Message) error {
	return remoteError(method, c.nameNode.Call(ctx, method, request, response))
}

// callPatiently is for calls about files that are open. It also waits while a
// NameNode that has restarted hears from its DataNodes.
func (c *Client) callPatiently(ctx context.Context, method string, request, response proto.Message) error {
	for retries := backoff.Within(c.patience); ; {
		err := c.call(ctx, method, request, response)
		if !errors.Is(err, ErrSafeMode) && !isException(err, "NotReplicatedYetException") || !retries.Wait(ctx) {
			return err
		}
	}
}

// ended returns an error if ctx has ended or the client is closed, after which a
// failure is no DataNode's fault.
func (c *Client) ended(ctx context.Context) error {
	if c.closed.Load() {
		return errClientClosed
	}
	return context.Cause(ctx)
}

// ask makes a call whose answer is yes or no.
func (c *Client) ask(ctx context.Context, method string, request proto.Message) (bool, error) {
	var response hdfspb.BoolResponse
	err := c.call(ctx, method, request, &response)
	return response.GetResult(), err
}

// callOn makes a call that takes only a path.
func (c *Client) callOn(ctx context.Context, op, name, method string, response proto.Message) error {
	return c.do(op, name, func(abs string) error { return c.call(ctx, method, &hdfspb.PathRequest{Path: &abs}, response) })
}

// do runs an operation on the absolute form of name, and names both in its error.
func (c *Client) do(op, name string, run func(abs string) error) error {
	abs, err := c.abs(name)
	if err == nil {
		err = run(abs)
	}
	return pathError(op, name, err)
}

// query is like do, for an operation with a result.
func query[T any](c *Client, op, name string, run func(abs string) (T, error)) (result T, err error) {
	err = c.do(op, name, func(abs string) error {
		result, err = run(abs)
		return err
	})
	return result, err
}

func pathError(op, name string, err error) error {
	if err == nil {
		return nil
	}
	if errors.Is(err, ipc.ErrClientClosed) {
		err = errClientClosed
	}
	return &fs.PathError{Op: op, Path: name, Err: err}
}
