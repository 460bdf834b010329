package codec

import (
	"bytes"
	"io"
	"runtime"
	"testing"
)

// heldBy returns how much memory the result of work keeps alive, with what it left in pools.
// What other goroutines allocate during a collection counts too, so a result over the
// limit is measured again.
func heldBy(limit int, work func() io.Closer) int {
	held := measureHeld(work)
	for tries := 1; held > limit && tries < 8; tries++ {
		held = measureHeld(work)
	}
	return held
}

func measureHeld(work func() io.Closer) int {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.GC() // the second empties the pools
	runtime.ReadMemStats(&before)
	closer := work()
	defer closer.Close()
	runtime.GC()
	runtime.ReadMemStats(&after)
	return int(after.HeapAlloc) - int(before.HeapAlloc)
}

func TestStatedMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector, which runs the short tests, changes what pools keep")
	}
	for _, c := range formats {
		data := randomBytes(3 << 20) // the worst case for buffers
		switch c {
		case Bzip2:
			data = logLines(900_000)
		case Zstd:
			data = randomBytes(24 << 20)
		}
		compressed := bytes.Repeat(c.Compress(nil, data), 3)
		for goroutines := 1; goroutines <= 2; goroutines++ {
			writer := heldBy(c.WriterMemory(goroutines), func() io.Closer {
				w := c.NewWriter(io.Discard, goroutines)
				if _, err := w.Write(data); err != nil {
					t.Fatal(err)
				}
				return w
			})
			reader := heldBy(c.ReaderMemory(goroutines), func() io.Closer {
				r := c.NewReader(bytes.NewReader(compressed), goroutines)
				if _, err := io.CopyN(io.Discard, r, int64(3*len(data))); err != nil {
					t.Fatal(err)
				}
				return r
			})
			if writer > c.WriterMemory(goroutines) || reader > c.ReaderMemory(goroutines) {
				t.Errorf("%s, %d goroutines: a writer holds %d bytes, and a reader %d", c.name, goroutines, writer, reader)
			}
		}
		runtime.KeepAlive(data)
		runtime.KeepAlive(compressed)
	}
}
