package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/storage"
	"github.com/gohadoop/gohadoop/internal/streamio"
)

// runTypedBytesTool runs the command line NAME [generic options] PATH.
func runTypedBytesTool(ctx context.Context, args []string, tool func(context.Context, *storage.Resolver, string) error) error {
	settings, err := conf.FromEnvironment()
	if err != nil {
		return err
	}
	rest, err := settings.ParseGenericOptions(args[1:])
	if err != nil {
		return err
	}
	if len(rest) != 1 || strings.HasPrefix(rest[0], "-") {
		return fmt.Errorf("one path is needed\nUsage: gohadoop streaming %s PATH", args[0])
	}
	paths, err := storage.NewResolver(settings)
	if err != nil {
		return err
	}
	return tool(ctx, paths, rest[0])
}

// dumpTypedBytes prints the files that a pattern matches, and those in the folders that it does.
func dumpTypedBytes(ctx context.Context, paths *storage.Resolver, pattern string) error {
	matches, err := paths.Glob(ctx, pattern)
	if err == nil && len(matches) == 0 {
		err = fmt.Errorf("%s: %w", pattern, fs.ErrNotExist)
	}
	if err != nil {
		return err
	}
	for _, match := range matches {
		files := []storage.Info{match}
		if match.Kind == storage.Folder {
			if files, err = match.Path.FS.List(ctx, match.Path.Name); err != nil {
				return err
			}
		}
		for _, file := range files {
			if match.Kind == storage.Folder && strings.ContainsAny(file.Path.Base()[:1], "._") {
				continue
			}
			if err := dumpFile(ctx, file.Path); err != nil {
				return fmt.Errorf("%s: %w", file.Path, err)
			}
		}
	}
	return nil
}

func dumpFile(ctx context.Context, path storage.Path) error {
	file, err := path.FS.Open(ctx, path.Name)
	if err != nil {
		return err
	}
	defer file.Close()
	defer context.AfterFunc(ctx, func() { _ = file.Close() })()
	return streamio.Dump(os.Stdout, file, path.Name)
}

// loadTypedBytes stores stdin in a new SequenceFile, or leaves none.
func loadTypedBytes(ctx context.Context, paths *storage.Resolver, location string) error {
	path, err := paths.Resolve(location)
	if err == nil {
		err = path.FS.MkdirAll(ctx, path.Parent().Name)
	}
	if err != nil {
		return err
	}
	file, err := path.FS.Create(ctx, path.Name)
	if err != nil {
		return err
	}
	loaded := make(chan error, 1)
	go func() { loaded <- streamio.Load(file, os.Stdin) }()
	select {
	case err = <-loaded:
	case <-ctx.Done(): // A read of stdin cannot be interrupted.
		err = ctx.Err()
	}
	if err = errors.Join(err, file.Close()); err != nil {
		_ = path.FS.Remove(context.WithoutCancel(ctx), path.Name)
	}
	return err
}
