package seqtool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gohadoop/gohadoop/internal/storage"
	"github.com/gohadoop/gohadoop/seqfile"
)

// Unpack writes each record's value to the file that its key names under a
// folder. The files appear only once all of them have been written.
func (t *Tool) Unpack(ctx context.Context, from, to string) error {
	r, in, err := t.openRecords(ctx, from)
	if err != nil {
		return err
	}
	defer in.Close()
	if h := r.Header(); h.KeyClass != textClass || h.ValueClass != bytesClass && h.ValueClass != textClass {
		return fmt.Errorf("%s holds %s and %s, but unpack needs Text paths, and BytesWritable or Text contents", in.name, h.KeyClass, h.ValueClass)
	}
	target, err := t.Paths.Resolve(to)
	if err != nil {
		return err
	}
	info, err := target.FS.Stat(ctx, target.Name)
	switch {
	case storage.IsMissing(err):
		return t.produce(ctx, to, storage.Folder, func(staging storage.Path) error { return extract(ctx, r, in.name, staging) })
	case err != nil:
		return err
	case info.Kind != storage.Folder:
		return fmt.Errorf("%s exists and is not a folder", target)
	}
	staging := temporaryIn(target)
	if err = extract(ctx, r, in.name, staging); err == nil {
		err = t.merge(ctx, staging, target)
	}
	return errors.Join(err, discard(ctx, staging))
}

// extract writes into a new folder, where no link can lead outside.
func extract(ctx context.Context, r *seqfile.Reader, name string, staging storage.Path) error {
	if err := staging.FS.MkdirAll(ctx, staging.Name); err != nil {
		return err
	}
	lastFolder := staging.Name
	for key, content := range contents(r) {
		relative, err := relativePath(key)
		file := staging.Join(relative)
		if folder := file.Parent().Name; err == nil && folder != lastFolder {
			lastFolder, err = folder, staging.FS.MkdirAll(ctx, folder)
		}
		if err == nil {
			err = writeFile(ctx, file, func(w io.Writer) error { _, err := w.Write(content); return err })
		}
		if errors.Is(err, fs.ErrExist) || storage.IsMissing(err) {
			err = errors.New("an earlier record has taken that path")
		} else if failure, ok := errors.AsType[*fs.PathError](err); ok {
			err = failure.Err // The key says more than the temporary name.
		}
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return fmt.Errorf("%s: at offset %d: cannot unpack %.300q: %w", name, r.Offset(), key, err)
		}
	}
	return r.Err()
}

func contents(r *seqfile.Reader) iter.Seq2[string, []byte] {
	if r.Header().ValueClass == textClass {
		return func(yield func(string, []byte) bool) {
			seqfile.Records[string, string](r)(func(key, text string) bool { return yield(key, []byte(text)) })
		}
	}
	return seqfile.Records[string, []byte](r)
}

// uriStart matches the scheme and host with which Hadoop prints a path.
var uriStart = regexp.MustCompile(`^(file:(//)?|[a-z][a-z0-9]+://[^/]*)/`)

// relativePath returns where a key goes. As in tar, an absolute path counts from the folder.
func relativePath(key string) (string, error) {
	name := strings.TrimLeft(uriStart.ReplaceAllString(key, ""), "/")
	switch {
	case slices.Contains(strings.Split(filepath.ToSlash(name), "/"), ".."):
		return "", errors.New("a path with .. could lead outside the folder")
	case !filepath.IsLocal(name) || path.Clean(name) == "." || strings.HasSuffix(name, "/") || strings.Contains(name, "\x00"):
		return "", errors.New("it is not the name of a file")
	}
	return name, nil
}

// merge moves what staging holds into an existing folder, once it is sure that everything may go there.
func (t *Tool) merge(ctx context.Context, staging, target storage.Path) error {
	moves, err := t.planMoves(ctx, staging, target)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	for _, m := range moves {
		if err := m.do(context.WithoutCancel(ctx)); err != nil {
			return err
		}
	}
	return nil
}

func (t *Tool) planMoves(ctx context.Context, staging, target storage.Path) (moves []move, err error) {
	entries, err := staging.FS.List(ctx, staging.Name)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		to := target.Join(entry.Path.Base())
		existing, err := to.FS.Stat(ctx, to.Name)
		switch isFolder := entry.Kind == storage.Folder; {
		case storage.IsMissing(err):
			moves = append(moves, move{from: entry.Path, to: to})
		case err != nil:
			return nil, err
		case isFolder && storage.IsLink(to):
			return nil, fmt.Errorf("%s is a link, which could lead outside the folder", to)
		case isFolder != (existing.Kind == storage.Folder):
			return nil, fmt.Errorf("%s is in the way: a file and a folder cannot replace each other", to)
		case isFolder:
			below, err := t.planMoves(ctx, entry.Path, to)
			if err != nil {
				return nil, err
			}
			moves = append(moves, below...)
		case !t.Force:
			return nil, existsError(to)
		default:
			moves = append(moves, move{from: entry.Path, to: to, replace: true, hasChecksums: isFile(ctx, checksumsOf(entry.Path))})
		}
	}
	return moves, nil
}
