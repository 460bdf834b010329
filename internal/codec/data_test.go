package codec

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"testing"
)

// formats has one codec for each format.
var formats = []*Codec{Default, Gzip, Bzip2, Snappy, Lz4, Zstd}

// eachFormat runs a parallel subtest for each format.
func eachFormat(t *testing.T, test func(t *testing.T, c *Codec)) {
	for _, c := range formats {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			test(t, c)
		})
	}
}

// logLines returns size bytes like a web server's log.
func logLines(size int) []byte {
	random := rand.New(rand.NewPCG(1, 2))
	words := []string{"index", "login", "cart", "search", "北京", "static/app.js", "api/v2/items", "about"}
	var text []byte
	for i := 0; len(text) < size; i++ {
		text = fmt.Appendf(text, "10.0.%d.%d [12:%02d:%02d] GET /%s/%s 200 %d\r\n", random.IntN(4), random.IntN(256),
			i/3000%60, i/50%60, words[random.IntN(len(words))], words[random.IntN(len(words))], random.IntN(9999))
	}
	return text[:size]
}

func randomBytes(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}

func with(t testing.TB, c *Codec, options Options) *Codec {
	t.Helper()
	c, err := c.With(options)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// smallBlocks returns c with bzip2's smallest blocks, so that little data makes several.
func smallBlocks(t testing.TB, c *Codec) *Codec { return with(t, c, Options{Bzip2BlockSize: 1}) }

func writeStream(t testing.TB, c *Codec, data []byte, goroutines, writeSize int) []byte {
	t.Helper()
	var out bytes.Buffer
	w := c.NewWriter(&out, goroutines)
	for ; len(data) > 0; data = data[min(writeSize, len(data)):] {
		if _, err := w.Write(data[:min(writeSize, len(data))]); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func readStream(c *Codec, compressed []byte, goroutines int) ([]byte, error) {
	r := c.NewReader(bytes.NewReader(compressed), goroutines)
	defer r.Close()
	return io.ReadAll(r)
}

// everyWay decompresses in one shot, as a stream, and as a stream that is read ahead.
func everyWay(c *Codec, compressed []byte, check func(way string, got []byte, err error)) {
	got, err := c.Decompress(nil, compressed, 1<<30)
	check("Decompress", got, err)
	got, err = readStream(c, compressed, 1)
	check("serial reader", got, err)
	got, err = readStream(c, compressed, 3)
	check("parallel reader", got, err)
}

func checkDecompresses(t *testing.T, c *Codec, compressed, want []byte) {
	t.Helper()
	everyWay(c, compressed, func(way string, got []byte, err error) {
		t.Helper()
		if err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s, %s: got %d bytes and error %v; want the original %d bytes", c.name, way, len(got), err, len(want))
		}
	})
}
