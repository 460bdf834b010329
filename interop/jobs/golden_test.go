// Package jobs checks that gohadoop's jobs give Hadoop's part files and counters.
//
// The two meet in testdata/jobs. Plain `go test` holds gohadoop to those files, and the
// interop test holds both Hadoop versions to them.
package jobs

import (
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestOurJobsMatchGoldenFiles(t *testing.T) {
	bin := buildPrograms(t)
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			if c.args[0] == "streaming" && runtime.GOOS == "windows" {
				t.Skip("the mappers and reducers are Unix tools")
			}
			if _, err := exec.LookPath("python3"); err != nil && strings.Contains(strings.Join(c.args, " "), ".py") {
				t.Skip("the programs need python3")
			}
			if diff := cmp.Diff(string(readFile(t, c.goldenFile())), c.runOurs(t, bin)); diff != "" {
				t.Errorf("%q (-Hadoop +gohadoop):\n%s", c.args, diff)
			}
		})
	}
}
