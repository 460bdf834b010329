package volume

import "syscall"

func accessTime(inode *syscall.Stat_t) *syscall.Timespec { return &inode.Atimespec }
