package seqtool

import (
	"bytes"
	"context"
	"fmt"
	"io"

	"github.com/gohadoop/gohadoop/internal/seqtext"
	"github.com/gohadoop/gohadoop/internal/storage"
	"github.com/gohadoop/gohadoop/seqfile"
	"github.com/gohadoop/gohadoop/writable"
)

// Get prints the value of a key. The location may match several MapFiles, such as the parts of a job's output.
func (t *Tool) Get(ctx context.Context, location, key string, layout Layout) error {
	matches, err := t.match(ctx, location)
	if err != nil {
		return err
	}
	for _, folder := range matches {
		if found, err := t.getFrom(ctx, folder, key, layout); found || err != nil {
			return err
		}
	}
	return fmt.Errorf("%s has no key %q", location, key)
}

func (t *Tool) getFrom(ctx context.Context, folder storage.Info, keyText string, layout Layout) (found bool, err error) {
	if folder.Kind != storage.Folder {
		return false, fmt.Errorf("%s is not a MapFile, which is a folder that holds the files data and index", nameOf(folder))
	}
	data, err := t.open(ctx, folder)
	if err != nil {
		return false, err
	}
	defer data.Close()
	header, err := seqfile.ReadHeader(data, t.readerOptions(data.name))
	if err != nil {
		return false, err
	}
	if _, err := data.Seek(0, io.SeekStart); err != nil {
		return false, err
	}
	layout = layout.of(header)
	key, err := layout.Keys.ParseText(nil, []byte(keyText))
	if err != nil {
		return false, fmt.Errorf("the keys of %s are %s: %w", folder.Path, header.KeyClass, err)
	}
	var value []byte
	if writable.ForClass(header.KeyClass).Comparable() {
		value, found, err = t.lookUp(ctx, data, folder.Path.Join(seqfile.MapIndexName), key)
	} else {
		value, found, err = t.scanFor(data, key)
	}
	if !found {
		return false, err
	}
	appendValue := layout.Values.AppendText
	if layout.JSON {
		appendValue = layout.Values.AppendJSON
	}
	text, err := appendValue(nil, value)
	if err != nil {
		return true, fmt.Errorf("%s: the value of %q: %w", data.name, keyText, err)
	}
	return true, t.print(seqtext.AsJavaPrints(append(text, '\n'), 0))
}

func (t *Tool) lookUp(ctx context.Context, data *input, indexPath storage.Path, key []byte) (value []byte, found bool, err error) {
	index, err := t.open(ctx, storage.Info{Path: indexPath})
	if err != nil {
		return nil, false, err
	}
	defer index.Close()
	options := t.readerOptions(data.name)
	options.Name = "" // Each file knows its own.
	m, err := seqfile.NewMapReader[seqfile.Raw, seqfile.Raw](data, index, options)
	if err != nil {
		return nil, false, err
	}
	return m.Get(key)
}

// scanFor finds a key of a class whose order is not known, so that the index is of no use.
func (t *Tool) scanFor(data *input, key []byte) (value []byte, found bool, err error) {
	r, err := seqfile.NewReader(data, t.readerOptions(data.name))
	if err != nil {
		return nil, false, err
	}
	for r.Next() {
		if bytes.Equal(r.Key(), key) {
			return r.Value(), true, nil
		}
	}
	return nil, false, r.Err()
}

func nameOf(info storage.Info) string {
	if info.Path.FS == nil {
		return "standard input"
	}
	return info.Path.String()
}
