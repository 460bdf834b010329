// Package seqtool does the work of the gohadoop seq commands.
package seqtool

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"

	"github.com/gohadoop/gohadoop/internal/codec"
	"github.com/gohadoop/gohadoop/internal/process"
	"github.com/gohadoop/gohadoop/internal/storage"
	"github.com/gohadoop/gohadoop/seqfile"
)

// A Tool holds what the commands share.
type Tool struct {
	Paths          *storage.Resolver
	Stdin          io.Reader
	Stdout, Stderr io.Writer

	Tuning  seqfile.WriterOptions // its levels, sizes and intervals
	MaxSize int                   // of a record or block
	Recover bool                  // skip damage, and report it on Stderr
	Force   bool                  // replace existing output
}

// standardInput is the location that stands for Stdin.
const standardInput = "-"

// match returns what a location names. A file of that very name comes before any pattern.
func (t *Tool) match(ctx context.Context, location string) ([]storage.Info, error) {
	if location == standardInput {
		return []storage.Info{{Kind: storage.Special}}, nil
	}
	path, err := t.Paths.Resolve(location)
	if err != nil {
		return nil, err
	}
	if info, err := path.FS.Stat(ctx, path.Name); !storage.IsMissing(err) {
		return []storage.Info{info}, err
	}
	matches, err := t.Paths.Glob(ctx, location)
	if err == nil && len(matches) == 0 {
		err = fmt.Errorf("%s: no such file or folder", location)
	}
	return matches, err
}

func (t *Tool) matchOne(ctx context.Context, location string) (storage.Info, error) {
	matches, err := t.match(ctx, location)
	if err != nil {
		return storage.Info{}, err
	}
	if len(matches) > 1 {
		return storage.Info{}, fmt.Errorf("%s matches %d paths, and this command takes one", location, len(matches))
	}
	return matches[0], nil
}

// An input is an open file whose reads end with the context.
type input struct {
	ctx  context.Context
	name string
	io.ReadCloser
}

func (in *input) Name() string { return in.name }

func (in *input) Read(p []byte) (int, error) {
	if err := in.ctx.Err(); err != nil {
		return 0, err
	}
	return in.ReadCloser.Read(p)
}

func (in *input) Seek(offset int64, whence int) (int64, error) {
	if file, ok := in.ReadCloser.(io.Seeker); ok {
		return file.Seek(offset, whence)
	}
	return 0, errors.New("it is not a regular file")
}

// open opens a file, or the data of a MapFile.
func (t *Tool) open(ctx context.Context, info storage.Info) (*input, error) {
	if info.Path.FS == nil {
		return &input{ctx, nameOf(info), process.Interruptible(ctx, io.NopCloser(t.Stdin))}, nil
	}
	path := info.Path
	if info.Kind == storage.Folder {
		path = path.Join(seqfile.MapDataName)
		if !isFile(ctx, path) {
			return nil, fmt.Errorf("%s is a folder, and not a MapFile; name its files, as in '%s'", info.Path, info.Path.Join("part-*"))
		}
	}
	file, err := path.FS.Open(ctx, path.Name)
	switch {
	case err != nil:
		return nil, err
	case info.Kind == storage.Special:
		return &input{ctx, path.String(), process.Interruptible(ctx, file)}, nil
	}
	return &input{ctx, path.String(), file}, nil
}

func (t *Tool) openOne(ctx context.Context, location string) (*input, error) {
	info, err := t.matchOne(ctx, location)
	if err != nil {
		return nil, err
	}
	return t.open(ctx, info)
}

// openRecords opens one SequenceFile. The caller closes the input.
func (t *Tool) openRecords(ctx context.Context, location string) (*seqfile.Reader, *input, error) {
	in, err := t.openOne(ctx, location)
	if err != nil {
		return nil, nil, err
	}
	r, err := seqfile.NewReader(in, t.readerOptions(in.name))
	if err != nil {
		return nil, nil, errors.Join(err, in.Close())
	}
	return r, in, nil
}

// eachInput visits the files that the locations match. Like Hadoop's shell, it goes on after one fails.
func (t *Tool) eachInput(ctx context.Context, locations []string, visit func(*input) error) error {
	var failures []error
	for _, location := range locations {
		matches, err := t.match(ctx, location)
		if err != nil {
			failures = append(failures, err)
			continue
		}
		for _, info := range matches {
			in, err := t.open(ctx, info)
			if err == nil {
				err = errors.Join(visit(in), in.Close())
			}
			if _, ok := errors.AsType[stdoutError](err); ok || ctx.Err() != nil {
				return errors.Join(err, ctx.Err())
			}
			failures = append(failures, err)
		}
	}
	return errors.Join(failures...)
}

func (t *Tool) readerOptions(name string) seqfile.ReaderOptions {
	options := seqfile.ReaderOptions{Name: name, MaxSize: t.MaxSize, Borrow: true}
	if t.Recover {
		options.Recover = func(s seqfile.Skip) {
			fmt.Fprintf(t.Stderr, "%s: skipped %d bytes, from offset %d to %d: %v\n", name, s.End-s.Start, s.Start, s.End, s.Cause)
		}
	}
	return options
}

// sniff tells a SequenceFile from text, and decompresses text. Like Hadoop, it
// trusts the first bytes for gzip and SequenceFiles, and otherwise the suffix.
func sniff(in *input) (content io.ReadCloser, isSequenceFile bool, err error) {
	buffered := bufio.NewReader(in)
	start, err := buffered.Peek(4)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, false, err
	}
	c, err := codec.BySuffix(in.name)
	switch {
	case len(start) == 4 && string(start[:3]) == "SEQ" && start[3] < '\t', string(start) == "RCF\x01":
		return io.NopCloser(buffered), true, nil
	case string(start) == "Obj\x01":
		return nil, false, fmt.Errorf("%s: it is an Avro file, which is not supported", in.name)
	case bytes.HasPrefix(start, []byte{0x1f, 0x8b}):
		c = codec.Gzip
	case err != nil:
		return nil, false, fmt.Errorf("%s: %w", in.name, err)
	case c == nil:
		return io.NopCloser(buffered), false, nil
	}
	return c.NewReader(buffered, min(runtime.GOMAXPROCS(0), 8)), false, nil
}
