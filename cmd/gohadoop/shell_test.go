package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestShell(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata/shell", Setup: func(env *testscript.Env) error {
		env.Setenv("GORACE", "atexit_sleep_ms=0")
		return nil
	}})
}
