package task

import "time"

// Heartbeat calls beat after each interval in which the attempt has shown life,
// for a watcher outside this process. It returns when the attempt ends.
func (c *Context) Heartbeat(interval time.Duration, beat func()) {
	for ticks := time.Tick(interval); ; {
		select {
		case <-ticks:
			if c.askForLife() {
				beat()
			}
		case <-c.Done():
			return
		}
	}
}
