package shell

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/gohadoop/gohadoop/internal/shell/volume"
)

// A file of largeFile bytes fills the network by itself, and needs buffers to match, so it takes
// the place of largeWeight small ones.
const (
	largeFile   = 4 << 20
	largeWeight = 8
)

// A copier copies trees: folders in order, and their files side by side.
type copier struct {
	walker
	// move deletes each source once its copy is safe.
	move bool
	// preserve holds the letters of cp -p.
	preserve string
	// keepLeftovers is set once a file that was asked for has a working name.
	keepLeftovers bool
}

func (r *run) newCopier(move bool) (*copier, error) {
	threads, err := r.number("t")
	_, queueErr := r.number("q")
	if r.has("t") {
		r.queue.resize(max(threads, 1), defaultWindow)
	}
	c := &copier{walker: walker{run: r, ahead: true, toRead: true}, move: move}
	if r.has("p") {
		c.preserve = cmp.Or(r.flags["p"], "top")
	}
	return c, cmp.Or(err, queueErr)
}

// checkDestination makes Hadoop's checks of the last operand.
func (r *run) checkDestination(sources []*item, destination *item) error {
	switch {
	case destination.isFolder():
		return nil
	case len(sources) > 1 && destination.exists():
		return destination.failure(notDirectory)
	case len(sources) > 1:
		return destination.failure(noSuchFile)
	case !destination.exists():
		return r.requireParent(destination)
	case !r.has("f"):
		return destination.failure(fileExists)
	}
	return nil
}

// targetOf returns where a source goes, given the last operand.
func (it *item) targetOf(source *item) *item {
	if it.isFolder() {
		return it.child(source.base())
	}
	return it
}

func checkNotIntoItself(source, target *item) error {
	switch {
	case !source.isFolder() || !source.holds(target):
		return nil
	case source.name == target.name:
		return failuref("`%s' to `%s': are identical", source.shown, target.uri())
	}
	return failuref("`%s' to `%s': is a subdirectory of itself", source.shown, target.shown)
}

// checkLocalName refuses a name from HDFS that a local folder cannot hold. On Windows, one such as
// ..\x would lead out of it.
func checkLocalName(source, folder *item) error {
	if _, isLocal := folder.vol.(*volume.Local); !isLocal || source.vol == folder.vol || source.name == "/" {
		return nil
	}
	if _, err := filepath.Localize(source.base()); err != nil {
		return source.failure("cannot be the name of a local file")
	}
	return nil
}

func (c *copier) copyAll(sources []*item, destination *item) error {
	if err := c.checkDestination(sources, destination); err != nil {
		return err
	}
	c.showProgress()
	taken := map[string]bool{}
	c.each(sources, func(source *item) error {
		target := destination.targetOf(source)
		// Two sources may meet in one target, or one may be the target of another.
		if taken[target.name] || destination.holds(source) && taken[topBelow(destination, source)] {
			c.wait()
			clear(taken)
		}
		taken[target.name] = true
		if target != destination {
			if err := checkLocalName(source, destination); err != nil {
				return err
			}
		}
		if err := checkNotIntoItself(source, target); err != nil {
			return err
		}
		return c.copy(source, target, target == destination, c.move)
	})
	return nil
}

// topBelow returns the entry of a folder that holds it.
func topBelow(folder, it *item) string {
	top, _, _ := strings.Cut(strings.TrimLeft(it.name[len(folder.name):], "/"), "/")
	return folder.child(top).name
}

// copy starts to copy a file or tree. Unless known, the target's status has yet to be read.
func (c *copier) copy(source, target *item, known, remove bool) error {
	if source.isFolder() {
		return c.copyFolder(source, target, known, remove)
	}
	if strings.HasSuffix(source.name, copyingSuffix) || strings.HasSuffix(target.name, copyingSuffix) {
		c.wait() // It may be another file's working name.
		c.keepLeftovers = true
		defer c.wait()
	}
	weight := int64(1)
	if source.Size >= largeFile && !c.has("t") {
		weight = largeWeight
	}
	c.progress.expect(source.Size)
	c.start(weight, func() func() error {
		var err error
		if !known {
			err = c.refresh(target)
		}
		if err == nil {
			err = c.copyFile(source, target, remove)
		}
		return func() error { return err }
	})
	return nil
}

func (c *copier) copyFolder(source, target *item, known, remove bool) error {
	if !known {
		if err := c.refresh(target); err != nil {
			return err
		}
	}
	switch {
	case c.move && target.isFolder():
		return target.failure(fileExists)
	case target.exists() && !target.isFolder():
		return target.failure(notDirectory)
	case !target.exists():
		if err := target.vol.MkdirAll(c.ctx, target.name, c.initialPerm(source, 0o777)); err != nil {
			return err
		}
	}
	var failuresBefore int
	c.then(func() error {
		failuresBefore = c.failures
		return nil
	})
	err := c.below(source, func(entry *item) error {
		if err := checkLocalName(entry, target); err != nil {
			return err
		}
		// What a link leads to is not ours to delete.
		return c.copy(entry, target.child(entry.base()), !target.exists(), remove && !source.IsLocalLink)
	})
	if err != nil {
		return err
	}
	c.then(func() error {
		if err := c.copyAttributes(source, target); err != nil || !remove || c.failures > failuresBefore {
			return err
		}
		return source.vol.Remove(c.ctx, source.name, false)
	})
	return nil
}

// initialPerm keeps a copy that is to get its source's permissions from being more open meanwhile.
func (c *copier) initialPerm(source *item, usual volume.Perm) volume.Perm {
	if strings.ContainsAny(c.preserve, "pa") {
		return usual & (source.Perm | 0o700)
	}
	return usual
}

func (c *copier) copyAttributes(source, target *item) (err error) {
	step := func(letters string, do func() error) {
		if err == nil && strings.ContainsAny(c.preserve, letters) {
			err = do()
		}
	}
	step("t", func() error { return target.vol.SetTimes(c.ctx, target.name, source.Modified, source.Accessed) })
	step("o", func() error { return target.vol.Chown(c.ctx, target.name, source.Owner, source.Group) })
	step("pa", func() error { return target.vol.Chmod(c.ctx, target.name, source.Perm) })
	step("a", func() error { return c.copyACL(source, target) })
	step("x", func() error { return c.copyExtendedAttributes(source, target) })
	return err
}

func (c *copier) copyACL(source, target *item) error {
	if !source.HasACL {
		return nil
	}
	entries, err := c.wholeACL(source)
	client, unsupported := target.hdfs("ACLs")
	if err = cmp.Or(err, unsupported); err != nil {
		return err
	}
	return client.SetACL(c.ctx, target.name, entries)
}

func (c *copier) copyExtendedAttributes(source, target *item) error {
	from, err := source.hdfs("extended attributes")
	to, unsupported := target.hdfs("extended attributes")
	if err = cmp.Or(err, unsupported); err != nil {
		return err
	}
	attributes, err := from.XAttrs(c.ctx, source.name)
	for i := 0; i < len(attributes) && err == nil; i++ {
		err = to.SetXAttr(c.ctx, target.name, attributes[i].Name, attributes[i].Value)
	}
	return err
}
