package jobs

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/gohadoop/gohadoop/interop/programs"
	"github.com/gohadoop/gohadoop/seqfile"
)

// buildPrograms returns a folder with the programs that the cases run.
func buildPrograms(t *testing.T) string {
	t.Helper()
	bin := t.TempDir()
	if err := programs.Build(t.Context(), bin, "examples/wordcount", "examples/sort", "cmd/gohadoop", "bench/jobs/wordpipe"); err != nil {
		t.Fatal(err)
	}
	return bin
}

// readPart returns a part's records, without what differs from run to run or from
// one compressor to another.
func readPart(t *testing.T, name string) []byte {
	t.Helper()
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		name = filepath.Join(name, seqfile.MapDataName)
	}
	content := readFile(t, name)
	var text bytes.Buffer
	switch {
	case filepath.Ext(name) == ".gz":
		reader, err := gzip.NewReader(bytes.NewReader(content))
		if err == nil {
			_, err = io.Copy(&text, reader)
		}
		if err != nil {
			t.Fatal(err)
		}
	case bytes.HasPrefix(content, []byte("SEQ\x06")):
		reader, err := seqfile.NewReader(bytes.NewReader(content), seqfile.ReaderOptions{})
		if err != nil {
			t.Fatal(err)
		}
		header := reader.Header()
		fmt.Fprintln(&text, header.KeyClass, header.ValueClass, header.Compression, header.Codec)
		for reader.Next() {
			fmt.Fprintf(&text, "%q %q\n", reader.Key(), reader.Value())
		}
		if reader.Err() != nil {
			t.Fatal(reader.Err())
		}
	default:
		return content
	}
	return text.Bytes()
}
