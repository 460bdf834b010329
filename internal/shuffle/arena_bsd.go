//go:build unix && !linux

package shuffle

func preferHugePages([]byte) {}
