// Package hadoopshell runs many commands of Hadoop's own shell in one JVM.
package hadoopshell

import (
	"bufio"
	"embed"
	"encoding/base64"
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/gohadoop/gohadoop/internal/shell/shelltest"
	"github.com/gohadoop/gohadoop/interop/hadoop"
)

//go:embed java
var sources embed.FS

// Start returns Hadoop's shell, with the site files in confDir. It runs one command at a time, and
// ends with the test.
func Start(t testing.TB, jvm hadoop.JVM, confDir string) shelltest.Shell {
	t.Helper()
	jvm, err := jvm.Compile(t.Context(), sources)
	if err != nil {
		t.Fatal(err)
	}
	cmd := jvm.WithClasspath(confDir).WithFlags("-Duser.timezone=UTC").Command(t.Context(), "Batch")
	cmd.Env, cmd.Stderr = append(cmd.Environ(), "LC_ALL=C.UTF-8"), os.Stderr
	requests, err := cmd.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })

	var mu sync.Mutex
	answers := bufio.NewReader(stdout)
	return func(step shelltest.Step) shelltest.Result {
		mu.Lock()
		defer mu.Unlock()
		fields := append([]string{step.Tool, step.User, step.Stdin}, step.Args...)
		for i, field := range fields {
			fields[i] = base64.StdEncoding.EncodeToString([]byte(field))
		}
		fmt.Fprintln(requests, strings.Join(fields, ","))
		line, err := answers.ReadString('\n')
		answer := strings.Split(strings.TrimSpace(line), ",")
		if err != nil || len(answer) != 3 {
			t.Errorf("Hadoop's shell answered %q to %q: %v", line, step.Args, err)
			return shelltest.Result{ExitCode: -1}
		}
		status, _ := strconv.Atoi(answer[0])
		out, _ := base64.StdEncoding.DecodeString(answer[1])
		errs, _ := base64.StdEncoding.DecodeString(answer[2])
		return shelltest.Result{Stdout: string(out), Stderr: string(errs), ExitCode: status}
	}
}
