//go:build unix

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestStreaming(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/streaming",
		Setup: func(env *testscript.Env) error {
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// job STATUS ARG... runs a job from in to a fresh out. Only success may leave that.
			"job": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(ts.Exec("rm", "-rf", "out"))
				status := 0
				if err := ts.Exec("gohadoop", append([]string{"streaming", "-input", "in", "-output", "out"}, args[1:]...)...); err != nil {
					exit, ok := errors.AsType[*exec.ExitError](err)
					if !ok {
						ts.Fatalf("%v", err)
					}
					status = exit.ExitCode()
				}
				if _, err := os.Stat(ts.MkAbs("out")); fmt.Sprint(status) != args[0] || (err == nil) != (status == 0) {
					ts.Fatalf("the exit status is %d, and looking for the output gives %v", status, err)
				}
			},
		},
	})
}
