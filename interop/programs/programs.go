// Package programs builds this module's commands, for tests and benchmarks that run them as
// a user would.
package programs

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
)

const module = "github.com/gohadoop/gohadoop/"

// Build compiles main packages, such as "examples/sort", into the existing folder dir. Each
// executable has the last name of its package.
func Build(ctx context.Context, dir string, packages ...string) error {
	args := []string{"build", "-o", dir}
	for _, name := range packages {
		args = append(args, module+name)
	}
	if out, err := exec.CommandContext(ctx, "go", args...).CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, out)
	}
	return nil
}

// LocalEnv returns the environment without Hadoop's variables, so that a program does not
// pick up the developer's own cluster.
func LocalEnv() []string {
	return slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "HADOOP_") })
}
