package jobs

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing/fstest"

	"github.com/gohadoop/gohadoop/seqfile"
)

func must(errs ...error) {
	for _, err := range errs {
		if err != nil {
			panic(err)
		}
	}
}

func gzipped(text string) string {
	var file strings.Builder
	w := gzip.NewWriter(&file)
	_, err := io.WriteString(w, text)
	must(err, w.Close())
	return file.String()
}

func oneFile(name, content string) fstest.MapFS {
	return fstest.MapFS{name: {Data: []byte(content), Mode: 0o644}}
}

func zipped(name, content string) string {
	var file strings.Builder
	w := zip.NewWriter(&file)
	must(w.AddFS(oneFile(name, content)), w.Close())
	return file.String()
}

func tarred(name, content string) string {
	var file strings.Builder
	w := tar.NewWriter(&file)
	must(w.AddFS(oneFile(name, content)), w.Close())
	return file.String()
}

// sequence returns a SequenceFile that pairs each key with a value.
func sequence[K, V any](keys []K, values ...V) string {
	var file strings.Builder
	w, err := seqfile.NewTypedWriter[K, V](&file, seqfile.WriterOptions{})
	must(err)
	for i, key := range keys {
		must(w.Append(key, values[i]))
	}
	must(w.Close())
	return file.String()
}

// table returns lines of a name, a number and a serial number. No two have the same
// name and number, so that Hadoop leaves nothing to chance.
func table(seed uint64, lines int, separator string) string {
	names := []string{"a", "ab", "B", "é", "王五", "a b", "z9"}
	fractions := []string{"", "", ".5", ".25", ".050"}
	random := rand.New(rand.NewPCG(seed, 0))
	var text strings.Builder
	for serial, n := range random.Perm(lines) {
		number := fmt.Sprint((n-lines/3)*(1+n*n), fractions[random.IntN(len(fractions))])
		fmt.Fprintln(&text, strings.Join([]string{names[random.IntN(len(names))], number, fmt.Sprint(serial)}, separator))
	}
	return text.String()
}
