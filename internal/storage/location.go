package storage

import (
	"github.com/gohadoop/gohadoop/hdfsfs"
)

// A Location is a path taken apart, for a caller that needs more than a [FileSystem] offers.
type Location struct {
	// Client is nil for the local disk.
	Client *hdfsfs.Client
	// Base is the folder that Path starts from: the root, unless Path is relative.
	Base, Path string
	// Scheme and Authority are empty if they were not written.
	Scheme, Authority string
}

// Locate takes a location apart. Even with an error, it gives the scheme.
func (r *Resolver) Locate(location string) (Location, error) {
	var l Location
	l.Scheme, l.Authority, _ = splitURI(location)
	base, rest, err := r.split(location)
	if remote, ok := base.FS.(hdfs); ok {
		l.Client = remote.client
	}
	l.Base, l.Path = base.Name, rest
	return l, err
}

// LocateLocal is like Locate, but a location without a scheme is local.
func (r *Resolver) LocateLocal(location string) (Location, error) {
	if scheme, _, _ := splitURI(location); scheme != "" {
		return r.Locate(location)
	}
	base, rest, err := r.splitLocal(location)
	return Location{Base: base.Name, Path: rest}, err
}
