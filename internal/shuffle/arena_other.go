//go:build !unix

package shuffle

func allocate(size int) ([]byte, error) { return make([]byte, size), nil }

func preferHugePages([]byte) {}

func release([]byte) {}
