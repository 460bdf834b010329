package seqtool

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/gohadoop/gohadoop/internal/storage"
	"github.com/gohadoop/gohadoop/seqfile"
)

// temporaryIn returns a fresh name in a folder. Hadoop's jobs ignore it, for its dot.
func temporaryIn(folder storage.Path) storage.Path {
	return folder.Join(".gohadoop-" + rand.Text()[:12] + ".tmp")
}

func discard(ctx context.Context, path storage.Path) error {
	return path.FS.RemoveAll(context.WithoutCancel(ctx), path.Name)
}

func isFile(ctx context.Context, path storage.Path) bool {
	info, err := path.FS.Stat(ctx, path.Name)
	return err == nil && info.Kind == storage.Regular
}

func existsError(path storage.Path) error {
	return fmt.Errorf("%s already exists; use --force to replace it", path)
}

// checkTarget reports whether output of the given kind would replace something, or why it may not.
func (t *Tool) checkTarget(ctx context.Context, target storage.Path, kind storage.Kind) (exists bool, err error) {
	info, err := target.FS.Stat(ctx, target.Name)
	switch {
	case storage.IsMissing(err):
		if parent, err := target.FS.Stat(ctx, target.Parent().Name); err != nil || parent.Kind != storage.Folder {
			return false, fmt.Errorf("cannot write %s: there is no folder %s", target, target.Parent())
		}
		return false, nil
	case err != nil:
		return false, err
	case info.Kind != kind && kind == storage.Regular:
		return true, fmt.Errorf("%s exists and is not a regular file", target)
	case target.Base() == seqfile.MapDataName && isFile(ctx, target.Parent().Join(seqfile.MapIndexName)):
		return true, fmt.Errorf("%s belongs to a MapFile, whose index would no longer fit it; use --map and --force to replace %s", target, target.Parent())
	case !t.Force:
		return true, existsError(target)
	case info.Kind != storage.Folder:
		return true, nil
	}
	entries, err := target.FS.List(ctx, target.Name)
	for _, entry := range entries {
		switch entry.Path.Base() {
		case seqfile.MapDataName, seqfile.MapIndexName, ".data.crc", ".index.crc":
			if entry.Kind == storage.Regular {
				continue
			}
		}
		return true, fmt.Errorf("%s is not a MapFile, so --force does not replace it: it holds %s", target, entry.Path.Base())
	}
	return true, err
}

// produce has build make a file or folder under a temporary name, and gives it its real one only if all goes well.
func (t *Tool) produce(ctx context.Context, location string, kind storage.Kind, build func(temporary storage.Path) error) error {
	if location == standardInput {
		return errors.New("the output must be a path, not -")
	}
	target, err := t.Paths.Resolve(location)
	if err != nil {
		return err
	}
	exists, err := t.checkTarget(ctx, target, kind)
	if err != nil {
		return err
	}
	temporary := temporaryIn(target.Parent())
	if err = build(temporary); err == nil {
		err = ctx.Err()
	}
	if err == nil {
		err = move{from: temporary, to: target, replace: exists}.do(context.WithoutCancel(ctx))
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok && strings.Contains(failure.Path, temporary.Base()) {
		err = fmt.Errorf("cannot write %s: %w", target, failure.Err) // The temporary name would mean nothing to the user.
	}
	if err != nil {
		return errors.Join(err, discard(ctx, temporary))
	}
	return nil
}

// writeFile creates a file, has write fill it, and closes it.
func writeFile(ctx context.Context, path storage.Path, write func(io.Writer) error) error {
	file, err := path.FS.Create(ctx, path.Name)
	if err != nil {
		return err
	}
	return cmp.Or(write(file), file.Close())
}

// An appendFunc adds a serialized record to a file.
type appendFunc func(key, value []byte) error

// produceRecords makes a MapFile or a SequenceFile of the records that fill appends.
func (t *Tool) produceRecords(ctx context.Context, location string, e Encoding, input seqfile.Header, fill func(appendFunc) error) error {
	if e.MapFile {
		return t.produceMapFile(ctx, location, t.writerOptions(e, input), fill)
	}
	return t.produceSequenceFile(ctx, location, t.writerOptions(e, input), fill)
}

func (t *Tool) produceSequenceFile(ctx context.Context, location string, options seqfile.WriterOptions, fill func(appendFunc) error) error {
	return t.produce(ctx, location, storage.Regular, func(temporary storage.Path) error {
		return writeFile(ctx, temporary, func(file io.Writer) error {
			w, err := seqfile.NewWriter(file, options)
			if err != nil {
				return err
			}
			return cmp.Or(fill(w.AppendRaw), w.Close())
		})
	})
}

func (t *Tool) produceMapFile(ctx context.Context, location string, options seqfile.WriterOptions, fill func(appendFunc) error) error {
	return t.produce(ctx, location, storage.Folder, func(temporary storage.Path) error {
		if err := temporary.FS.MkdirAll(ctx, temporary.Name); err != nil {
			return err
		}
		return writeFile(ctx, temporary.Join(seqfile.MapDataName), func(data io.Writer) error {
			return writeFile(ctx, temporary.Join(seqfile.MapIndexName), func(index io.Writer) error {
				w, err := seqfile.NewMapWriter[seqfile.Raw, seqfile.Raw](data, index, options)
				if err != nil {
					return err
				}
				return cmp.Or(fill(func(key, value []byte) error { return w.Append(key, value) }), w.Close())
			})
		})
	})
}
