package measure

import (
	"fmt"
	"os"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"time"
)

// Machine describes the hardware and the Go version, for the head of a report.
func Machine() string {
	hardware := fmt.Sprintf("%d cores", runtime.NumCPU())
	if model := procField("cpuinfo", `model name\s*: (.+)`); model != "" {
		hardware += " of " + model
	}
	if kib, err := strconv.ParseFloat(procField("meminfo", `MemTotal:\s*(\d+)`), 64); err == nil {
		hardware += fmt.Sprintf(", %.0f GiB", kib/(1<<20))
	}
	return fmt.Sprintf("%s, %s/%s, %s", hardware, runtime.GOOS, runtime.GOARCH, runtime.Version())
}

// CPUSoFar returns the CPU time that running processes have used. It is zero except on Linux.
func CPUSoFar(pids ...int) time.Duration {
	const tick = 10 * time.Millisecond
	var total time.Duration
	for _, pid := range pids {
		// User and system time are the 12th and 13th fields after the name.
		for ticks := range strings.FieldsSeq(procField(strconv.Itoa(pid)+"/stat", `.*\)(?: \S+){11}( \d+ \d+)`)) {
			n, _ := strconv.Atoi(ticks)
			total += time.Duration(n) * tick
		}
	}
	return total
}

// procField returns the pattern's group in a file of Linux's /proc, or "" on other systems.
func procField(file, pattern string) string {
	text, _ := os.ReadFile("/proc/" + file)
	if match := regexp.MustCompile(pattern).FindSubmatch(text); match != nil {
		return string(match[1])
	}
	return ""
}
