package localcluster

import "github.com/colinmarc/hdfs/v2"

// TB is the part of [testing.TB] that this package uses.
type TB interface {
	Helper()
	Cleanup(func())
	Fatal(args ...any)
}

// Start starts a cluster that ends with the test. It takes at most one Options.
func Start(t TB, options ...Options) *Cluster {
	t.Helper()
	if len(options) > 1 {
		t.Fatal("localcluster: Start takes at most one Options")
	}
	c, err := New(append(options, Options{})[0])
	if err != nil {
		t.Fatal("localcluster:", err)
	}
	t.Cleanup(func() {
		if err := c.Close(); err != nil {
			t.Fatal("localcluster:", err)
		}
	})
	return c
}

// ClientOptions returns the options with which colinmarc/hdfs connects as the superuser.
func (c *Cluster) ClientOptions() hdfs.ClientOptions {
	options := hdfs.ClientOptions{User: c.Superuser()}
	for _, nn := range c.nameNodes {
		options.Addresses = append(options.Addresses, nn.addr)
	}
	return options
}

// Client returns a client of the superuser's, which is closed when the test ends.
func (c *Cluster) Client(t TB) *hdfs.Client {
	t.Helper()
	return c.ClientAs(t, c.Superuser())
}

// ClientAs is like Client, for any user.
func (c *Cluster) ClientAs(t TB, user string) *hdfs.Client {
	t.Helper()
	options := c.ClientOptions()
	options.User = user
	client, err := hdfs.NewClient(options)
	if err != nil {
		t.Fatal("localcluster:", err)
	}
	t.Cleanup(func() { client.Close() })
	return client
}
