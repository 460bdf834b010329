package sidefiles

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/storage"
)

// dirSetting tells tasks, in any process, where Localize has put the files.
const dirSetting = "gohadoop.local.sidefiles.dir"

// mode makes every file executable, as a NodeManager does.
const mode = 0o755

// Dir returns the folder that Localize made, or "" if tasks have their side
// files, if any, in their working directory, as on a cluster.
func Dir(settings *conf.Reader) string { return settings.String(dirSetting, "") }

// Path returns the absolute local path of a side file, or of something inside one.
func Path(settings *conf.Reader, name string) (string, error) {
	entries, err := List(settings)
	if err != nil {
		return "", err
	}
	top := path.Clean(filepath.ToSlash(name))
	for path.Dir(top) != "." && path.Dir(top) != top {
		top = path.Dir(top)
	}
	if !slices.ContainsFunc(entries, func(e Entry) bool { return e.Name == top }) {
		return "", fmt.Errorf("the job has no side file named %s: give it one with -files PATH#%[1]s", top)
	}
	local, err := filepath.Abs(filepath.Join(Dir(settings), name))
	if err == nil {
		_, err = os.Stat(local)
	}
	return local, err
}

// Localize copies a job's side files to a new temporary folder, unpacks its
// archives there, and notes the folder in the settings. It does nothing if there
// are none, or it has been done. Unless it fails, the caller must call remove.
func Localize(ctx context.Context, configuration *conf.Configuration, paths *storage.Resolver) (remove func(), err error) {
	settings := configuration.Reader()
	entries, err := List(settings)
	if err != nil || len(entries) == 0 || Dir(settings) != "" {
		return func() {}, err
	}
	parent, err := filepath.Abs(settings.Trimmed("gohadoop.tmp.dir", os.TempDir()))
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(parent, "gohadoop-files-")
	if err != nil {
		return nil, fmt.Errorf("make a folder for the side files: %w", err)
	}
	remove = func() { _ = os.RemoveAll(dir) }
	for _, entry := range entries {
		if err := fetch(ctx, paths, entry, dir); err != nil {
			remove()
			return nil, fmt.Errorf("side file %s: %w", entry.Name, err)
		}
	}
	configuration.Set(dirSetting, dir)
	return remove, nil
}

func fetch(ctx context.Context, paths *storage.Resolver, entry Entry, dir string) error {
	source, err := paths.Resolve(entry.Location)
	if err != nil {
		return err
	}
	info, err := source.FS.Stat(ctx, source.Name)
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	// As in Hadoop, an archive of an unknown kind is only copied.
	if unpack := unpackerFor(source.Base()); entry.Archive && info.Kind == storage.Regular && unpack != nil {
		return unpackArchive(ctx, info, root, entry.Name, unpack)
	}
	return copyTree(ctx, info, root, entry.Name)
}

func copyTree(ctx context.Context, info storage.Info, root *os.Root, name string) error {
	source := info.Path
	switch info.Kind {
	case storage.Special:
		return fmt.Errorf("%s is a pipe, a device or a broken link", source)
	case storage.Regular:
		file, err := source.FS.Open(ctx, source.Name)
		if err != nil {
			return err
		}
		defer file.Close()
		return writeFile(ctx, root, name, file)
	case storage.Folder:
	}
	entries, err := source.FS.List(ctx, source.Name)
	if err == nil {
		err = root.Mkdir(name, mode)
	}
	for _, entry := range entries {
		// The folder may hold the temporary one.
		if err == nil && entry.Path.Base() != filepath.Base(root.Name()) {
			err = copyTree(ctx, entry, root, path.Join(name, entry.Path.Base()))
		}
	}
	return err
}

// copyStep is how much is copied between two looks at the context.
const copyStep = 16 << 20

func writeFile(ctx context.Context, root *os.Root, name string, content io.Reader) error {
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
	if err != nil {
		return err
	}
	for n := int64(copyStep); err == nil && n == copyStep; {
		if err = context.Cause(ctx); err == nil {
			n, err = io.Copy(file, io.LimitReader(content, copyStep))
		}
	}
	return errors.Join(err, file.Close())
}

// LinkWorkingDir gives dir a link to each entry of the working directory whose
// name is free there. A program that runs in dir then finds both, as it does under
// Hadoop's local runner. Where links cannot be made it finds only the side files,
// as on a cluster.
func LinkWorkingDir(dir string) {
	from, _ := os.Getwd()
	entries, _ := os.ReadDir(from)
	for _, entry := range entries {
		_ = os.Symlink(filepath.Join(from, entry.Name()), filepath.Join(dir, entry.Name()))
	}
}
