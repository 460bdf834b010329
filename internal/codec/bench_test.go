package codec

import (
	"bytes"
	"fmt"
	"io"
	"testing"
)

func BenchmarkRecords(b *testing.B) {
	for _, c := range formats {
		for _, size := range []int{50, 500, 100_000, 1_000_000} {
			data := logLines(size)
			compressed, out := c.Compress(nil, data), make([]byte, 0, 2*size+100)
			b.Run(fmt.Sprintf("codec=%s/size=%d/op=compress", c.name, size), func(b *testing.B) {
				b.SetBytes(int64(size))
				for b.Loop() {
					c.Compress(out, data)
				}
			})
			b.Run(fmt.Sprintf("codec=%s/size=%d/op=decompress", c.name, size), func(b *testing.B) {
				b.SetBytes(int64(size))
				for b.Loop() {
					if _, err := c.Decompress(out, compressed, size); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func BenchmarkStreams(b *testing.B) {
	data := logLines(16 << 20)
	for _, c := range formats {
		for goroutines := 1; goroutines <= 2; goroutines++ {
			b.Run(fmt.Sprintf("codec=%s/goroutines=%d/op=write", c.name, goroutines), func(b *testing.B) {
				b.SetBytes(int64(len(data)))
				for b.Loop() {
					writeStream(b, c, data, goroutines, 64<<10)
				}
			})
			b.Run(fmt.Sprintf("codec=%s/goroutines=%d/op=read", c.name, goroutines), func(b *testing.B) {
				compressed := writeStream(b, c, data, 2, len(data))
				b.SetBytes(int64(len(data)))
				for b.Loop() {
					r := c.NewReader(bytes.NewReader(compressed), goroutines)
					if _, err := io.Copy(io.Discard, r); err != nil {
						b.Fatal(err)
					}
					r.Close()
				}
			})
		}
	}
}
