// Package seqtest checks files that Hadoop wrote, whether they are golden or freshly made.
package seqtest

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/seqtool"
	"github.com/gohadoop/gohadoop/internal/storage"
	"github.com/gohadoop/gohadoop/seqfile"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// ReadFile returns a file's bytes.
func ReadFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return data
}

// NewTool returns a tool for local files that prints to stdout.
func NewTool(t *testing.T, stdout io.Writer) *seqtool.Tool {
	t.Helper()
	paths, err := storage.NewResolver(conf.New())
	check(t, err)
	return &seqtool.Tool{Paths: paths, Stdout: stdout, Stderr: t.Output(), MaxSize: seqfile.DefaultMaxSize}
}

// Cat returns what gohadoop seq cat prints.
func Cat(t *testing.T, path string, layout seqtool.Layout) ([]byte, error) {
	t.Helper()
	var out bytes.Buffer
	err := NewTool(t, &out).Cat(t.Context(), []string{path}, layout)
	return out.Bytes(), err
}

// CheckSplits checks the number of records in each split against Hadoop's list.
func CheckSplits(t *testing.T, path string, size int64, want string) {
	t.Helper()
	data := ReadFile(t, path)
	r, err := seqfile.NewReader(bytes.NewReader(data), seqfile.ReaderOptions{Name: path})
	check(t, err)
	var got []byte
	for start := int64(0); start < int64(len(data)); start += size {
		check(t, r.Split(start, start+size))
		count := 0
		for r.Next() {
			count++
		}
		check(t, r.Err())
		got = fmt.Appendf(got, " %d", count)
	}
	if strings.TrimSpace(string(got)) != strings.TrimSpace(want) {
		t.Errorf("%s in splits of %d bytes:\ngot    %.500s\nHadoop %.500s", path, size, got, want)
	}
}

// CheckJavaFiles checks the folder that WriteFiles.java, in interop/seqfile, makes for the codecs.
func CheckJavaFiles(t *testing.T, dir string, codecs []string) {
	t.Helper()
	texts := map[string]string{"none.seq": "records.txt", "malformed.seq": "malformed.txt"}
	for _, codec := range codecs {
		texts["record-"+codec+".seq"], texts["block-"+codec+".seq"] = "records.txt", "records.txt"
	}
	for name, text := range texts {
		CheckText(t, filepath.Join(dir, name), filepath.Join(dir, text))
	}
	for line := range strings.Lines(string(ReadFile(t, filepath.Join(dir, "splits.txt")))) {
		fields := strings.SplitN(line, " ", 3)
		size, err := strconv.ParseInt(fields[1], 10, 64)
		check(t, err)
		CheckSplits(t, filepath.Join(dir, fields[0]), size, fields[2])
	}
	for _, name := range []string{"map-none", "map-record", "map-block"} {
		checkMapFile(t, filepath.Join(dir, name), string(ReadFile(t, filepath.Join(dir, "records.txt"))))
	}
}

// CheckText checks what cat prints for a file against the text that Hadoop printed.
func CheckText(t *testing.T, path, textPath string) {
	t.Helper()
	got, err := Cat(t, path, seqtool.Layout{})
	check(t, err)
	gotLines, wantLines := bytes.SplitAfter(got, []byte("\n")), bytes.SplitAfter(ReadFile(t, textPath), []byte("\n"))
	for i := range min(len(gotLines), len(wantLines)) {
		if !bytes.Equal(gotLines[i], wantLines[i]) {
			t.Errorf("%s: line %d:\ngot    %+.300q\nHadoop %+.300q", path, i+1, gotLines[i], wantLines[i])
			return
		}
	}
}

func checkMapFile(t *testing.T, dir, records string) {
	t.Helper()
	data, index := ReadFile(t, filepath.Join(dir, seqfile.MapDataName)), ReadFile(t, filepath.Join(dir, seqfile.MapIndexName))
	m, err := seqfile.NewMapReader[string, string](bytes.NewReader(data), bytes.NewReader(index), seqfile.ReaderOptions{Name: dir})
	check(t, err)
	for line := range strings.Lines(records) {
		key, want, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		if got, found, err := m.Get(key); !found || got != want {
			t.Errorf("%s: Get(%q) = %.50q, %v, %v", dir, key, got, found, err)
		}
		if _, found, err := m.Get(key + "x"); found || err != nil {
			t.Errorf("%s: Get(%q) = %v, %v", dir, key+"x", found, err)
		}
	}
}
