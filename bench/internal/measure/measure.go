// Package measure times contenders side by side, and reports the ratios as Markdown.
package measure

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// A Sample is the cost of doing some work once. CPU and PeakRSS are zero where unknown.
type Sample struct {
	Wall    time.Duration
	CPU     time.Duration // user and system time
	PeakRSS int64         // bytes
}

// A Contender is one way to do the work.
type Contender struct {
	Name string
	// Runs, if set, replaces the number of rounds for this contender: one is enough for a slow peer.
	Runs int
	// Run does the work once. It times itself, with Process or Call, so that setting up and
	// checking the output stay out of the figure.
	Run func(ctx context.Context) (Sample, error)
}

// A Result is a contender's median times and highest peak memory.
type Result struct {
	Name string
	Sample
}

// Compare runs the contenders in turn, round after round, so that a change in the machine's
// speed falls on all of them. It returns their results in the same order.
func Compare(ctx context.Context, rounds int, contenders ...Contender) ([]Result, error) {
	samples := make([][]Sample, len(contenders))
	for ran := true; ran; {
		ran = false
		for i, c := range contenders {
			if len(samples[i]) >= max(1, cmp.Or(c.Runs, rounds)) {
				continue
			}
			sample, err := c.Run(ctx)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", c.Name, err)
			}
			samples[i], ran = append(samples[i], sample), true
		}
	}
	results := make([]Result, len(contenders))
	for i, c := range contenders {
		results[i] = Result{c.Name, summarize(samples[i])}
	}
	return results, nil
}

// Process runs cmd and measures the whole process, with the children that it waited for.
// Unless cmd.Stderr is set, an error includes the standard error.
//
// Linux starts a child's peak memory at its parent's, so a caller that reports memory must
// stay small itself.
func Process(cmd *exec.Cmd) (Sample, error) {
	var stderr bytes.Buffer
	if cmd.Stderr == nil {
		cmd.Stderr = &stderr
	}
	run, err := Call(cmd.Run)
	if err != nil {
		return Sample{}, fmt.Errorf("%s: %w\n%s", cmd, err, &stderr)
	}
	sample := Usage(cmd.ProcessState)
	sample.Wall = run.Wall
	return sample, nil
}

// Usage returns the CPU time and peak memory of a process that has ended.
func Usage(state *os.ProcessState) Sample {
	return Sample{CPU: state.UserTime() + state.SystemTime(), PeakRSS: peakRSS(state)}
}

// Call measures the wall time of work done in this process.
func Call(work func() error) (Sample, error) {
	start := time.Now()
	err := work()
	return Sample{Wall: time.Since(start)}, err
}

// Reported reads the times that a peer took itself, which is how a warm JVM is measured.
// The peer prints a line "time NAME NANOSECONDS" for each run, with no space in NAME; other
// lines are ignored. The result holds the median for each name.
func Reported(output []byte) (map[string]Sample, error) {
	runs := make(map[string][]Sample)
	for line := range strings.Lines(string(output)) {
		if !strings.HasPrefix(line, "time ") {
			continue
		}
		var name string
		var sample Sample
		if _, err := fmt.Sscanf(line, "time %s %d\n", &name, &sample.Wall); err != nil {
			return nil, fmt.Errorf("reported time %q: %w", line, err)
		}
		runs[name] = append(runs[name], sample)
	}
	if len(runs) == 0 {
		return nil, fmt.Errorf("no time reported in %q", output)
	}
	medians := make(map[string]Sample, len(runs))
	for name, samples := range runs {
		medians[name] = summarize(samples)
	}
	return medians, nil
}

func summarize(samples []Sample) Sample {
	var wall, cpu []time.Duration
	var peak int64
	for _, s := range samples {
		wall, cpu, peak = append(wall, s.Wall), append(cpu, s.CPU), max(peak, s.PeakRSS)
	}
	return Sample{Wall: median(wall), CPU: median(cpu), PeakRSS: peak}
}

func median(times []time.Duration) time.Duration {
	slices.Sort(times)
	return (times[(len(times)-1)/2] + times[len(times)/2]) / 2
}
