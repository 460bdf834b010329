package main

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// An input is a file that is generated once and kept. Change its name when its content changes.
type input struct {
	name  string
	write func(w *bufio.Writer) error
}

var (
	text240MB     = input{"gcide-x6.txt", dictionary(6)}
	text120MB     = input{"gcide-x3.txt", dictionary(3)}
	records1GB    = input{"records-10m.txt", records(10_000_000, "", 88)}
	sharedPrefix  = input{"shared-prefix-2m.txt", records(2_000_000, strings.Repeat("/warehouse/events", 10), 18)}
	hotKey        = input{"hot-key-10m.txt", words(10_000_000, hotWord)}
	distinctWords = input{"distinct-8m.txt", words(8_000_000, randomKey)}
	threeLines    = input{"three-lines.txt", func(w *bufio.Writer) error {
		_, err := w.WriteString("the quick brown fox\njumps over\nthe lazy dog\n")
		return err
	}}
)

// prepare returns the input's path in dir, with its content in the page cache.
func (in input) prepare(dir string) (string, error) {
	path := filepath.Join(dir, in.name)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := in.generate(path); err != nil {
			return "", fmt.Errorf("generate %s: %w", in.name, err)
		}
	}
	return path, copyFile(io.Discard, path)
}

func (in input) generate(path string) error {
	f, err := os.Create(path + ".partial")
	if err != nil {
		return err
	}
	defer os.Remove(f.Name())
	w := bufio.NewWriterSize(f, 1<<20)
	// Sync, or the kernel would write the file back during a timed run.
	if err := errors.Join(in.write(w), w.Flush(), f.Sync(), f.Close()); err != nil {
		return err
	}
	return os.Rename(f.Name(), path)
}

func copyFile(w io.Writer, path string) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	_, err = io.Copy(w, f)
	return err
}

// dictionary repeats the 40 MB of the Collaborative International Dictionary of English.
func dictionary(times int) func(*bufio.Writer) error {
	return func(w *bufio.Writer) error {
		f, err := os.Open("/usr/share/dictd/gcide.dict.dz")
		if err != nil {
			return fmt.Errorf("install Debian's dict-gcide: %w", err)
		}
		defer f.Close()
		for range times {
			text, err := gzip.NewReader(io.NewSectionReader(f, 0, 1<<62))
			if err != nil {
				return err
			}
			if _, err := io.Copy(w, text); err != nil {
				return err
			}
		}
		return nil
	}
}

// records writes lines of a prefix, a random key, a tab and a random value. No key repeats,
// so all correct sorts give the same bytes.
func records(count int, prefix string, valueSize int) func(*bufio.Writer) error {
	return generated(count, func(line []byte, random *rand.Rand, _ int) []byte {
		line = append(randomKey(append(line, prefix...), random), '\t')
		return append(appendPrintable(line, random, valueSize), '\n')
	})
}

// words writes lines of ten words.
func words(count int, word func([]byte, *rand.Rand) []byte) func(*bufio.Writer) error {
	return generated(count, func(text []byte, random *rand.Rand, i int) []byte {
		if i%10 == 9 {
			return append(word(text, random), '\n')
		}
		return append(word(text, random), ' ')
	})
}

func generated(count int, appendItem func(b []byte, random *rand.Rand, i int) []byte) func(*bufio.Writer) error {
	return func(w *bufio.Writer) error {
		random := rand.New(rand.NewPCG(1, 2))
		for i := range count {
			if _, err := w.Write(appendItem(w.AvailableBuffer(), random, i)); err != nil {
				return err
			}
		}
		return nil
	}
}

// hotWord is the same word nine times in ten.
func hotWord(b []byte, random *rand.Rand) []byte {
	if random.IntN(10) > 0 {
		return append(b, "popular"...)
	}
	return appendPrintable(b, random, 3)
}

func randomKey(b []byte, random *rand.Rand) []byte { return appendPrintable(b, random, 10) }

func appendPrintable(b []byte, random *rand.Rand, n int) []byte {
	for range n {
		b = append(b, byte('!'+random.IntN('~'-'!'+1)))
	}
	return b
}

// A source is an input or a folder.
type source interface {
	prepare(dir string) (path string, err error)
}

// A folder holds the inputs of one job.
type folder struct {
	name  string
	files []input
}

func (f folder) prepare(dir string) (string, error) {
	path := filepath.Join(dir, f.name)
	err := os.MkdirAll(path, 0o755)
	for i := 0; i < len(f.files) && err == nil; i++ {
		_, err = f.files[i].prepare(path)
	}
	return path, err
}
