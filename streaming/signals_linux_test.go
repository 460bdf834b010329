package streaming_test

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// command returns the test binary as a job's own command, after a shell prologue.
func (s sandbox) command(prologue string, args ...string) *exec.Cmd {
	self, err := os.Executable()
	if err != nil {
		s.t.Fatal(err)
	}
	cmd := exec.Command("sh", append([]string{"-c", prologue + `; exec "$@"`, "sh", self}, args...)...)
	cmd.Env = append(os.Environ(), mainVariable+"=1", "TMPDIR="+s.dir, "HADOOP_CONF_DIR=", "HADOOP_HOME=")
	return cmd
}

func exitStatus(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	return 0
}

func TestMainCommandLine(t *testing.T) {
	s := newSandbox(t, files{"in": "a b a\n"})
	for _, c := range []struct {
		args   string
		status int
		want   string
	}{
		{"--help", 0, "Usage: main [options] INPUT... OUTPUT"},
		{"in", 2, "an input and an output"},
		{"-x in out", 2, "-x"},
		{"nothing out", 1, "main: input path does not exist"},
		{"in out -Dmapred.reduce.tasks=2", 0, "map 100% reduce 100%\n"},
		{"in out", 1, "already exists"},
		{"in out2", 0, "\tMAP_OUTPUT_RECORDS=3\n"},
	} {
		output, err := s.command(":", strings.Fields(c.args)...).CombinedOutput()
		if exitStatus(err) != c.status || !strings.Contains(string(output), c.want) {
			t.Errorf("%s: %v, want status %d and %q in:\n%s", c.args, err, c.status, c.want, output)
		}
	}
	checkFiles(t, s.tree("out"), files{"_SUCCESS": "", "part-r-00000": "a\t2\n", "part-r-00001": "b\t1\n"})
}

// A limit on file size makes writes fail as a full disk does.
func TestFullDisk(t *testing.T) {
	var text strings.Builder
	for i := range 100000 {
		fmt.Fprintln(&text, i)
	}
	content := files{"in": text.String()}
	s := newSandbox(t, content)
	for memory, want := range map[string]string{"16m": "spill map output to disk", "1g": "write the output file part-r-00000"} {
		output, err := s.command("ulimit -f 100", "-D", "gohadoop.memory="+memory, "-D", "gohadoop.cores=2", "in", "out").CombinedOutput()
		if exitStatus(err) != 1 || !strings.Contains(string(output), want) || !strings.Contains(string(output), "file too large") {
			t.Errorf("%v:\n%s", err, output)
		}
		checkFiles(t, s.tree("."), content)
	}
}

func awaitEnd(t *testing.T, pid string) {
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if stat, err := os.ReadFile("/proc/" + pid + "/stat"); err != nil || strings.Contains(string(stat), ") Z ") {
			return
		}
	}
	t.Errorf("process %s is still running", pid)
}

// signalInMidReduce returns the job's last words, once its reducer has ended.
func signalInMidReduce(t *testing.T, s sandbox, signal syscall.Signal, script string) (status int, stderr string) {
	cmd := s.command(":", "-D", "test.reducer=sh -c '"+script+"'", "-D", "gohadoop.memory=16m", "in", "out")
	pipe, err := cmd.StderrPipe()
	if err := errors.Join(err, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	var pid string
	for lines := bufio.NewScanner(pipe); lines.Scan(); stderr += lines.Text() {
		if _, err := strconv.Atoi(lines.Text()); err == nil {
			pid = lines.Text()
			_ = cmd.Process.Signal(signal)
		}
	}
	status = exitStatus(cmd.Wait())
	if pid == "" {
		t.Fatalf("the reducer never started: %s", stderr)
	}
	awaitEnd(t, pid)
	return status, stderr
}

func TestInterruptLeavesNothing(t *testing.T) {
	content := files{"in": strings.Repeat("a line\n", 300000)}
	s := newSandbox(t, content)
	for signal, want := range map[syscall.Signal]int{syscall.SIGINT: 130, syscall.SIGTERM: 143} {
		status, stderr := signalInMidReduce(t, s, signal, `cat; trap "" INT TERM; sleep 100 & echo $! >&2; wait`)
		if status != want || !strings.Contains(stderr, "stopped by a signal") {
			t.Errorf("%v: status %d, %s", signal, status, stderr)
		}
		checkFiles(t, s.tree("."), content)
	}
}

func TestKillLeavesNoOutputAndTheNextRunClearsUp(t *testing.T) {
	s := newSandbox(t, files{"in": strings.Repeat("a line\n", 300000)})
	signalInMidReduce(t, s, syscall.SIGKILL, `cat; echo $$ >&2; exec sleep 100`)
	for name := range s.tree(".") {
		if name != "in" && !strings.HasPrefix(name, ".gohadoop-") || strings.Contains(name, "_SUCCESS") {
			t.Errorf("%s is left", name)
		}
	}
	if output, err := s.command(":", "in", "out").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	if left := s.tree("."); len(left) != 3 || left["out/part-r-00000"] != "a\t300000\nline\t300000\n" {
		t.Errorf("%d files, with the part %q", len(left), left["out/part-r-00000"])
	}
}

func TestBackgroundProcessDoesNotHoldUpTheJob(t *testing.T) {
	s := newSandbox(t, files{"in": "a\n"})
	if output, err := s.command(":", "-D", "test.reducer=sh -c 'sleep 1000 >/dev/null & echo $!'", "in", "out").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	awaitEnd(t, strings.TrimSpace(s.tree("out")["part-00000"]))
}

func TestPeakMemoryStaysWithinTheBudget(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector, which runs the short tests, has memory of its own")
	}
	// Held at once, the map output would take 100 MB.
	s := newSandbox(t, files{"in": strings.Repeat("0 1 2 3 4 5 6 7 8 9\n", 1000000) + "bad"})
	cmd := s.command(":", "-D", "gohadoop.memory=16m", "-D", "test.peak=true", "in", "out")
	output, err := cmd.CombinedOutput()
	var kilobytes int
	if _, peak, ok := strings.Cut(string(output), "VmHWM:"); ok {
		_, _ = fmt.Sscan(peak, &kilobytes)
	}
	if err != nil || kilobytes == 0 || kilobytes > (16+64)<<10 {
		t.Errorf("%v, with a peak of %d kB:\n%s", err, kilobytes, output)
	}
}
