//go:build !unix

package child

import (
	"os"
	"syscall"
)

func processAttributes() *syscall.SysProcAttr { return nil }

func enlarge(*os.File) {}

func kill(process *os.Process) { _ = process.Kill() }
