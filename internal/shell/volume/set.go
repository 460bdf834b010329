package volume

import (
	"fmt"
	"sync"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/hdfsfs"
	"github.com/gohadoop/gohadoop/internal/storage"
)

// A Set holds one Volume for each file system that a command names. It is safe for concurrent use.
type Set struct {
	resolver *storage.Resolver
	local    *Local

	mu     sync.Mutex
	remote map[*hdfsfs.Client]*HDFS
}

// NewSet returns a set that the caller must Close. The umask is for the local disk.
func NewSet(settings *conf.Configuration, umask Perm) (*Set, error) {
	resolver, err := storage.NewResolver(settings)
	if err != nil {
		return nil, err
	}
	local := &Local{umask: umask, placedChecksums: map[string]bool{}, blockSize: settings.Reader().Bytes("fs.local.block.size", 32<<20)}
	return &Set{resolver: resolver, local: local, remote: map[*hdfsfs.Client]*HDFS{}}, nil
}

// Close ends all connections.
func (s *Set) Close() { s.resolver.Close() }

// A Location is an operand taken apart.
type Location struct {
	Volume Volume
	storage.Location
}

// Locate reads a URI, or a path on the default file system.
func (s *Set) Locate(arg string) (Location, error) {
	where, err := s.resolver.Locate(arg)
	switch {
	case err != nil && where.Scheme != "" && where.Scheme != "file" && where.Scheme != "hdfs":
		return Location{}, fmt.Errorf("No FileSystem for scheme %q", where.Scheme) //nolint:staticcheck // Hadoop's words.
	case err != nil || where.Client == nil:
		return Location{s.local, where}, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.remote[where.Client] == nil {
		s.remote[where.Client] = &HDFS{where.Client}
	}
	return Location{s.remote[where.Client], where}, nil
}

// LocateLocal reads a file: URI, or a local path.
func (s *Set) LocateLocal(arg string) (Location, error) {
	where, err := s.resolver.LocateLocal(arg)
	if where.Scheme != "" && where.Scheme != "file" {
		err = fmt.Errorf("`%s': is not a local path; -cp copies between any two file systems", arg)
	}
	return Location{s.local, where}, err
}
