package shell

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gohadoop/gohadoop/hdfsfs"
	"github.com/gohadoop/gohadoop/internal/shell/volume"
)

// An item is a path that a command works on.
type item struct {
	vol   volume.Volume
	name  string // absolute
	shown string // in the form in which the user wrote it
	// Status is nil if nothing has the name.
	*volume.Status
	// listing is set once the entries of a folder have been asked for.
	listing <-chan page
}

func (it *item) exists() bool   { return it.Status != nil }
func (it *item) isFolder() bool { return it.exists() && it.Kind == volume.Folder }

// base returns the last element of the name, which for the root is empty.
func (it *item) base() string { return it.name[strings.LastIndexByte(it.name, '/')+1:] }

// child returns an entry of a folder, without its status.
func (it *item) child(base string) *item {
	return &item{vol: it.vol, name: path.Join(it.name, base), shown: it.prefix() + base}
}

// prefix returns what the entries of a folder are shown under.
func (it *item) prefix() string {
	if it.shown == "." {
		return ""
	}
	return strings.TrimSuffix(it.shown, "/") + "/"
}

func (it *item) parent() *item { return at(it.vol, path.Dir(it.name)) }

// at returns an item that is shown as a URI, without its status.
func at(vol volume.Volume, name string) *item {
	it := &item{vol: vol, name: name}
	it.shown = it.uri()
	return it
}

// uri returns the name as Hadoop prints a Path, and fullURI as it prints a URI.
func (it *item) uri() string {
	if scheme, authority := it.vol.Address(); authority == "" {
		return scheme + ":" + it.name
	}
	return volumeURI(it.vol) + it.name
}

func (it *item) fullURI() string {
	scheme, authority := it.vol.Address()
	return scheme + "://" + authority + quoteURI(it.name)
}

func volumeURI(vol volume.Volume) string {
	scheme, authority := vol.Address()
	if authority == "" {
		authority = "/"
	}
	return scheme + "://" + authority
}

// looksLikeFolder reports whether the path was written with /, /. or /.. at its end.
func (it *item) looksLikeFolder() bool {
	last := it.shown[strings.LastIndexByte(it.shown, '/')+1:]
	return last == "" || last == "." || last == ".."
}

// holds reports whether other is it, or lies below it.
func (it *item) holds(other *item) bool {
	return it.vol == other.vol && strings.HasPrefix(other.name+"/", strings.TrimSuffix(it.name, "/")+"/")
}

// isSameFile sees through links, and through two addresses of one cluster.
func (it *item) isSameFile(other *item) bool {
	return it.vol == other.vol && it.name == other.name ||
		it.exists() && other.exists() && it.ID != 0 && it.ID == other.ID && it.Modified.Equal(other.Modified)
}

// refresh reads the status anew.
func (r *run) refresh(it *item) (err error) {
	if it.Status, err = it.vol.Stat(r.ctx, it.name); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// requireParent fails unless the folder that a new item is to go into exists.
func (r *run) requireParent(it *item) error {
	parent := it.parent()
	if it.looksLikeFolder() {
		parent.name = it.name
	}
	if err := r.refresh(parent); err != nil || parent.exists() {
		return err
	}
	return it.noParent()
}

// sortByName sorts as Hadoop does: by the UTF-16 of the names, as a URI spells them.
func sortByName(items []*item) {
	type keyed struct {
		key string
		*item
	}
	all := make([]keyed, len(items))
	for i, it := range items {
		key := []byte(quoteURI(it.name))
		for j, b := range key {
			if b == 0xee || b == 0xef { // In UTF-16, U+E000 to U+FFFF come after the higher planes.
				key[j] = b + 0x10
			}
		}
		all[i] = keyed{string(key), it}
	}
	slices.SortFunc(all, func(a, b keyed) int { return strings.Compare(a.key, b.key) })
	for i := range all {
		items[i] = all[i].item
	}
}

// quoteURI escapes a path as java.net.URI does, which leaves most of Unicode alone.
func quoteURI(name string) string {
	isQuoted := func(c rune) bool {
		if c < utf8.RuneSelf {
			return c <= ' ' || c == 0x7f || strings.IndexByte("\"#%<>?[\\]^`{|}", byte(c)) >= 0
		}
		return unicode.In(c, unicode.Z, unicode.Cc)
	}
	var quoted []byte
	for {
		i := strings.IndexFunc(name, isQuoted)
		if i < 0 {
			return string(quoted) + name
		}
		_, size := utf8.DecodeRuneInString(name[i:])
		quoted = append(quoted, name[:i]...)
		for _, b := range []byte(name[i : i+size]) {
			quoted = append(quoted, '%', "0123456789ABCDEF"[b>>4], "0123456789ABCDEF"[b&15])
		}
		name = name[i+size:]
	}
}

// hdfs returns the item's client, for something that only HDFS can do.
func (it *item) hdfs(feature string) (*hdfsfs.Client, error) {
	if hdfs, ok := it.vol.(*volume.HDFS); ok {
		return hdfs.Client, nil
	}
	return nil, it.failure("the local file system does not support " + feature)
}
