package child

import (
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

const pipeSize = 1 << 20

func processAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// enlarge lets both ends of a pipe work longer between switches. The kernel may refuse.
func enlarge(pipe *os.File) { _, _ = unix.FcntlInt(pipe.Fd(), unix.F_SETPIPE_SZ, pipeSize) }
