package codec

import (
	"bytes"
	stdzlib "compress/zlib"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
)

func TestLookup(t *testing.T) {
	for name, want := range map[string]*Codec{
		"zlib": Default, "default": Default, "deflate": Deflate, "GzipCodec": Gzip, "BZIP2": Bzip2, "zstandard": Zstd,
		"zstd": Zstd, "org.apache.hadoop.io.compress.SnappyCodec": Snappy,
	} {
		if got, err := ByName(name); got != want {
			t.Errorf("ByName(%q) = %v, %v", name, got, err)
		}
	}
	for _, c := range All() {
		if got, err := ByClass(c.Class()); got != c {
			t.Errorf("ByClass(%q) = %v, %v", c.Class(), got, err)
		}
		if got, err := BySuffix("dir/part-00000" + c.Suffix()); err != nil || got.format != c.format {
			t.Errorf("BySuffix(%q) = %v, %v", c.Suffix(), got, err)
		}
	}
	for _, class := range []string{"com.hadoop.compression.lzo.LzoCodec", "gzip", ""} {
		if _, err := ByClass(class); err == nil || !strings.Contains(err.Error(), class) {
			t.Errorf("ByClass(%q): %v", class, err)
		}
	}
	for _, name := range []string{"a.txt", "a.gz/part-00000", "a.gz.crc", "gz", ""} {
		if c, err := BySuffix(name); c != nil || err != nil {
			t.Errorf("BySuffix(%q) = %v, %v", name, c, err)
		}
	}
	for name, want := range map[string]string{"a.lzo": ".lzo", "a.xz": ".xz", "a.zstd": "end in .zst"} {
		if _, err := BySuffix(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("BySuffix(%q): %v", name, err)
		}
	}
}

func TestCompressAppends(t *testing.T) {
	eachFormat(t, func(t *testing.T, c *Codec) {
		c = smallBlocks(t, c)
		for _, data := range [][]byte{
			nil, {0}, logLines(50), logLines(chunkSize), logLines(chunkSize + 1), randomBytes(chunkSize + 1), make([]byte, 3<<20),
		} {
			compressed, ok := bytes.CutPrefix(c.Compress([]byte("head"), data), []byte("head"))
			if !ok {
				t.Fatal("Compress changed dst")
			}
			checkDecompresses(t, c, compressed, data)
			got, err := c.Decompress([]byte("head"), compressed, math.MaxInt)
			if err != nil || string(got) != "head"+string(data) {
				t.Errorf("%d bytes did not append: %v", len(data), err)
			}
		}
	})
}

func TestLimit(t *testing.T) {
	eachFormat(t, func(t *testing.T, c *Codec) {
		for _, size := range []int{1, 50, 300_000} {
			data := bytes.Repeat([]byte("a"), size)
			half := c.Compress(nil, data[:size/2])
			for _, compressed := range [][]byte{c.Compress(nil, data), writeStream(t, c, data, 1, size), c.Compress(half, data[size/2:])} {
				for _, spare := range []int{0, 2 * size} {
					dst := append(make([]byte, 0, 1+spare), '>')
					if got, err := c.Decompress(dst, compressed, size); err != nil || !bytes.Equal(got[1:], data) {
						t.Errorf("%d bytes at the limit: %v", size, err)
					}
					if got, err := c.Decompress(dst, compressed, size-1); !errors.Is(err, ErrTooLarge) || string(got) != ">" {
						t.Errorf("%d bytes over the limit: %d bytes, %v", size, len(got), err)
					}
				}
			}
		}
	})
}

func TestLevels(t *testing.T) {
	data := logLines(150_000)
	for _, test := range []struct {
		codec        *Codec
		light, tight Options
	}{
		{Default, Options{ZlibLevel: "NO_COMPRESSION"}, Options{ZlibLevel: "best_speed"}},
		{Gzip, Options{ZlibLevel: "1"}, Options{ZlibLevel: "BEST_COMPRESSION"}},
		{Bzip2, Options{Bzip2BlockSize: 1}, Options{}},
		{Lz4, Options{}, Options{Lz4HC: true}},
		{Zstd, Options{ZstdLevel: 1}, Options{ZstdLevel: 19}},
	} {
		light := with(t, test.codec, test.light).Compress(nil, data)
		tight := writeStream(t, with(t, test.codec, test.tight), data, 1, len(data))
		checkDecompresses(t, test.codec, light, data)
		checkDecompresses(t, test.codec, tight, data)
		if len(tight) >= len(light) {
			t.Errorf("%s: %+v gives %d bytes, and %+v gives %d", test.codec.name, test.tight, len(tight), test.light, len(light))
		}
	}
	for _, c := range []*Codec{Gzip, Bzip2, Zstd} {
		if _, err := c.With(Options{ZlibLevel: "TEN", Bzip2BlockSize: 10, ZstdLevel: 23}); err == nil {
			t.Errorf("%s takes a level that is too high", c.name)
		}
	}
}

// Short records have an encoder of their own, so the standard library checks them.
func TestShortZlibRecords(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for size := range shortRecord + 2 {
		for _, alphabet := range []int{1, 2, 10, 40, 256} {
			data := make([]byte, size)
			for i := range data {
				data[i] = byte(200 + random.IntN(alphabet))
			}
			copy(data[size-random.IntN(size/2+1):], data)
			compressed := Default.Compress(nil, data)
			r, err := stdzlib.NewReader(bytes.NewReader(compressed))
			if err != nil {
				t.Fatal(err)
			}
			if got, err := io.ReadAll(r); err != nil || !bytes.Equal(got, data) {
				t.Fatalf("%x came back as %x, %v", data, got, err)
			}
			if stored := size + 13; len(compressed) > stored {
				t.Errorf("%x grew to %d bytes", data, len(compressed))
			}
		}
	}
}

func TestConcurrentCalls(t *testing.T) {
	data := logLines(5000)
	eachFormat(t, func(t *testing.T, c *Codec) {
		var group sync.WaitGroup
		for g := range 4 {
			group.Go(func() {
				for i := range 20 {
					want := data[g*100:][:i*i*10]
					if got, err := c.Decompress(nil, c.Compress(nil, want), len(want)); err != nil || !bytes.Equal(got, want) {
						t.Errorf("%d bytes: %v", len(want), err)
					}
				}
			})
		}
		group.Wait()
	})
}

func TestNoAllocation(t *testing.T) {
	if info, _ := debug.ReadBuildInfo(); slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the race detector makes sync.Pool drop its items")
	}
	for _, c := range formats {
		for _, data := range [][]byte{logLines(50), logLines(100_000)} {
			compressed := c.Compress(nil, data)
			var out []byte
			if n := testing.AllocsPerRun(10, func() { out, _ = c.Decompress(out[:0], compressed, 1<<20) }); n > 0 {
				t.Errorf("%s: Decompress of %d bytes allocates %v times", c.name, len(data), n)
			}
			if c == Bzip2 {
				continue
			}
			if n := testing.AllocsPerRun(10, func() { compressed = c.Compress(compressed[:0], data) }); n > 0 {
				t.Errorf("%s: Compress of %d bytes allocates %v times", c.name, len(data), n)
			}
		}
	}
}
