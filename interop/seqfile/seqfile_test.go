//go:build interop

// Package seqfile_test checks SequenceFiles and MapFiles against Hadoop, in both directions.
package seqfile_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/gohadoop/gohadoop/internal/seqtool/seqtest"
	"github.com/gohadoop/gohadoop/interop/hadoop"
	"github.com/gohadoop/gohadoop/seqfile"
	"github.com/gohadoop/gohadoop/writable"
)

const goldenDir = "../../testdata/seqfile"

// codecs lists those that each version can use in a SequenceFile without its native library.
var codecs = map[hadoop.Version][]string{
	hadoop.V2: {"default", "deflate", "bzip2"},
	hadoop.V3: {"default", "deflate", "bzip2", "gzip", "snappy", "lz4"},
}

func TestJavaWrites(t *testing.T) {
	hadoop.Each(t, func(t *testing.T, jvm hadoop.JVM) {
		jvm, dir := jvm.MustCompile(t, "java"), t.TempDir()
		jvm.MustRun(t, "WriteFiles", append([]string{dir, "large"}, codecs[jvm.Version]...)...)
		if jvm.Version == hadoop.V3 { // Hadoop 2 prints a MapWritable's address.
			seqtest.CheckText(t, filepath.Join(dir, "maps.seq"), filepath.Join(dir, "maps.txt"))
		}
		seqtest.CheckJavaFiles(t, dir, codecs[jvm.Version])
		if jvm.Version == hadoop.V3 && hadoop.Updating() {
			check(t, os.RemoveAll(goldenDir))
			jvm.MustRun(t, "WriteFiles", append([]string{goldenDir, "small"}, codecs[jvm.Version]...)...)
		}
	})
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func create(t *testing.T, path string) *os.File {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o777))
	file, err := os.Create(path)
	check(t, err)
	t.Cleanup(func() { check(t, file.Close()) })
	return file
}

type writer[V any] interface {
	Append(int32, V) error
	Close() error
}

// fill writes values under the keys from 0, and returns the text that Hadoop should print.
func fill[V any](t *testing.T, w writer[V], values []V) []byte {
	t.Helper()
	codec, err := writable.For[V]()
	check(t, err)
	var text []byte
	for key := range values {
		check(t, w.Append(int32(key), values[key]))
		text = append(codec.AppendText(fmt.Appendf(text, "%d\t", key), &values[key]), '\n')
	}
	check(t, w.Close())
	return text
}

// textValues are mostly small, but one hardly compresses, and is larger than Hadoop's codec buffers.
func textValues() []string {
	random := rand.New(rand.NewPCG(1, 2))
	values := make([]string, 300)
	for i := range values {
		value := make([]byte, i%7*random.IntN(100))
		if i == 200 {
			value = make([]byte, 600_000)
		}
		for j := range value {
			value[j] = byte(' ' + random.IntN(95))
		}
		values[i] = string(value)
	}
	return values
}

func TestJavaReads(t *testing.T) {
	const splitSize = 30011
	values := textValues()
	hadoop.Each(t, func(t *testing.T, jvm hadoop.JVM) {
		layouts := []seqfile.WriterOptions{{}}
		for _, codec := range codecs[jvm.Version] {
			layouts = append(layouts, seqfile.WriterOptions{Compression: seqfile.Record, Codec: codec}, seqfile.WriterOptions{Compression: seqfile.Block, Codec: codec})
		}
		dir, want, args := t.TempDir(), map[string][]byte{}, []string{strconv.Itoa(splitSize)}
		for _, options := range layouts {
			options.BlockSize, options.SyncInterval, options.IndexInterval = 20_000, 5000, 16
			options.Metadata = map[string]string{"made by": "Go", "世界": ""}
			name := filepath.Join(dir, options.Compression.String()+"-"+options.Codec)
			for suffix, values := range map[string][]string{".seq": values, "-empty.seq": nil, "-blank.seq": {"", ""}} {
				w, err := seqfile.NewTypedWriter[int32, string](create(t, name+suffix), options)
				check(t, err)
				want[name+suffix] = fill(t, w, values)
			}
			nulls, err := seqfile.NewTypedWriter[int32, writable.Null](create(t, name+"-null.seq"), options)
			check(t, err)
			want[name+"-null.seq"] = fill(t, nulls, make([]writable.Null, 3))

			m, err := seqfile.NewMapWriter[int32, string](create(t, name+"/data"), create(t, name+"/index"), options)
			check(t, err)
			want[name] = fill(t, m, values[:150])
		}
		for path := range want {
			args = append(args, path)
		}
		jvm.MustCompile(t, "java").MustRun(t, "ReadFiles", args...)
		for path, text := range want {
			if got := seqtest.ReadFile(t, path+".txt"); !bytes.Equal(got, text) {
				t.Errorf("%s: Hadoop printed %d bytes, want %d", filepath.Base(path), len(got), len(text))
			}
			if filepath.Ext(path) == ".seq" {
				seqtest.CheckSplits(t, path, splitSize, string(seqtest.ReadFile(t, path+".splits")))
			}
		}
	})
}
