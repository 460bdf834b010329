package seqtool_test

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gohadoop/gohadoop/internal/seqtext"
	"github.com/gohadoop/gohadoop/internal/seqtool"
	"github.com/gohadoop/gohadoop/internal/seqtool/seqtest"
	"github.com/gohadoop/gohadoop/seqfile"
)

const goldenDir = "../../testdata/seqfile"

func TestGoldenFiles(t *testing.T) {
	seqtest.CheckJavaFiles(t, goldenDir, []string{"default", "deflate", "bzip2", "gzip", "snappy", "lz4"})
	seqtest.CheckText(t, goldenDir+"/maps.seq", goldenDir+"/maps.txt")
}

// outsideFiles returns a folder of test files that are not the project's to distribute.
func outsideFiles(t *testing.T, name string) string {
	t.Helper()
	dir := filepath.Join("../../../shared", name)
	if _, err := os.Stat(dir); err != nil {
		t.Skipf("these files are not part of the repository: %v", err)
	}
	return dir
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

func TestRecordedFiles(t *testing.T) {
	// Hadoop cannot print these itself.
	unprintable := map[string]struct{ fields, text string }{
		"value-array.seq":           {"int[]", "0\t[2017,7,1]\n"},
		"value-custom-employee.seq": {"int,utf,int", "0\t7001\t王五\t1250\n1\t7002\tnul\x00 and 🌧\t3000\n"},
		"value-arrayprimitive.seq": {"", "0\t[1, -2, 3]\n1\t[-9223372036854775808]\n2\t[0.5, -0.0]\n3\t[1.5]\n" +
			"4\t[true, false]\n5\t[1, -1]\n6\t[-300]\n7\t[a, 中]\n8\t[]\n"},
	}
	paths, _ := filepath.Glob(filepath.Join(outsideFiles(t, "recorded/java-written"), "*"))
	for _, path := range paths {
		switch suffix := filepath.Ext(path); {
		case suffix == ".expected" || suffix == ".sha256":
		case exists(path + ".expected"):
			seqtest.CheckText(t, path, path+".expected")
		case exists(path + ".sha256"):
			got, err := seqtest.Cat(t, path, seqtool.Layout{})
			if fmt.Sprintf("%x\n", sha256.Sum256(got)) != string(seqtest.ReadFile(t, path+".sha256")) || err != nil {
				t.Errorf("%s: wrong text of %d bytes: %v", path, len(got), err)
			}
		default:
			want := unprintable[filepath.Base(path)]
			fields, _ := seqtext.ForFields(want.fields)
			if got, err := seqtest.Cat(t, path, seqtool.Layout{Values: fields}); string(got) != want.text || err != nil {
				t.Errorf("%s: got %q, %v", path, got, err)
			}
		}
	}
}

var (
	describesRecords = regexp.MustCompile(`SEQ v(\d) (\S+)/(\S+) (none|record|block) .*records=(\d+)`)
	describesSize    = regexp.MustCompile(`(\d+) bytes decoded`)
)

func TestPublicFiles(t *testing.T) {
	dir := outsideFiles(t, "public-files")
	for line := range strings.Lines(string(seqtest.ReadFile(t, filepath.Join(dir, "SOURCES.tsv")))) {
		columns := strings.Split(strings.TrimSpace(line), "\t")
		path, description := filepath.Join(dir, columns[0]), columns[5]
		if columns[0] == "file" {
			continue
		}
		text, err := seqtest.Cat(t, path, seqtool.Layout{})
		if strings.Contains(description, "NOT ") {
			if err == nil || len(text) > 0 || !regexp.MustCompile(`RCFile|snappy framing|snappy-java,|LZ4 frame|raw deflate`).MatchString(err.Error()) {
				t.Errorf("%s is a look-alike, but gives %d bytes and %v", path, len(text), err)
			}
			continue
		}
		if err != nil {
			t.Error(err)
			continue
		}
		plain := strings.Replace(strings.TrimSuffix(path, filepath.Ext(path)), "hadoop-snappy", "plain", 1)
		switch records, size := describesRecords.FindStringSubmatch(description), describesSize.FindStringSubmatch(description); {
		case records != nil:
			if got := describe(t, path); !slices.Equal(got, records[1:]) {
				t.Errorf("%s: got %q, want %q", path, got, records[1:])
			}
		case size != nil:
			if fmt.Sprint(len(text)) != size[1] {
				t.Errorf("%s: got %d bytes, want %s", path, len(text), size[1])
			}
		case slices.Contains([]string{".deflate", ".snappy", ".zst"}, filepath.Ext(path)) && exists(plain):
			seqtest.CheckText(t, path, plain)
		case filepath.Base(path) == "simple_types_compressed_file.zst":
			if twin, _ := seqtest.Cat(t, plain+".gz", seqtool.Layout{}); !bytes.Equal(text, twin) {
				t.Errorf("%s differs from its gzip twin", path)
			}
		default:
			seqtest.CheckText(t, path, path)
		}
	}
}

// describe returns a file's version, classes, compression and count, as SOURCES.tsv spells them.
func describe(t *testing.T, path string) []string {
	t.Helper()
	h, err := seqfile.ReadHeader(bytes.NewReader(seqtest.ReadFile(t, path)), seqfile.ReaderOptions{})
	var count strings.Builder
	if err := errors.Join(err, seqtest.NewTool(t, &count).Count(t.Context(), []string{path})); err != nil {
		t.Fatal(err)
	}
	short := func(class string) string { return strings.TrimPrefix(class, "org.apache.hadoop.io.") }
	if h.Version == 3 {
		h.ValueClass = strings.Replace(h.ValueClass, "LongWritable", "long", 1)
	}
	return []string{fmt.Sprint(h.Version), short(h.KeyClass), short(h.ValueClass), h.Compression.String(), strings.TrimSpace(count.String())}
}

func TestPublicMapFiles(t *testing.T) {
	dir := outsideFiles(t, "public-files/apache-nutch")
	for _, name := range []string{"deduplication-crawldb/current/part-r-00000", "testcrawl-2006/crawldb/current/part-00000", "testcrawl-2006/linkdb/current/part-00000"} {
		path := filepath.Join(dir, name)
		records, err := seqtest.Cat(t, path, seqtool.Layout{})
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(records)) {
			key, want, _ := strings.Cut(line, "\t")
			var got strings.Builder
			if err := seqtest.NewTool(t, &got).Get(t.Context(), path, key, seqtool.Layout{}); err != nil || got.String() != want {
				t.Fatalf("%s: get %s: %v", name, key, err)
			}
		}
	}
}
