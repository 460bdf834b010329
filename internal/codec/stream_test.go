package codec

import (
	"bytes"
	stdbzip2 "compress/bzip2"
	stdgzip "compress/gzip"
	stdzlib "compress/zlib"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"testing"
	"testing/iotest"
)

func TestStreamsDoNotDependOnWritesOrGoroutines(t *testing.T) {
	eachFormat(t, func(t *testing.T, c *Codec) {
		c = smallBlocks(t, c)
		for _, size := range []int{0, 1, 98_000, chunkSize, deflatePieceSize, 3*deflatePieceSize + 1} {
			data := logLines(size)
			serial, parallel := writeStream(t, c, data, 1, size), writeStream(t, c, data, 2, 1001)
			checkDecompresses(t, c, serial, data)
			if c.name == "zstd" {
				checkDecompresses(t, c, parallel, data)
			} else if !bytes.Equal(serial, parallel) {
				t.Errorf("%d bytes compress differently in parallel", size)
			}
		}
	})
}

// Our writers join pieces by hand. Readers that stop after one member must still see them all.
func TestWritersMakeOneMember(t *testing.T) {
	// Runs of four make bzip2 pieces overflow into a second block.
	data := slices.Concat(logLines(500_000), bytes.Repeat([]byte("aaaabbbb"), 30_000), randomBytes(50_000))
	check := func(r io.Reader, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		if got, err := io.ReadAll(r); err != nil || !bytes.Equal(got, data) {
			t.Errorf("got %d of %d bytes, %v", len(got), len(data), err)
		}
	}
	check(stdzlib.NewReader(bytes.NewReader(writeStream(t, Default, data, 2, 4096))))

	member, err := stdgzip.NewReader(bytes.NewReader(writeStream(t, Gzip, data, 2, 4096)))
	if err == nil {
		member.Multistream(false)
	}
	check(member, err)

	stream := writeStream(t, smallBlocks(t, Bzip2), data, 2, 4096)
	check(stdbzip2.NewReader(bytes.NewReader(stream)), nil)
	if n := bytes.Count(stream, []byte("BZh1")); n != 1 {
		t.Errorf("%d bzip2 streams", n)
	}
}

func TestChunksFitHadoopsBuffer(t *testing.T) {
	data := randomBytes(1 << 20)
	for _, c := range []*Codec{Snappy, Lz4} {
		for _, rest := range [][]byte{c.Compress(nil, data), writeStream(t, c, data, 2, len(data))} {
			for owed := 0; len(rest) > 0; {
				length := int(binary.BigEndian.Uint32(rest))
				if rest = rest[4:]; owed == 0 {
					owed = length
					continue
				}
				chunk, err := c.format.(*blockFormat).chunks.appendDecoded(nil, rest[:length], owed)
				if err != nil || length > 256<<10 || len(chunk) > 256<<10 {
					t.Fatalf("%s: a chunk of %d bytes holds %d: %v", c.name, length, len(chunk), err)
				}
				owed, rest = owed-len(chunk), rest[length:]
			}
		}
	}
}

func TestChunksFromALargerBuffer(t *testing.T) {
	data := logLines(5 * hadoopBuffer)
	for _, c := range []*Codec{Snappy, Lz4} {
		chunks := c.format.(*blockFormat).chunks
		chunk := make([]byte, chunks.bound(len(data)))
		chunk = chunk[:chunks.encode(chunk, data)]
		lengths := binary.BigEndian.AppendUint64(nil, uint64(len(data))<<32|uint64(len(chunk)))
		checkDecompresses(t, c, append(lengths, chunk...), data)
	}
}

func TestConcatenatedMembers(t *testing.T) {
	eachFormat(t, func(t *testing.T, c *Codec) {
		parts := [][]byte{nil, []byte("one\n"), nil, nil, logLines(3000), nil}
		var compressed []byte
		for _, part := range parts {
			compressed = append(compressed, writeStream(t, c, part, 1, 100)...)
		}
		want := slices.Concat(parts...)
		checkDecompresses(t, c, compressed, want)

		for _, wrap := range []func(io.Reader) io.Reader{iotest.OneByteReader, iotest.DataErrReader} {
			r := c.NewReader(wrap(bytes.NewReader(compressed)), 2)
			if err := iotest.TestReader(r, want); err != nil {
				t.Error(err)
			}
			r.Close()
		}
	})
}

func TestSourceErrorsPassThrough(t *testing.T) {
	broken := errors.New("disk on fire")
	eachFormat(t, func(t *testing.T, c *Codec) {
		compressed := c.Compress(nil, logLines(300))
		for cut := range len(compressed) + 1 {
			r := c.NewReader(io.MultiReader(bytes.NewReader(compressed[:cut]), iotest.ErrReader(broken)), 1+cut%2)
			if _, err := io.ReadAll(r); !errors.Is(err, broken) || errors.Is(err, ErrCorrupt) {
				t.Fatalf("failing after %d bytes: %v", cut, err)
			}
			r.Close()
		}
	})
}

type fullDisk struct{ room int }

var errFull = errors.New("disk full")

func (d *fullDisk) Write(p []byte) (int, error) {
	if d.room -= len(p); d.room < 0 {
		return 0, errFull
	}
	return len(p), nil
}

func TestWriteErrorsReachClose(t *testing.T) {
	data := logLines(deflatePieceSize + 100)
	eachFormat(t, func(t *testing.T, c *Codec) {
		c = smallBlocks(t, c)
		for goroutines := 1; goroutines <= 2; goroutines++ {
			size := len(writeStream(t, c, data, goroutines, len(data)))
			for _, room := range []int{0, size / 2, size - 1} {
				w := c.NewWriter(&fullDisk{room}, goroutines)
				_, _ = w.Write(data)
				if err := w.Close(); !errors.Is(err, errFull) {
					t.Errorf("room for %d of %d bytes, %d goroutines: %v", room, size, goroutines, err)
				}
			}
		}
	})
}

// The race detector fails this if a reader touches its source after Close.
func TestCloseStopsReadingAhead(t *testing.T) {
	eachFormat(t, func(t *testing.T, c *Codec) {
		src := bytes.NewReader(bytes.Repeat(c.Compress(nil, logLines(100_000)), 200))
		r := c.NewReader(src, 2)
		if _, err := r.Read(make([]byte, 1)); err != nil {
			t.Fatal(err)
		}
		r.Close()
		if src.Len() < int(src.Size())/2 {
			t.Errorf("%d of %d bytes were read ahead", int(src.Size())-src.Len(), src.Size())
		}
		if _, err := r.Read(make([]byte, 1)); err == nil || errors.Is(err, io.EOF) {
			t.Errorf("Read after Close: %v", err)
		}
	})
}
