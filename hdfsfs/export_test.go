package hdfsfs

import "time"

// Tuning shortens what no setting can.
type Tuning struct {
	LeaseRenewal, TimeoutStep time.Duration
	LocateAhead               int64
}

// Tuned returns a new client that is like c, but for the fields that are set.
func (c *Client) Tuned(t Tuning) *Client {
	config := c.config
	if t.LeaseRenewal != 0 {
		config.leaseRenewal = t.LeaseRenewal
	}
	if t.TimeoutStep != 0 {
		config.transfer.TimeoutStep = t.TimeoutStep
	}
	if t.LocateAhead != 0 {
		config.locateAhead = t.LocateAhead
	}
	return newClient(config)
}
