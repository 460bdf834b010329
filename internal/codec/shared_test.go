package codec

import (
	"bytes"
	stdbzip2 "compress/bzip2"
	stdgzip "compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// sharedFiles returns the files that match a pattern in the folder of other projects' test files.
func sharedFiles(t *testing.T, pattern string) []string {
	t.Helper()
	const shared = "../../../shared"
	if _, err := os.Stat(shared); err != nil {
		t.Skip("the shared folder of other projects' test files is not beside the clone")
	}
	paths, err := filepath.Glob(filepath.Join(shared, pattern))
	if err != nil || len(paths) == 0 {
		t.Fatalf("nothing matches %s: %v", pattern, err)
	}
	return paths
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func codecOf(t *testing.T, path string) *Codec {
	t.Helper()
	c, err := BySuffix(path)
	if err != nil || c == nil {
		t.Fatalf("no codec for %s: %v", path, err)
	}
	return c
}

func TestRecordedText(t *testing.T) {
	for _, path := range sharedFiles(t, "recorded/java-written/text-*") {
		if ext := filepath.Ext(path); ext == ".sha256" || ext == ".expected" {
			continue
		}
		want := hex.EncodeToString(sha256.New().Sum(nil))
		if !strings.Contains(path, "text-empty") {
			want = strings.TrimSpace(string(readFile(t, path+".sha256")))
		}
		everyWay(codecOf(t, path), readFile(t, path), func(way string, got []byte, err error) {
			if sum := sha256.Sum256(got); err != nil || hex.EncodeToString(sum[:]) != want {
				t.Errorf("%s, %s: %d bytes with the wrong hash, %v", path, way, len(got), err)
			}
		})
	}
}

func TestPublicFiles(t *testing.T) {
	for compressed, plain := range map[string]string{
		"JoshRosen-hive/lt100.txt.deflate":            "JoshRosen-hive/lt100.txt",
		"hopshadoop-hops/zstd/test_file.txt.zst":      "hopshadoop-hops/zstd/test_file.txt",
		"kubo-snzip/hadoop-snappy/alice29.txt.snappy": "kubo-snzip/plain/alice29.txt",
	} {
		path := sharedFiles(t, "public-files/"+compressed)[0]
		checkDecompresses(t, codecOf(t, path), readFile(t, path), readFile(t, sharedFiles(t, "public-files/"+plain)[0]))
	}
	for _, path := range append(sharedFiles(t, "public-files/*/split/*.gz"), sharedFiles(t, "public-files/*velox/*.gz")...) {
		r, err := stdgzip.NewReader(bytes.NewReader(readFile(t, path)))
		if err != nil {
			t.Fatal(err)
		}
		want, err := io.ReadAll(r)
		if err != nil {
			t.Fatal(err)
		}
		checkDecompresses(t, Gzip, readFile(t, path), want)
		if strings.Contains(path, "velox") {
			checkDecompresses(t, Zstd, readFile(t, strings.TrimSuffix(path, ".gz")+".zst"), want)
		}
	}
}

func TestPublicBzip2Splits(t *testing.T) {
	for _, path := range sharedFiles(t, "public-files/*/split/*.bz2") {
		file := readFile(t, path)
		want, err := io.ReadAll(stdbzip2.NewReader(bytes.NewReader(file)))
		if err != nil {
			t.Fatal(err)
		}
		checkDecompresses(t, Bzip2, file, want)
		for _, size := range []int{1 + len(file)/1000, 1 + len(file)/3, len(file) - 100, len(file) - 1} {
			checkSplits(t, file, want, max(size, 4))
		}
	}
}

func TestLookAlikesAreRefusedByName(t *testing.T) {
	for pattern, name := range map[string]string{
		"*velox/*.deflate":                "raw deflate",
		"*velox/*.lz4":                    "LZ4 frame format",
		"*velox/*.snappy":                 "snappy framing format",
		"kubo-snzip/snappy-java/*.snappy": "snappy-java",
	} {
		path := sharedFiles(t, "public-files/"+pattern)[0]
		everyWay(codecOf(t, path), readFile(t, path), func(way string, got []byte, err error) {
			if len(got) > 0 || !errors.Is(err, ErrCorrupt) || !strings.Contains(err.Error(), name) {
				t.Errorf("%s, %s: %d bytes, %v", path, way, len(got), err)
			}
		})
	}
}
