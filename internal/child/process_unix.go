//go:build unix

package child

import (
	"os"
	"syscall"
)

// kill ends the process group that process leads.
func kill(process *os.Process) { _ = syscall.Kill(-process.Pid, syscall.SIGKILL) }
