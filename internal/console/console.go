// Package console shows a running job on stderr, for commands whose whole
// process is that job.
package console

import (
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"sync"
	"syscall"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const (
	// quietTime is how long a job runs before its progress is worth showing.
	quietTime = 250 * time.Millisecond
	// lineInterval is the least time between two lines of progress in a log.
	lineInterval = time.Second
)

// RunJob calls run with a progress display and a log, and then prints the
// counters that it returns.
func RunJob(name string, run func(progress func(maps, reduces float64), log io.Writer) (fmt.Stringer, error)) error {
	// Losing the reader of stderr must not end the job before it has cleaned up.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	// Large records make much garbage, which the job's memory budget does not cover.
	// A job that is over at once needs no collection at all.
	if os.Getenv("GOGC") == "" {
		time.AfterFunc(50*time.Millisecond, func() { debug.SetGCPercent(50) })
	}
	d := &display{out: os.Stderr, start: time.Now()}
	if term.IsTerminal(int(os.Stderr.Fd())) {
		d.bar = newBar(d.out)
	}
	counters, err := run(d.progress, d)
	if err == nil && d.bar == nil {
		fmt.Fprintln(d, percentages(1, 1))
	}
	if err != nil {
		_, _ = d.Write(nil)
		return err
	}
	fmt.Fprintf(d, "%s completed in %v\n%v", name, time.Since(d.start).Round(time.Millisecond), counters)
	return nil
}

// A display is a bar on a terminal, and plain lines elsewhere.
type display struct {
	out   io.Writer
	start time.Time

	mu       sync.Mutex
	bar      *progressbar.ProgressBar
	barShown bool
	lastLine string
	lastTime time.Duration
}

const barSteps = 1000

func newBar(out io.Writer) *progressbar.ProgressBar {
	// One step more, because a full bar stops drawing.
	return progressbar.NewOptions(barSteps+1,
		progressbar.OptionSetWriter(out), progressbar.OptionSetWidth(30), progressbar.OptionUseANSICodes(true),
		progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(true))
}

func percentages(maps, reduces float64) string {
	return fmt.Sprintf("map %d%% reduce %d%%", int(100*maps), int(100*reduces))
}

func (d *display) progress(maps, reduces float64) {
	d.mu.Lock()
	defer d.mu.Unlock()
	line, now := percentages(maps, reduces), time.Since(d.start)
	switch {
	case now < quietTime || maps+reduces == 2:
	case d.bar != nil:
		d.bar.Describe(fmt.Sprintf("%-20s", line))
		_ = d.bar.Set(int(barSteps * (maps + reduces) / 2))
		d.barShown = true
	case line != d.lastLine && now-d.lastTime >= lineInterval:
		fmt.Fprintln(d.out, line)
		d.lastLine, d.lastTime = line, now
	}
}

// Write prints text in the bar's place. The next progress draws that again.
func (d *display) Write(text []byte) (int, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.barShown {
		_ = d.bar.Clear()
		d.barShown = false
	}
	return d.out.Write(text)
}
