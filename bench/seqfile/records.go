package main

import (
	"cmp"
	"compress/gzip"
	"fmt"
	"hash/crc32"
	"io"
	"os"

	"github.com/gohadoop/gohadoop/seqfile"
)

// dictionary returns 40 MB of real text.
func dictionary() (string, error) {
	file, err := os.Open("/usr/share/dictd/gcide.dict.dz")
	if err != nil {
		return "", fmt.Errorf("install Debian's dict-gcide: %w", err)
	}
	defer file.Close()
	r, err := gzip.NewReader(file)
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(r)
	return string(text), err
}

// A recordSet has LongWritable keys from 0, and Text values that are successive pieces of a text.
type recordSet struct {
	text             string
	count, valueSize int
}

func (s recordSet) all(yield func(int64, string) bool) {
	at := 0
	for key := range int64(s.count) {
		if at+s.valueSize > len(s.text) {
			at = 0
		}
		if !yield(key, s.text[at:at+s.valueSize]) {
			return
		}
		at += s.valueSize
	}
}

// sums returns the results that Peer.java should give for read and for digest.
func (s recordSet) sums() (read, digest int64) {
	crc := crc32.NewIEEE()
	var buffer []byte
	for key, value := range s.all {
		read, digest = read+key+int64(value[len(value)-1]), 31*digest+key
		buffer = append(buffer[:0], value...)
		crc.Write(buffer)
	}
	return read, digest + int64(crc.Sum32())
}

func (s recordSet) write(path string, options seqfile.WriterOptions) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer file.Close()
	w, err := seqfile.NewTypedWriter[int64, string](file, options)
	if err != nil {
		return err
	}
	for key, value := range s.all {
		if err := w.Append(key, value); err != nil {
			return err
		}
	}
	return cmp.Or(w.Close(), file.Close())
}

// read decodes a file as Peer.java does, with each value lasting until the next.
func read(path string) (sum int64, err error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	r, err := seqfile.NewReader(file, seqfile.ReaderOptions{Borrow: true})
	if err != nil {
		return 0, err
	}
	for key, value := range seqfile.Records[int64, string](r) {
		sum += key + int64(value[len(value)-1])
	}
	return sum, r.Err()
}
