package seqfile_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/gohadoop/gohadoop/seqfile"
)

// layoutOf returns where each record or its block starts, and where the syncs do.
func layoutOf(file []byte) (records, syncs []int) {
	r := must(seqfile.NewReader(bytes.NewReader(file), seqfile.ReaderOptions{}))
	headerEnd := int(r.Offset())
	for r.Next() {
		records = append(records, int(r.Offset()))
	}
	sync := append([]byte("\xff\xff\xff\xff"), file[headerEnd-16:headerEnd]...)
	for i := headerEnd; i < len(file); i++ {
		if bytes.HasPrefix(file[i:], sync) {
			syncs = append(syncs, i)
		}
	}
	return records, syncs
}

func TestCutAtEveryByte(t *testing.T) {
	want := makeRecords(25, 40)
	eachLayout(t, "snappy", func(t *testing.T, wo seqfile.WriterOptions, ro seqfile.ReaderOptions) {
		file := write(t, want, wo)
		starts, syncs := layoutOf(file)
		boundaries := slices.Concat(starts, syncs, []int{len(file)})
		slices.Sort(boundaries)
		ro.Name = "cut.seq"
		for size := len("SEQ6"); size < len(file); size++ {
			got, err := read(bytes.NewReader(file[:size]), ro)
			// The format has no end mark, so only a cut between records looks whole.
			next, between := slices.BinarySearch(boundaries, size)
			lastWhole := 0
			if between {
				lastWhole = size
			} else if next > 0 {
				lastWhole = boundaries[next-1]
			}
			whole, _ := slices.BinarySearch(starts, lastWhole)
			if !slices.Equal(got, want[:whole]) {
				t.Fatalf("cut at %d: got %d records, want %d", size, len(got), whole)
			}
			located, _ := errors.AsType[*seqfile.Error](err)
			if between != (err == nil) || !between && (!errors.Is(err, io.ErrUnexpectedEOF) || located.Name != "cut.seq" || located.Offset != int64(lastWhole)) {
				t.Fatalf("cut at %d, after a boundary at %d: %v", size, lastWhole, err)
			}
		}
	})
}

// Whichever byte is damaged, the records outside its stretch between syncs must survive.
func TestRecoverFromDamageAtEveryByte(t *testing.T) {
	want := makeRecords(25, 40)
	eachLayout(t, "zlib", func(t *testing.T, wo seqfile.WriterOptions, ro seqfile.ReaderOptions) {
		file := write(t, want, wo)
		starts, syncs := layoutOf(file)
		edges := slices.Concat(starts[:1], syncs, []int{len(file)})
		for at := starts[0]; at < len(file); at++ {
			damaged := slices.Clone(file)
			damaged[at] ^= 0x41
			_, strictErr := read(bytes.NewReader(damaged), ro)

			var skips []seqfile.Skip
			recovering := ro
			recovering.Recover = func(s seqfile.Skip) { skips = append(skips, s) }
			got, err := read(struct{ io.Reader }{bytes.NewReader(damaged)}, recovering)
			check(t, err)
			if (strictErr != nil) != (len(skips) > 0) || len(got) < len(want) && len(skips) == 0 {
				t.Fatalf("damage at %d: %d records, skips %v, but without recovery: %v", at, len(got), skips, strictErr)
			}
			next, _ := slices.BinarySearch(edges, at+1)
			before, _ := slices.BinarySearch(starts, edges[next-1])
			after, _ := slices.BinarySearch(starts, edges[next])
			tail := want[after:]
			if len(got) < before+len(tail) || len(got) > len(want) || !slices.Equal(got[:before], want[:before]) || !slices.Equal(got[len(got)-len(tail):], tail) {
				t.Fatalf("damage at %d lost records outside %d to %d: %v", at, before, after, skips)
			}
			if len(skips) > 0 && (len(skips) > 1 || skips[0].End != int64(edges[next])) {
				t.Fatalf("damage at %d: skips %v, want one to %d", at, skips, edges[next])
			}
		}
	})
}

func TestTrailingZerosAreDamage(t *testing.T) {
	want := makeRecords(5, 40)
	eachLayout(t, "snappy", func(t *testing.T, wo seqfile.WriterOptions, ro seqfile.ReaderOptions) {
		r := must(seqfile.NewReader(bytes.NewReader(append(write(t, want, wo), make([]byte, 64)...)), ro))
		count := 0
		for r.Next() {
			count++
		}
		if count != len(want) || !errors.Is(r.Err(), seqfile.ErrCorrupt) {
			t.Errorf("got %d records: %v", count, r.Err())
		}
	})
}

func TestRefusedHeaders(t *testing.T) {
	good := string(write(t, nil, seqfile.WriterOptions{Compression: seqfile.Block}))
	for file, want := range map[string]string{
		"":                "not a SequenceFile: it is empty",
		"SEQUEL\n":        "not a SequenceFile",
		"SEQ\tname\n":     "not a SequenceFile",
		"RCF\x01":         "it is a Hive RCFile",
		"SEQ\x07":         "version 7 is not supported",
		"SEQ\x06\xff":     "a length is negative",
		"SEQ\x03\xff\xff": "has the length -1",
		"SEQ\x06\x01a\x01b\x00\x00\xff\xff\xff\xff":              "-1 metadata entries",
		strings.Replace(good, "DefaultCodec", "MissingCodec", 1): `"org.apache.hadoop.io.compress.MissingCodec" is not supported`,
	} {
		_, err := seqfile.NewReader(strings.NewReader(file), seqfile.ReaderOptions{})
		expectError(t, err, want)
	}
}

func TestSizeLimit(t *testing.T) {
	want := []record{{1, strings.Repeat("small", 30)}, {2, strings.Repeat("x", 100_000)}}
	eachLayout(t, "zlib", func(t *testing.T, wo seqfile.WriterOptions, ro seqfile.ReaderOptions) {
		ro.MaxSize = 50_000
		got, err := read(bytes.NewReader(write(t, want, wo)), ro)
		if !slices.Equal(got, want[:1]) || !errors.Is(err, seqfile.ErrTooLarge) {
			t.Errorf("got %d records: %v", len(got), err)
		}
	})
}

func TestLengthsDoNotAllocate(t *testing.T) {
	plain := string(write(t, nil, seqfile.WriterOptions{}))
	blocks := string(write(t, nil, seqfile.WriterOptions{Compression: seqfile.Block}))
	sync := "\xff\xff\xff\xff" + blocks[len(blocks)-16:]
	for _, file := range []string{
		plain + "\x3f\x00\x00\x00\x00\x00\x00\x08" + strings.Repeat("x", 50_000),
		blocks + sync + "\x01\x8c\x3f\x00\x00\x00",
		blocks + sync + "\x8c\x7f\xff\xff\xff\x00\x00\x00\x00",
		"SEQ\x06\x01a\x01b\x00\x00\x7f\xff\xff\xff\x8c\x3f\x00\x00\x00",
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := read(strings.NewReader(file), seqfile.ReaderOptions{})
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; err == nil || allocated > 1<<20 {
			t.Errorf("allocated %d bytes for a file of %d: %v", allocated, len(file), err)
		}
	}
}

var errDevice = errors.New("the device failed")

func TestReadErrorIsNeverSkipped(t *testing.T) {
	eachLayout(t, "snappy", func(t *testing.T, wo seqfile.WriterOptions, ro seqfile.ReaderOptions) {
		file := write(t, makeRecords(10, 40), wo)
		ro.Recover = func(s seqfile.Skip) { t.Errorf("skipped %v", s) }
		for size := range len(file) + 1 {
			if _, err := read(io.MultiReader(bytes.NewReader(file[:size]), iotest.ErrReader(errDevice)), ro); !errors.Is(err, errDevice) {
				t.Fatalf("failure after %d bytes: %v", size, err)
			}
		}
	})
}

// A failingWriter fails one call.
type failingWriter struct{ calls, failAt int }

func (w *failingWriter) Write(p []byte) (int, error) {
	if w.calls++; w.calls == w.failAt {
		return 0, errDevice
	}
	return len(p), nil
}

func TestEveryWriteErrorIsReported(t *testing.T) {
	eachLayout(t, "snappy", func(t *testing.T, wo seqfile.WriterOptions, _ seqfile.ReaderOptions) {
		value := string(make([]byte, 300_000))
		for failAt := 1; ; failAt++ {
			dst := &failingWriter{failAt: failAt}
			w, err := seqfile.NewTypedWriter[int64, string](dst, wo)
			if err == nil {
				for range 12 {
					_ = w.Append(1, value)
				}
				err = w.Close()
			}
			if dst.calls < failAt {
				check(t, err)
				return
			}
			if !errors.Is(err, errDevice) || dst.calls != failAt {
				t.Fatalf("write %d failed, of %d made: %v", failAt, dst.calls, err)
			}
		}
	})
}

// checkAnyBytes reads a file that may be anything. The number of goroutines must not change what it gives.
func checkAnyBytes(t *testing.T, file []byte) {
	for _, onSkip := range []func(seqfile.Skip){nil, func(seqfile.Skip) {}} {
		serial, serialErr := text(bytes.NewReader(file), seqfile.ReaderOptions{MaxSize: 1 << 20, Goroutines: 1, Recover: onSkip})
		parallel, parallelErr := text(bytes.NewReader(file), seqfile.ReaderOptions{MaxSize: 1 << 20, Goroutines: 3, Recover: onSkip})
		if serial != parallel || (serialErr == nil) != (parallelErr == nil) {
			t.Fatalf("one goroutine gives %d bytes and %v; three give %d and %v", len(serial), serialErr, len(parallel), parallelErr)
		}
	}
	if r, err := seqfile.NewReader(bytes.NewReader(file), seqfile.ReaderOptions{MaxSize: 1 << 20}); err == nil {
		check(t, r.Split(int64(len(file)/2), int64(len(file))))
		collect(r)
	}
}

func seedFiles(t testing.TB) (files [][]byte) {
	records := makeRecords(8, 30)
	files = append(files, write(t, records, seqfile.WriterOptions{SyncInterval: 80, Metadata: map[string]string{"k": "v"}}))
	for _, codec := range []string{"zlib", "gzip", "bzip2", "snappy", "lz4", "zstd"} {
		for _, compression := range []seqfile.Compression{seqfile.Record, seqfile.Block} {
			files = append(files, write(t, records, seqfile.WriterOptions{Compression: compression, Codec: codec, SyncInterval: 80, BlockSize: 80}))
		}
	}
	return files
}

func FuzzReader(f *testing.F) {
	for _, file := range seedFiles(f) {
		f.Add(file)
	}
	f.Fuzz(checkAnyBytes)
}

func TestSeededMutations(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, seed := range seedFiles(t) {
		for range 100 {
			file := slices.Clone(seed)
			for range 1 + random.IntN(3) {
				at := random.IntN(len(file) - 8)
				if file[at] = byte(random.Uint32()); random.IntN(4) == 0 {
					file = slices.Delete(file, at, at+random.IntN(8))
				}
			}
			checkAnyBytes(t, file)
		}
	}
}
