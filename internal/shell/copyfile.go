package shell

import (
	"cmp"
	"io"
	"strings"

	"github.com/gohadoop/gohadoop/hdfsfs"
	"github.com/gohadoop/gohadoop/internal/process"
	"github.com/gohadoop/gohadoop/internal/shell/volume"
)

func (c *copier) copyFile(source, target *item, remove bool) error {
	if err := c.checkTarget(target); err != nil {
		return err
	}
	if remove && source.isSameFile(target) {
		return failuref("`%s' to `%s': are identical", source.shown, target.uri())
	}
	if strings.HasPrefix(source.name, "/.reserved/raw/") || strings.HasPrefix(target.name, "/.reserved/raw/") {
		return source.failure("/.reserved/raw is not supported, and a copy without its keys could never be read")
	}
	content, err := c.open(source)
	if err != nil {
		return err
	}
	defer content.Close()
	var copied int64
	var sums localChecksums
	err = c.writeFile(target, c.writeOptions(c.initialPerm(source, 0o666)), func(w io.Writer) (err error) {
		if c.has("crc") {
			w = io.MultiWriter(w, &sums)
		}
		copied, err = c.pour(w, content)
		return err
	})
	if err == nil && c.has("crc") {
		err = c.writeChecksums(target, &sums)
	}
	if err == nil {
		err = c.copyAttributes(source, target)
	}
	if err != nil || !remove {
		return err
	}
	return c.removeCopied(source, copied)
}

// removeCopied keeps a source that has, or may yet get, bytes that its copy lacks.
func (c *copier) removeCopied(source *item, copied int64) error {
	if hdfs, ok := source.vol.(*volume.HDFS); ok {
		if closed, err := hdfs.Client.IsClosed(c.ctx, source.name); err != nil || !closed {
			return cmp.Or(err, source.failure("is being written, and so is kept"))
		}
	}
	now, err := source.vol.Stat(c.ctx, source.name)
	if err != nil {
		return err
	}
	if source.Kind == volume.File && (now.Size != copied || !now.Modified.Equal(source.Modified)) {
		return source.failure("changed while it was being copied, and so is kept")
	}
	return source.vol.Remove(c.ctx, source.name, false)
}

func (c *copier) copyStdin(destination *item) error {
	target := destination
	switch {
	case destination.isFolder():
		target = destination.child("-")
		if err := c.refresh(target); err != nil {
			return err
		}
	case destination.looksLikeFolder() && destination.exists():
		return destination.failure(notDirectory)
	case destination.looksLikeFolder():
		return destination.failure(noSuchFile)
	}
	if err := c.checkTarget(target); err != nil {
		return err
	}
	return c.writeFile(target, c.writeOptions(0o666), func(w io.Writer) error {
		_, err := c.pour(w, c.stdin())
		return err
	})
}

func (c *copier) checkTarget(target *item) error {
	if target.isFolder() || target.exists() && !c.has("f") {
		return target.failure(fileExists)
	}
	return nil
}

func (c *copier) writeOptions(perm volume.Perm) writeOptions {
	return writeOptions{
		CreateOptions: volume.CreateOptions{Perm: perm, LazyPersist: c.has("l"), Overwrite: c.has("f"), Durable: c.move},
		direct:        c.has("d"),
		keepLeftover:  c.keepLeftovers,
	}
}

// open opens a file. An interrupt ends even a read that waits on a pipe.
func (r *run) open(it *item) (io.ReadCloser, error) {
	if it.isFolder() {
		return nil, it.failure(isDirectory)
	}
	file, err := it.vol.Open(r.ctx, it.Status, !r.has("ignoreCrc"))
	if err != nil || it.Kind != volume.Special {
		return file, err
	}
	return process.Interruptible(r.ctx, file), nil
}

func (r *run) stdin() io.Reader { return process.Interruptible(r.ctx, io.NopCloser(r.Stdin)) }

// pour copies src to dst. It watches from the side that is not HDFS, so that HDFS's side can move
// whole packets without a buffer between.
func (r *run) pour(dst io.Writer, src io.Reader) (int64, error) {
	if remote, ok := src.(*hdfsfs.File); ok {
		return remote.WriteTo(watchedWriter{r, dst})
	}
	return io.Copy(dst, watchedReader{r, src})
}

type watchedReader struct {
	r   *run
	src io.Reader
}

func (w watchedReader) Read(p []byte) (int, error) {
	n, err := w.src.Read(p)
	w.r.progress.advance(n)
	return n, cmp.Or(w.r.ctx.Err(), err)
}

type watchedWriter struct {
	r   *run
	dst io.Writer
}

func (w watchedWriter) Write(p []byte) (int, error) {
	n, err := w.dst.Write(p)
	w.r.progress.advance(n)
	return n, err
}
