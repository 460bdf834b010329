// Package guard turns a panic in users' code into an error.
package guard

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
)

// Run calls f and then done, with f's error. It calls done even if f panics or
// ends the goroutine, as a test's Fatal does.
func Run(f func() error, done func(error)) {
	err := errors.New("the job's code ended its goroutine")
	defer func() { done(err) }()
	err = Call(f)
}

// Call returns f's error, or its panic together with the calls that led to it.
func Call(f func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v%s", cause, trace())
		}
	}()
	return f()
}

const (
	maxFrames = 16
	module    = "github.com/gohadoop/gohadoop/"
)

// trace lists the panicking calls, from the panic out to the engine.
func trace() string {
	var text strings.Builder
	calls := make([]uintptr, maxFrames)
	frames := runtime.CallersFrames(calls[:runtime.Callers(3, calls)])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if strings.HasPrefix(frame.Function, module+"internal/guard.") {
			break
		}
		if !strings.HasPrefix(frame.Function, "runtime.") {
			fmt.Fprintf(&text, "\n  %s\n      %s:%d", frame.Function, frame.File, frame.Line)
		}
	}
	return text.String()
}
