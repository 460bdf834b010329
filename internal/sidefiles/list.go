// Package sidefiles gives a job's tasks the files and archives that travel with
// it, as Hadoop's distributed cache does.
package sidefiles

import (
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gohadoop/gohadoop/conf"
)

// An Entry is one file, folder or archive.
type Entry struct {
	// Location is for a storage.Resolver.
	Location string
	// Name is what tasks call it.
	Name    string
	Archive bool
}

// lists are the settings that hold URIs: those of -files and -archives, and those
// of -cacheFile and -cacheArchive.
var lists = []struct {
	key     string
	archive bool
}{
	{"tmpfiles", false}, {"mapreduce.job.cache.files", false},
	{"tmparchives", true}, {"mapreduce.job.cache.archives", true},
}

// List returns a job's side files, each once.
func List(settings *conf.Reader) ([]Entry, error) {
	var entries []Entry
	for _, list := range lists {
		for _, uri := range settings.Strings(list.key) {
			entry, err := parse(uri, list.archive)
			if err != nil {
				return nil, err
			}
			switch i := slices.IndexFunc(entries, func(e Entry) bool { return e.Name == entry.Name }); {
			case i < 0:
				entries = append(entries, entry)
			case entries[i] != entry:
				return nil, fmt.Errorf("the side files %s and %s are both named %s: rename one, as in FILE#NAME",
					entries[i].Location, entry.Location, entry.Name)
			}
		}
	}
	return entries, settings.Err()
}

func parse(uri string, archive bool) (Entry, error) {
	u, err := url.Parse(uri)
	if err != nil {
		return Entry{}, fmt.Errorf("side file: %w", err)
	}
	entry := Entry{Location: u.Path, Name: u.Fragment, Archive: archive}
	if u.Scheme != "" {
		entry.Location = u.Scheme + "://" + u.Host + u.Path
	}
	if entry.Name == "" {
		entry.Name = path.Base(u.Path)
	}
	if entry.Name == "." || strings.ContainsAny(entry.Name, `/\`) || !filepath.IsLocal(entry.Name) {
		return Entry{}, fmt.Errorf("side file %s: %q is not a plain file name", entry.Location, entry.Name)
	}
	return entry, nil
}
