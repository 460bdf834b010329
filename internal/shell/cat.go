package shell

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"io"

	"github.com/gohadoop/gohadoop/hdfsfs"
	"github.com/gohadoop/gohadoop/internal/options"
	"github.com/gohadoop/gohadoop/internal/seqtool"
	"github.com/gohadoop/gohadoop/internal/shell/volume"
)

var ignoreCRCFlag = options.Option{Name: "ignoreCrc", Help: "do not verify checksums, to rescue a damaged file"}

var catVerb = &verb{
	name: "cat", usage: "[-ignoreCrc] <src> ...", min: 1, flags: options.Table{ignoreCRCFlag}, help: "Print files.",
	run: func(r *run, args []string) error {
		items := r.find(args, r.glob)
		r.queue.resize(defaultWorkers, readAheadFiles)
		r.each(items, func(it *item) error {
			r.startReading(it, func(pour func(io.Writer) (int64, error)) error {
				_, err := pour(r.stdout())
				return err
			})
			return nil
		})
		return nil
	},
}

// Up to readAheadFiles files of at most smallFile bytes are read into memory before their turn.
const (
	readAheadFiles = 64
	smallFile      = 256 << 10
)

// startReading calls use in the file's turn, with a function that writes the file out.
func (r *run) startReading(it *item, use func(pour func(io.Writer) (int64, error)) error) {
	if it.Kind != volume.File || it.Size > smallFile {
		r.then(func() error { return use(func(w io.Writer) (int64, error) { return r.pourFile(w, it) }) })
		return
	}
	r.start(1, func() func() error {
		start := bytes.NewBuffer(make([]byte, 0, it.Size+bytes.MinRead))
		content, err := r.open(it)
		if err == nil {
			// A file that is being written may be far longer than the NameNode knows.
			if _, err = io.CopyN(start, content, smallFile+1); err != nil {
				content.Close()
			}
		}
		return func() error {
			if err == nil {
				defer content.Close()
			}
			return use(func(w io.Writer) (int64, error) {
				var rest int64
				n, writeErr := start.WriteTo(watchedWriter{r, w})
				if writeErr != nil || err == io.EOF { //nolint:errorlint // Only a bare io.EOF is a clean end.
					return n, writeErr
				} else if err != nil {
					return n, err
				}
				rest, writeErr = r.pour(w, content)
				return n + rest, writeErr
			})
		}
	})
}

func (r *run) pourFile(w io.Writer, it *item) (int64, error) {
	content, err := r.open(it)
	if err != nil {
		return 0, err
	}
	defer content.Close()
	return r.pour(w, content)
}

var textVerb = &verb{
	name: "text", usage: "[-ignoreCrc] <src> ...", min: 1, flags: options.Table{ignoreCRCFlag},
	help: "Print files as text: decompressed, or for a SequenceFile as key, tab and value.",
	run: func(r *run, args []string) error {
		printer := seqtool.Tool{Stdout: r.stdout()}
		return r.eachMatch(args, func(it *item) error {
			content, err := r.open(it)
			if err != nil {
				return err
			}
			defer content.Close()
			return printer.CatFile(r.ctx, it.shown, content)
		})
	},
}

var checksumVerb = &verb{
	name: "checksum", usage: "[-v] <src> ...", min: 1,
	help:  "Print the checksum that the DataNodes give for each file. It depends on the block size,\nunless dfs.checksum.combine.mode is COMPOSITE_CRC.",
	flags: options.Table{{Name: "v", Help: "add the block size"}},
	run: func(r *run, args []string) error {
		return r.eachMatch(args, func(it *item) error {
			if it.isFolder() {
				return it.failure(isDirectory)
			}
			r.startLine(func() (line string, err error) {
				line = it.shown + "\tNONE"
				if hdfs, ok := it.vol.(*volume.HDFS); ok {
					var sum hdfsfs.FileChecksum
					if sum, err = hdfs.Client.Checksum(r.ctx, it.name); sum.Algorithm != "" {
						line = it.shown + "\t" + sum.Algorithm + "\t" + hex.EncodeToString(sum.Bytes)
					}
				}
				if r.has("v") {
					line += fmt.Sprintf("\tBlockSize=%d", it.BlockSize)
				}
				return line + "\n", err
			})
			return nil
		})
	},
}
