//go:build interop

// Package codec_test checks package codec against Hadoop's codecs.
package codec_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/gohadoop/gohadoop/internal/codec"
	"github.com/gohadoop/gohadoop/interop/hadoop"
)

// codecsOf returns the codecs that a Hadoop has without its native library.
func codecsOf(jvm hadoop.JVM) []*codec.Codec {
	if jvm.Version == hadoop.V2 {
		return []*codec.Codec{codec.Default, codec.Gzip, codec.Bzip2}
	}
	return []*codec.Codec{codec.Default, codec.Gzip, codec.Bzip2, codec.Snappy, codec.Lz4}
}

// repetitive is the text of the golden files. It fills two blocks of every codec, is small once
// compressed, and makes Hadoop's bzip2 compressor randomise a block.
func repetitive() []byte {
	var text []byte
	for i := range 30_000 {
		text = fmt.Appendf(text, "the same line, but for a digit: %d\n", i/10_000)
	}
	return text
}

func samples() map[string][]byte {
	noise := make([]byte, 1<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	var numbers []byte
	for i := range 150_000 {
		numbers = fmt.Appendf(numbers, "%d 0000\n", i*i%99_991)
	}
	return map[string][]byte{"empty": nil, "short": []byte("a short, short record\n"), "noise": noise, "numbers": numbers}
}

func write(t *testing.T, path string, data []byte) string {
	t.Helper()
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestJavaReads(t *testing.T) {
	hadoop.Each(t, func(t *testing.T, jvm hadoop.JVM) {
		dir := t.TempDir()
		var args []string
		want := map[string][]byte{}
		for name, data := range samples() {
			for _, c := range codecsOf(jvm) {
				var stream bytes.Buffer
				w := c.NewWriter(&stream, 2)
				_, err := w.Write(data)
				if err := errors.Join(err, w.Close()); err != nil {
					t.Fatal(err)
				}
				for way, compressed := range map[string][]byte{"stream": stream.Bytes(), "whole": c.Compress(nil, data)} {
					path := write(t, filepath.Join(dir, name+"-"+way+c.Suffix()), compressed)
					args = append(args, "read", path, path+".out")
					want[path+".out"] = data
				}
			}
		}
		jvm.MustCompile(t, "java").MustRun(t, "Convert", args...)
		for path, data := range want {
			if got := read(t, path); !bytes.Equal(got, data) {
				t.Errorf("%s: Java read %d bytes, not the original %d", filepath.Base(path), len(got), len(data))
			}
		}
	})
}

func TestJavaWrites(t *testing.T) {
	hadoop.Each(t, func(t *testing.T, jvm hadoop.JVM) {
		dir := t.TempDir()
		var args []string
		want := map[string][]byte{}
		inputs := samples()
		inputs["repetitive"] = repetitive()
		for name, data := range inputs {
			plain := write(t, filepath.Join(dir, name), data)
			for _, c := range codecsOf(jvm) {
				steps := []int{2 << 20}
				if c == codec.Snappy || c == codec.Lz4 { // whose framing follows the writes
					steps = append(steps, 1000)
				}
				for _, step := range steps {
					path := fmt.Sprintf("%s-%d%s", plain, step, c.Suffix())
					args = append(args, strconv.Itoa(step), plain, path)
					want[path] = data
				}
			}
		}
		jvm.MustCompile(t, "java").MustRun(t, "Convert", args...)
		for path, data := range want {
			c, err := codec.BySuffix(path)
			if err != nil {
				t.Fatal(err)
			}
			r := c.NewReader(bytes.NewReader(read(t, path)), 2)
			if got, err := io.ReadAll(r); err != nil || !bytes.Equal(got, data) {
				t.Errorf("%s: got %d of %d bytes, %v", filepath.Base(path), len(got), len(data), err)
			}
			r.Close()
		}
		// The bytes depend on the system's zlib, so the stored files are not compared.
		if jvm.Version == hadoop.V3 && hadoop.Updating() {
			for _, c := range codecsOf(jvm) {
				for _, name := range []string{"empty", "repetitive"} {
					made := read(t, filepath.Join(dir, fmt.Sprintf("%s-%d%s", name, 2<<20, c.Suffix())))
					hadoop.Golden(t, "../../testdata/codec/"+name+c.Suffix(), made)
				}
			}
		}
	})
}
