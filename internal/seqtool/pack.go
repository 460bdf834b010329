package seqtool

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gohadoop/gohadoop/internal/storage"
	"github.com/gohadoop/gohadoop/seqfile"
	"github.com/gohadoop/gohadoop/writable"
)

// A packedFile is a file under the folder being packed.
type packedFile struct {
	key string
	storage.Info
}

// Pack stores the files under a folder as records of a Text path and BytesWritable content, by path.
func (t *Tool) Pack(ctx context.Context, from, to string, encoding Encoding) error {
	folder, err := t.matchOne(ctx, from)
	if err != nil {
		return err
	}
	if folder.Kind != storage.Folder {
		return fmt.Errorf("%s is not a folder", from)
	}
	target, err := t.Paths.Resolve(to)
	if err != nil {
		return err
	}
	files, err := t.listFiles(ctx, folder.Path, "", target.URI())
	if err != nil {
		return err
	}
	slices.SortFunc(files, func(a, b packedFile) int { return strings.Compare(a.key, b.key) })
	return t.produceRecords(ctx, to, encoding, seqfile.Header{KeyClass: textClass, ValueClass: bytesClass}, func(add appendFunc) error {
		var value bytes.Buffer
		for _, file := range files {
			if err := t.readAsBytesWritable(ctx, file, &value); err != nil {
				return err
			}
			if err := add(writable.AppendText(nil, file.key), value.Bytes()); err != nil {
				return err
			}
		}
		return nil
	})
}

// listFiles returns the files under a folder, apart from the one at skipURI.
func (t *Tool) listFiles(ctx context.Context, folder storage.Path, prefix, skipURI string) (files []packedFile, err error) {
	entries, err := folder.FS.List(ctx, folder.Name)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	for _, entry := range entries {
		file := packedFile{prefix + entry.Path.Base(), entry}
		switch {
		case entry.Path.URI() == skipURI:
		case entry.Kind == storage.Folder:
			below, err := t.listFiles(ctx, entry.Path, file.key+"/", skipURI)
			if err != nil {
				return nil, err
			}
			files = append(files, below...)
		case entry.Kind == storage.Special:
			return nil, fmt.Errorf("cannot pack %s: it is a pipe, a device, a broken link or a loop of links", entry.Path)
		default:
			if err := t.checkPackedSize(file, file.Size); err != nil {
				return nil, err
			}
			files = append(files, file)
		}
	}
	return files, nil
}

func (t *Tool) checkPackedSize(file packedFile, size int64) error {
	if err := t.checkSize(int64(len(writable.AppendText(nil, file.key))) + 4 + size); err != nil {
		return fmt.Errorf("cannot pack %s: %w", file.Path, err)
	}
	return nil
}

// readAsBytesWritable reads to the file's end, which may have moved since it was listed.
func (t *Tool) readAsBytesWritable(ctx context.Context, file packedFile, value *bytes.Buffer) error {
	in, err := t.open(ctx, file.Info)
	if err != nil {
		return err
	}
	defer in.Close()
	value.Reset()
	value.Grow(4 + int(file.Size) + bytes.MinRead)
	value.WriteString("size")
	size, err := value.ReadFrom(io.LimitReader(in, int64(t.MaxSize)))
	binary.BigEndian.PutUint32(value.Bytes(), uint32(size))
	return cmp.Or(err, t.checkPackedSize(file, size))
}
