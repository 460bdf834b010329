package main

import (
	"io"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestShell(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata/shell", Setup: func(env *testscript.Env) error {
		env.Setenv("GORACE", "atexit_sleep_ms=0")
		return nil
	}})
}

func TestSignalEndsACommandWhoseReaderIsStuck(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send the signal")
	}
	t.Parallel()
	cmd := exec.CommandContext(t.Context(), "gohadoop", "fs", "-cat", "file://"+os.Args[0])
	stdout, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	// The program is far larger than the pipe and the buffers before it.
	if _, err := io.CopyN(io.Discard, stdout, 1); err != nil {
		t.Error(err)
	}
	_ = cmd.Process.Signal(syscall.SIGTERM)
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 128+int(syscall.SIGTERM) {
		t.Errorf("got %v", err)
	}
}
