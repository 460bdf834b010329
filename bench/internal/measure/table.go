package measure

import (
	"fmt"
	"io"
	"strings"
	"time"
)

// A Target is what our program must reach on one piece of work. Zero fields ask nothing.
type Target struct {
	Speedup map[string]float64 // by the peer's name: its wall time over ours
	Wall    time.Duration      // ours at most
	PeakRSS int64              // ours at most, in bytes
}

// A Table prints results as Markdown, as they come.
type Table struct {
	w io.Writer
}

// NewTable prints the machine's description and the table's head.
func NewTable(w io.Writer) *Table {
	fmt.Fprintf(w, "%s\n\n", Machine())
	t := &Table{w}
	t.row("work", "program", "wall", "CPU", "peak memory", "gohadoop's speed-up", "target")
	t.row("---", "---", "---:", "---:", "---:", "---:", "---")
	return t
}

// Add prints one row for each result. The first result is ours, and the others are peers.
func (t *Table) Add(work string, target Target, results ...Result) {
	ours := results[0]
	var limits []string
	if target.Wall > 0 {
		limits = append(limits, verdict("at most "+formatTime(target.Wall), ours.Wall <= target.Wall))
	}
	if target.PeakRSS > 0 && ours.PeakRSS > 0 {
		limits = append(limits, verdict("at most "+formatBytes(target.PeakRSS), ours.PeakRSS <= target.PeakRSS))
	}
	t.result(work, ours, "", strings.Join(limits, "; "))

	for _, peer := range results[1:] {
		speedup := float64(peer.Wall) / float64(ours.Wall)
		goal := ""
		if want, ok := target.Speedup[peer.Name]; ok {
			goal = verdict(fmt.Sprintf("%gx", want), speedup >= want)
		}
		t.result("", peer, formatNumber(speedup)+"x", goal)
	}
}

func (t *Table) result(work string, r Result, speedup, goal string) {
	t.row(work, r.Name, formatTime(r.Wall), formatTime(r.CPU), formatBytes(r.PeakRSS), speedup, goal)
}

func (t *Table) row(cells ...string) {
	fmt.Fprintf(t.w, "| %s |\n", strings.Join(cells, " | "))
}

func verdict(target string, met bool) string {
	if met {
		return target + ": met"
	}
	return target + ": **missed**"
}

func formatTime(d time.Duration) string {
	switch {
	case d == 0:
		return ""
	case d < time.Millisecond:
		return formatNumber(d.Seconds()*1e6) + " µs"
	case d < time.Second:
		return formatNumber(d.Seconds()*1e3) + " ms"
	}
	return formatNumber(d.Seconds()) + " s"
}

func formatBytes(n int64) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprintf("%.0f MiB", float64(n)/(1<<20))
}

// formatNumber keeps about three digits, and never uses an exponent.
func formatNumber(x float64) string {
	switch {
	case x < 10:
		return fmt.Sprintf("%.2f", x)
	case x < 100:
		return fmt.Sprintf("%.1f", x)
	}
	return fmt.Sprintf("%.0f", x)
}
