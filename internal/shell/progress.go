package shell

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
)

// redrawTime is also how long a copy runs before its progress is worth showing.
const redrawTime = 250 * time.Millisecond

// progress is a bar of the bytes copied, out of those found so far. A nil one shows nothing.
type progress struct {
	found, copied atomic.Int64
	stop          chan struct{}

	mu    sync.Mutex
	bar   *progressbar.ProgressBar
	shown bool
}

func (r *run) showProgress() {
	if !r.Terminal {
		return
	}
	r.progress = &progress{stop: make(chan struct{}), bar: progressbar.NewOptions64(1,
		progressbar.OptionSetWriter(r.Stderr), progressbar.OptionSetDescription(r.verb.name), progressbar.OptionSetWidth(20),
		progressbar.OptionShowBytes(true), progressbar.OptionShowCount(), progressbar.OptionUseIECUnits(true),
		progressbar.OptionUseANSICodes(true))}
	go r.progress.draw()
}

func (p *progress) draw() {
	for tick := time.Tick(redrawTime); ; {
		select {
		case <-p.stop:
			return
		case <-tick:
		}
		p.mu.Lock()
		copied := p.copied.Load()
		// One byte more, because a full bar stops drawing.
		if total := max(p.found.Load(), copied) + 1; total != p.bar.GetMax64() {
			p.bar.ChangeMax64(total)
		}
		_ = p.bar.Set64(copied)
		p.shown = true
		p.mu.Unlock()
	}
}

func (p *progress) expect(bytes int64) {
	if p != nil {
		p.found.Add(bytes)
	}
}

func (p *progress) advance(bytes int) {
	if p != nil {
		p.copied.Add(int64(bytes))
	}
}

// aside wipes the bar off its line, for write to use.
func (p *progress) aside(write func()) {
	if p != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.shown {
			_ = p.bar.Clear()
			p.shown = false
		}
	}
	write()
}

func (p *progress) end() {
	if p != nil {
		p.stop <- struct{}{}
		p.aside(func() {})
	}
}
