package codec

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestCutAtEveryByte(t *testing.T) {
	first, second := logLines(200), logLines(300)
	whole := slices.Concat(first, second)
	eachFormat(t, func(t *testing.T, c *Codec) {
		one, two := c.Compress(nil, first), writeStream(t, c, second, 1, 100)
		if c == Gzip {
			two[3] = 0x08 // the header has a name
			two = slices.Insert(two, 10, []byte("name\x00")...)
		}
		compressed := slices.Concat(one, two)
		checkDecompresses(t, c, compressed, whole)
		for cut := 1; cut < len(compressed); cut++ {
			if cut == len(one) {
				continue // a whole member is a valid file
			}
			everyWay(c, compressed[:cut], func(way string, got []byte, err error) {
				if !errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) || !bytes.HasPrefix(whole, got) {
					t.Errorf("%s, cut at %d of %d+%d: %d bytes, %v", way, cut, len(one), len(two), len(got), err)
				}
				if way != "Decompress" && cut > len(one) && len(got) < len(first) {
					t.Errorf("%s, cut at %d: only %d bytes of the whole first member", way, cut, len(got))
				}
			})
		}
	})
}

func TestErrorsGiveTheOffset(t *testing.T) {
	first := Gzip.Compress(nil, logLines(1000))
	_, err := readStream(Gzip, append(first, logLines(1000)...), 2)
	const headerSize = 10
	want := fmt.Sprintf("gzip: invalid data: other data follows the end of the compressed data (at or before byte %d)", len(first)+headerSize)
	if err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestCutBetweenChunksOfABlock(t *testing.T) {
	for _, c := range []*Codec{Snappy, Lz4} {
		compressed := c.Compress(nil, make([]byte, chunkSize+1))
		everyWay(c, compressed[:8+binary.BigEndian.Uint32(compressed[4:])], func(way string, _ []byte, err error) {
			if !errors.Is(err, io.ErrUnexpectedEOF) {
				t.Errorf("%s, %s: %v", c.name, way, err)
			}
		})
	}
}

// Hadoop 3.4 reads a file of no bytes as empty with some codecs, and fails with the others.
func TestFileOfNoBytes(t *testing.T) {
	for _, c := range formats {
		_, err := readStream(c, nil, 1)
		if empty := c == Snappy || c == Lz4 || c == Bzip2; empty && err != nil || !empty && !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("%s: %v", c.name, err)
		}
	}
}

func TestChecksumsCatchEveryFlippedByte(t *testing.T) {
	data := logLines(400)
	for _, c := range []*Codec{Default, Gzip, Bzip2, Zstd} {
		compressed := c.Compress(nil, data)
		for i := range compressed {
			compressed[i] ^= 0x10
			everyWay(c, compressed, func(way string, got []byte, err error) {
				if err == nil && !bytes.Equal(got, data) {
					t.Errorf("%s, %s: damage at byte %d went unseen", c.name, way, i)
				}
			})
			compressed[i] ^= 0x10
		}
	}
}

func TestOtherDataIsRefused(t *testing.T) {
	eachFormat(t, func(t *testing.T, c *Codec) {
		text := []byte("plain text, under the wrong name\n")
		for _, data := range [][]byte{text, append(c.Compress(nil, text), text...)} {
			everyWay(c, data, func(way string, _ []byte, err error) {
				if err == nil {
					t.Errorf("%s read %q", way, data)
				}
			})
		}
		other, name := Gzip, "gzip data"
		if c == Gzip {
			other, name = Zstd, "zstd data"
		}
		everyWay(c, other.Compress(nil, text), func(way string, got []byte, err error) {
			if !errors.Is(err, ErrCorrupt) || !strings.Contains(err.Error(), name) || len(got) > 0 {
				t.Errorf("%s: %q, %v", way, got, err)
			}
		})
	})
}

func TestLengthsDoNotAllocate(t *testing.T) {
	for _, test := range []struct {
		codec *Codec
		data  string
	}{
		{Snappy, "\x3f\x00\x00\x00\x03\x00\x00\x00abc"},                   // a chunk of 48 MiB
		{Snappy, "\x3f\x00\x00\x00\x00\x00\x00\x06\x80\x80\x80\x18\x00a"}, // a chunk that holds 48 MiB
		{Lz4, "\x3f\x00\x00\x00\x00\x00\x00\x03\xff\xff\xff"},
		{Lz4, "\xff\xff\xff\xff\xff\xff\xff\xff"},
		{Zstd, "\x28\xb5\x2f\xfd\xa0\x00\x00\x00\x30\x09\x00\x00a"}, // a frame of 768 MiB
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		everyWay(test.codec, []byte(test.data), func(way string, _ []byte, err error) {
			if err == nil {
				t.Errorf("%s read %q", way, test.data)
			}
		})
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 4<<20 {
			t.Errorf("%q allocated %d bytes", test.data, allocated)
		}
	}
}

// FuzzDecompress checks that the ways of reading agree, whatever the data.
func FuzzDecompress(f *testing.F) {
	for i, c := range formats {
		for _, data := range [][]byte{nil, logLines(40), logLines(500), make([]byte, 2000)} {
			f.Add(uint8(i), c.Compress(c.Compress(nil, data), data))
		}
	}
	f.Fuzz(func(t *testing.T, format uint8, data []byte) {
		const limit = 1 << 20
		c := formats[int(format)%len(formats)]
		want, wantErr := c.Decompress(nil, data, limit)
		if len(data) == 0 || errors.Is(wantErr, ErrTooLarge) {
			return
		}
		r := c.NewReader(bytes.NewReader(data), 1+len(data)%2)
		defer r.Close()
		got, err := io.ReadAll(io.LimitReader(r, 2*limit))
		if (err == nil) != (wantErr == nil) || err == nil && !bytes.Equal(got, want) {
			t.Fatalf("%s: Decompress gives %d bytes, %v; the reader %d bytes, %v", c.name, len(want), wantErr, len(got), err)
		}
		if c == Bzip2 && err == nil {
			if joined, err := readSplits(t, data, 1+len(data)/3); err != nil || !bytes.Equal(joined, want) {
				t.Fatalf("splits give %d of %d bytes, %v", len(joined), len(want), err)
			}
		}
	})
}

func FuzzRoundTrip(f *testing.F) {
	for i := range formats {
		f.Add(uint8(i), []byte("aaaaa abcabcabc \xff\xfe 0123456789"))
	}
	f.Fuzz(func(t *testing.T, format uint8, data []byte) {
		c := formats[int(format)%len(formats)]
		if got, err := c.Decompress(nil, c.Compress(nil, data), len(data)); err != nil || !bytes.Equal(got, data) {
			t.Fatalf("%s: got %q, %v", c.name, got, err)
		}
		checkDecompresses(t, c, writeStream(t, c, data, 1, 7), data)
	})
}
