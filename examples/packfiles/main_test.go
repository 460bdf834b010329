package main

import (
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gohadoop/gohadoop/examples/internal/exampletest"
	"github.com/gohadoop/gohadoop/seqfile"
)

func TestEveryByteIsKept(t *testing.T) {
	files := exampletest.Sample(t)
	maps.Copy(files, exampletest.Files{"empty": "", "windows.txt": "\ufeffa \r\n\r\nb", "北京.gz": "\xb1\xb1\x00\xff"})
	for _, reducers := range []string{"1", "3"} {
		result, err := exampletest.Example{Job: job}.Try(t, files, "mapreduce.job.reduces", reducers)
		if err != nil {
			t.Fatal(err)
		}
		var paths []string
		got := exampletest.Files{}
		for _, part := range slices.Sorted(maps.Keys(result.Files)) {
			reader, err := seqfile.NewReader(strings.NewReader(result.Files[part]), seqfile.ReaderOptions{Name: part})
			if err != nil {
				t.Fatal(err)
			}
			for name, content := range seqfile.Records[string, []byte](reader) {
				paths, got[path.Base(name)] = append(paths, name), string(content)
			}
			if err := reader.Err(); err != nil {
				t.Fatal(err)
			}
		}
		if diff := cmp.Diff(files, got); diff != "" || len(paths) != len(files) || !slices.IsSorted(paths) {
			t.Errorf("%s reducers: got the paths %q, and files (-want +got):\n%s", reducers, paths, diff)
		}
	}
}
