package hdfsfs

import (
	"context"
	"sync"
	"time"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

// lease keeps a client's hold on the files that it is writing. One call renews them all.
type lease struct {
	mu      sync.Mutex
	writers int
	timer   *time.Timer // nil while nothing is renewed
}

// hold renews the lease until ctx ends.
func (l *lease) hold(ctx context.Context, c *Client) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.writers++; l.timer == nil {
		l.timer = time.AfterFunc(c.leaseRenewal, func() { l.renew(c) })
	}
	context.AfterFunc(ctx, func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.writers--
	})
}

func (l *lease) renew(c *Client) {
	l.mu.Lock()
	needed := l.writers > 0 && l.timer != nil
	if needed {
		l.timer.Reset(c.leaseRenewal)
	} else {
		l.timer = nil
	}
	l.mu.Unlock()
	if needed {
		// A writer that loses its lease hears of it in its own next call.
		_ = c.call(context.Background(), "renewLease", &hdfspb.RenewLeaseRequest{ClientName: &c.name}, nil)
	}
}

func (l *lease) stop() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.timer != nil {
		l.timer.Stop()
		l.timer = nil
	}
}

// RecoverLease takes a file from its writer, and reports whether it is closed. If
// not, the DataNodes are still agreeing on its length: see [Client.IsClosed].
func (c *Client) RecoverLease(ctx context.Context, name string) (closed bool, err error) {
	return query(c, "recover lease", name, func(abs string) (bool, error) {
		return c.ask(ctx, "recoverLease", &hdfspb.RecoverLeaseRequest{Path: &abs, ClientName: &c.name})
	})
}

// IsClosed reports whether no writer or recovery holds a file.
func (c *Client) IsClosed(ctx context.Context, name string) (bool, error) {
	var closed hdfspb.BoolResponse
	err := c.callOn(ctx, "stat", name, "isFileClosed", &closed)
	return closed.GetResult(), err
}
