package shell

import (
	"io"
	"time"

	"github.com/gohadoop/gohadoop/internal/options"
)

// excerptSize is how much head and tail print.
const excerptSize = 1024

var headVerb = &verb{
	name: "head", usage: "<file>", min: 1, max: 1, help: "Print the first 1024 bytes of a file.",
	run: func(r *run, args []string) error {
		r.each(r.find(args, r.literal), func(it *item) error {
			content, err := r.open(it)
			if err != nil {
				return err
			}
			defer content.Close()
			_, err = io.Copy(r.stdout(), io.LimitReader(content, excerptSize))
			return err
		})
		return nil
	},
}

var tailVerb = &verb{
	name: "tail", usage: "[-f] [-s <sleep interval>] <file>", min: 1, max: 1, help: "Print the last 1024 bytes of a file.",
	flags: options.Table{
		{Name: "f", Help: "go on to print what is added"},
		{Name: "s", Arg: "MILLISECONDS", Help: "how often -f looks (default 1000)"},
	},
	run: tail,
}

func tail(r *run, args []string) error {
	pause := time.Second
	if r.has("f") && r.flags["s"] != "" {
		milliseconds, err := r.number("s")
		if err != nil {
			return err
		} else if milliseconds > 0 {
			pause = time.Duration(milliseconds) * time.Millisecond
		}
	}
	r.each(r.find(args, r.literal), func(it *item) error {
		if it.isFolder() {
			return it.failure(isDirectory)
		}
		offset, err := r.printFrom(it, -excerptSize)
		for err == nil && r.has("f") {
			if err = r.out.Flush(); err != nil {
				return outputError{err}
			}
			if err = r.sleep(pause); err != nil {
				return err
			}
			if it.Status, err = it.vol.Stat(r.ctx, it.name); err == nil {
				offset, err = r.printFrom(it, offset)
			}
		}
		return err
	})
	return nil
}

// printFrom prints a file from an offset, which if negative counts from its end, and returns the
// offset of the end. The end is the open file's, which includes what a writer has only flushed.
func (r *run) printFrom(it *item, offset int64) (int64, error) {
	file, err := it.vol.Open(r.ctx, it.Status, true)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil || offset >= size {
		return size, err
	}
	if offset < 0 {
		offset = max(size+offset, 0)
	}
	if _, err := file.Seek(offset, io.SeekStart); err != nil {
		return 0, err
	}
	n, err := r.pour(r.stdout(), file)
	return offset + n, err
}
