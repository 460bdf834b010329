package namenode

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gohadoop/gohadoop/localcluster/internal/acl"
)

const (
	maxPathLength = 8000
	maxPathDepth  = 1000

	reservedName = ".reserved"
	rawPrefix    = "/.reserved/raw"
	inodesPrefix = "/.reserved/.inodes/"
)

// target is where a path leads.
type target struct {
	path string
	// node is nil if nothing is there.
	node *inode
	// ancestor is the nearest directory above that exists. It is nil for the root.
	ancestor *inode
	// rest is the part of the path below ancestor.
	rest       string
	inSnapshot bool
	raw        bool // whether the path came through /.reserved/raw
	// belowFile is set, along with an error, if the path goes on past a file.
	belowFile bool
}

// parent returns the inode directly above, or nil if that does not exist.
func (t *target) parent() *inode {
	if strings.Contains(t.rest, "/") {
		return nil
	}
	return t.ancestor
}

func (t *target) parentPath() string { return t.path[:max(1, strings.LastIndexByte(t.path, '/'))] }

// resolve follows a path, and checks that the user may pass each inode on the way.
func (o *op) resolve(path string) (target, error) {
	t := target{path: path}
	if len(path) > 2 {
		t.path = strings.TrimSuffix(path, "/")
	}
	if strings.HasPrefix(path, "/"+reservedName+"/") {
		if err := o.expandReserved(&t); err != nil {
			return t, err
		}
	}
	if !strings.HasPrefix(path, "/") {
		return t, invalidPath.Errorf("Absolute path required, but got '%s'", path)
	}
	if !validPath(t.path) {
		return t, invalidPath.Errorf("Invalid path name Invalid file name: %s", path)
	}
	t.node = o.root
	for rest := t.path[1:]; rest != "" && t.node != nil; {
		if t.node.dir == nil {
			return target{path: t.path, belowFile: true}, accessDenied.Errorf("%s (is not a directory)", t.node.path())
		}
		// A snapshot stands for its directory, with the permissions of its time.
		if err := o.check(t.node, t.path, acl.Execute); err != nil && !strings.HasPrefix(rest, snapshotDirName+"/") {
			return t, err
		}
		var name string
		t.ancestor, t.rest = t.node, rest
		name, rest, _ = strings.Cut(rest, "/")
		t.node = t.ancestor.child(name)
		t.inSnapshot = t.inSnapshot || name == snapshotDirName
	}
	return t, nil
}

// validPath takes a path that starts with a slash.
func validPath(path string) bool {
	if strings.Contains(path, ":") || !utf8.ValidString(path) {
		return false
	}
	for name := range strings.SplitSeq(path[1:], "/") {
		if name == "." || name == ".." || name == "" && path != "/" {
			return false
		}
	}
	return true
}

// expandReserved rewrites /.reserved/raw/PATH and /.reserved/.inodes/ID/PATH.
func (o *op) expandReserved(t *target) error {
	if rest, ok := strings.CutPrefix(t.path+"/", rawPrefix+"/"); ok {
		t.path, t.raw = "/"+strings.TrimSuffix(rest, "/"), true
	} else if rest, ok := strings.CutPrefix(t.path, inodesPrefix); ok {
		idText, rest, _ := strings.Cut(rest, "/")
		id, _ := strconv.ParseUint(idText, 10, 64)
		n := o.inodes[id]
		if n == nil {
			return fileNotFound.Errorf("File for given inode path does not exist: %s", t.path)
		}
		if t.path = n.path(); rest != "" {
			t.path = strings.TrimSuffix(t.path, "/") + "/" + rest
		}
	}
	return nil
}

// resolveForWrite is resolve for a path that an action is about to change.
func (o *op) resolveForWrite(action, path string) (target, error) {
	if err := o.checkWritable(action, path); err != nil {
		return target{}, err
	}
	t, err := o.resolve(path)
	switch {
	case err != nil:
	case t.inSnapshot && t.node == nil && t.rest == snapshotDirName:
		err = reserved(snapshotDirName)
	case t.inSnapshot:
		err = snapshotReadOnly.Errorf("Modification on a read-only snapshot is disallowed")
	}
	return t, err
}

// resolveForCreate is resolveForWrite for a path that may be given a new inode.
func (o *op) resolveForCreate(action, path string) (target, error) {
	t, err := o.resolveForWrite(action, path)
	if t.belowFile {
		err = parentNotDirectory.Errorf("%v", err)
	}
	return t, err
}

// resolveForStatus is resolve, but to the superuser a path below a file is just missing.
func (o *op) resolveForStatus(path string) (target, error) {
	t, err := o.resolve(path)
	if t.belowFile && o.user.super {
		err = nil
	}
	return t, err
}

func reserved(name string) error { return illegalArgument.Errorf("%q is a reserved name.", name) }

// The following narrow the result of resolve or resolveForWrite.

func existing(t target, err error) (target, error) {
	if err == nil && t.node == nil {
		err = fileNotFound.Errorf("File does not exist: %s", t.path)
	}
	return t, err
}

func existingFile(t target, err error) (target, error) {
	if t, err = existing(t, err); err == nil && t.node.dir != nil {
		err = fileNotFound.Errorf("Path is not a file: %s", t.path)
	}
	return t, err
}

func existingDir(t target, err error) (target, error) {
	switch {
	case err != nil:
	case t.node == nil:
		err = fileNotFound.Errorf("Directory does not exist: %s", t.path)
	case t.node.dir == nil:
		err = notDirectory.Errorf("`%s': Is not a directory", t.path)
	}
	return t, err
}
