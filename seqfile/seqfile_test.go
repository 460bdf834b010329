package seqfile_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"

	"github.com/gohadoop/gohadoop/seqfile"
	"github.com/gohadoop/gohadoop/writable"
)

type record struct {
	Key   int64
	Value string
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// makeRecords returns records with rising keys, and values of up to maxSize bytes.
func makeRecords(count, maxSize int) []record {
	random := rand.New(rand.NewPCG(uint64(count), uint64(maxSize)))
	records := make([]record, count)
	for i := range records {
		word := fmt.Sprint(random.Uint64(), " ")
		records[i] = record{int64(2 * i), strings.Repeat(word, maxSize/2+1)[:random.IntN(maxSize+1)]}
	}
	return records
}

func write(t testing.TB, records []record, options seqfile.WriterOptions) []byte {
	t.Helper()
	var file bytes.Buffer
	w := must(seqfile.NewTypedWriter[int64, string](&file, options))
	for _, r := range records {
		check(t, w.Append(r.Key, r.Value))
	}
	check(t, w.Close())
	return file.Bytes()
}

func collect(r *seqfile.Reader) (records []record) {
	for key, value := range seqfile.Records[int64, string](r) {
		records = append(records, record{key, value})
	}
	return records
}

func read(file io.Reader, options seqfile.ReaderOptions) ([]record, error) {
	r, err := seqfile.NewReader(file, options)
	if err != nil {
		return nil, err
	}
	records := collect(r)
	return records, r.Err()
}

// eachLayout runs a test on the three layouts, with syncs close together, on one goroutine and on several.
func eachLayout(t *testing.T, codec string, test func(*testing.T, seqfile.WriterOptions, seqfile.ReaderOptions)) {
	for _, compression := range []seqfile.Compression{seqfile.None, seqfile.Record, seqfile.Block} {
		for _, goroutines := range []int{1, 3} {
			options := seqfile.WriterOptions{Compression: compression, SyncInterval: 100, BlockSize: 100, Goroutines: goroutines}
			if compression != seqfile.None {
				options.Codec = codec
			}
			t.Run(fmt.Sprintf("compression=%v/goroutines=%d", compression, goroutines), func(t *testing.T) {
				test(t, options, seqfile.ReaderOptions{Goroutines: goroutines})
			})
		}
	}
}

func TestRoundTrip(t *testing.T) {
	for _, codec := range []string{"zlib", "deflate", "gzip", "bzip2", "snappy", "lz4", "zstd"} {
		t.Run("codec="+codec, func(t *testing.T) {
			eachLayout(t, codec, func(t *testing.T, wo seqfile.WriterOptions, ro seqfile.ReaderOptions) {
				for _, want := range [][]record{nil, makeRecords(1, 0), makeRecords(20, 300)} {
					got, err := read(iotest.DataErrReader(iotest.OneByteReader(bytes.NewReader(write(t, want, wo)))), ro)
					if err != nil || !slices.Equal(got, want) {
						t.Errorf("read %d of %d records: %v", len(got), len(want), err)
					}
				}
			})
		})
	}
}

func TestLargeFiles(t *testing.T) {
	// Many batches; records round the buffer's size; and more than is decompressed ahead, in a batch and in a record.
	huge := append(makeRecords(3, 10), record{7, strings.Repeat("x", 9<<20)}, record{8, "last"})
	inputs := [][]record{makeRecords(60000, 60), makeRecords(60, 200_000), huge}
	eachLayout(t, "snappy", func(t *testing.T, wo seqfile.WriterOptions, ro seqfile.ReaderOptions) {
		wo.SyncInterval, wo.BlockSize = 0, 0
		for _, want := range inputs {
			if got, err := read(bytes.NewReader(write(t, want, wo)), ro); err != nil || !slices.Equal(got, want) {
				t.Errorf("read %d of %d records: %v", len(got), len(want), err)
			}
		}
	})
}

func TestHeader(t *testing.T) {
	metadata := map[string]string{"b": "", "a": "世界"}
	file := write(t, nil, seqfile.WriterOptions{Compression: seqfile.Block, Codec: "snappy", Metadata: metadata})
	want := seqfile.Header{
		Version: 6, KeyClass: "org.apache.hadoop.io.LongWritable", ValueClass: "org.apache.hadoop.io.Text",
		Compression: seqfile.Block, Codec: "org.apache.hadoop.io.compress.SnappyCodec", Metadata: metadata,
	}
	if diff := cmp.Diff(want, must(seqfile.ReadHeader(bytes.NewReader(file), seqfile.ReaderOptions{}))); diff != "" {
		t.Error(diff)
	}
}

func TestOldVersions(t *testing.T) {
	const classes = "\x21org.apache.hadoop.io.LongWritable\x19org.apache.hadoop.io.Text"
	const codec = "\x2aorg.apache.hadoop.io.compress.DefaultCodec"
	want := makeRecords(20, 30)
	for _, old := range []struct {
		header      string
		compression seqfile.Compression
	}{
		{"SEQ\x03\x00\x04long\x00\x19org.apache.hadoop.io.Text\x01", seqfile.Record},
		{"SEQ\x04" + classes + "\x01\x01", seqfile.Block},
		{"SEQ\x05" + classes + "\x01\x01" + codec, seqfile.Block},
	} {
		file := write(t, want, seqfile.WriterOptions{Compression: old.compression})
		fromMarker := file[len("SEQ6"+classes+"11"+codec+"meta"):]
		got, err := read(io.MultiReader(strings.NewReader(old.header), bytes.NewReader(fromMarker)), seqfile.ReaderOptions{})
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("version %d: read %d records: %v", old.header[3], len(got), err)
		}
	}
}

// checkSplits reads a file in splits of one size, which together must give want.
func checkSplits(t *testing.T, file []byte, size int64, options seqfile.ReaderOptions, want []record) {
	t.Helper()
	var got []record
	r := must(seqfile.NewReader(bytes.NewReader(file), options))
	for start := int64(0); start < int64(len(file)); start += size {
		check(t, r.Split(start, start+size))
		got = append(got, collect(r)...)
		check(t, r.Err())
	}
	if !slices.Equal(got, want) {
		t.Fatalf("splits of %d bytes give %d records, want %d", size, len(got), len(want))
	}
}

func TestSplits(t *testing.T) {
	few, many := makeRecords(25, 40), makeRecords(3000, 1000)
	eachLayout(t, "snappy", func(t *testing.T, wo seqfile.WriterOptions, ro seqfile.ReaderOptions) {
		file := write(t, few, wo)
		for size := range int64(len(file)) {
			checkSplits(t, file, size+1, ro, few)
		}
		wo.SyncInterval, wo.BlockSize = 40_000, 40_000 // Syncs now lie beyond the buffer.
		file = write(t, many, wo)
		checkSplits(t, file, 4093, ro, many)
		checkSplits(t, file, 100_003, ro, many)
	})
}

func TestOffsetsAndSyncs(t *testing.T) {
	records := makeRecords(300, 100)
	eachLayout(t, "snappy", func(t *testing.T, wo seqfile.WriterOptions, ro seqfile.ReaderOptions) {
		wo.SyncInterval, wo.BlockSize = 0, 0
		var file bytes.Buffer
		w := must(seqfile.NewTypedWriter[int64, string](&file, wo))
		var offsets []int64
		for _, r := range records {
			offsets = append(offsets, must(w.Offset()))
			check(t, w.Append(r.Key, r.Value))
			check(t, w.Sync())
		}
		check(t, w.Close())
		r := must(seqfile.NewReader(bytes.NewReader(file.Bytes()), ro))
		expect := func(i int) {
			t.Helper()
			if !r.Next() || !bytes.Equal(r.Key(), writable.AppendLong(nil, records[i].Key)) {
				t.Fatalf("record %d has the key %x: %v", i, r.Key(), r.Err())
			}
		}
		for i := len(records) - 2; i >= 0; i-- {
			check(t, r.SeekTo(offsets[i]))
			expect(i)
			check(t, r.SeekTo(r.Offset()))
			expect(i)
			check(t, r.Sync(offsets[i]+1))
			expect(i + 1)
		}
	})
}

func TestNoAllocationForEachRecord(t *testing.T) {
	eachLayout(t, "snappy", func(t *testing.T, wo seqfile.WriterOptions, ro seqfile.ReaderOptions) {
		wo.SyncInterval, wo.BlockSize = 0, 0
		var file bytes.Buffer
		w := must(seqfile.NewTypedWriter[int64, string](&file, wo))
		if n := testing.AllocsPerRun(50000, func() { _ = w.Append(1, "value") }); n > 0 {
			t.Errorf("%v allocations for each record written", n)
		}
		check(t, w.Close())
		r := must(seqfile.NewReader(&file, ro))
		if n := testing.AllocsPerRun(50000, func() { r.Next() }); n > 0 || r.Key() == nil {
			t.Errorf("%v allocations for each record read: %v", n, r.Err())
		}
	})
}

func TestWrongTypes(t *testing.T) {
	file := write(t, makeRecords(3, 10), seqfile.WriterOptions{})
	r := must(seqfile.NewReader(bytes.NewReader(file), seqfile.ReaderOptions{}))
	for range seqfile.Records[int32, string](r) {
		t.Fatal("got a record")
	}
	expectError(t, r.Err(), "the key class is org.apache.hadoop.io.LongWritable, but int32 stands for")

	r = must(seqfile.NewReader(bytes.NewReader(file), seqfile.ReaderOptions{}))
	for range seqfile.Records[struct{ N int32 }, string](r) {
		t.Fatal("got a record")
	}
	expectError(t, r.Err(), "key: writable: only 4 of the value's 8 bytes were read")
}

func expectError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want %q", err, want)
	}
}

func TestBadWriterOptions(t *testing.T) {
	for want, options := range map[string]seqfile.WriterOptions{
		`codec "lzo" is not supported`:         {Compression: seqfile.Block, Codec: "lzo"},
		"needs record or block compression":    {Codec: "gzip"},
		"Compression(7) is not":                {Compression: 7},
		"negative":                             {BlockSize: -1},
		"the value class is com.example.Other": {ValueClass: "com.example.Other"},
	} {
		_, err := seqfile.NewTypedWriter[int64, string](io.Discard, options)
		expectError(t, err, want)
	}
	_, err := seqfile.NewTypedWriter[int64, record](io.Discard, seqfile.WriterOptions{})
	expectError(t, err, "need a Java class name")
}

func TestUnwritableRecordIsLeftOut(t *testing.T) {
	eachLayout(t, "snappy", func(t *testing.T, wo seqfile.WriterOptions, ro seqfile.ReaderOptions) {
		var file bytes.Buffer
		w := must(seqfile.NewTypedWriter[int64, writable.UTF8](&file, wo))
		check(t, w.Append(1, "a"))
		if _, ok := errors.AsType[*writable.EncodeError](w.Append(2, writable.UTF8(make([]byte, 70000)))); !ok {
			t.Error("a string over the limit gave no EncodeError")
		}
		expectError(t, w.AppendRaw(nil, nil), "both empty")
		check(t, w.Append(3, "c"))
		check(t, w.Close())
		expectError(t, w.Append(4, "d"), "closed")
		if got, err := text(&file, ro); got != "1\ta\n3\tc\n" || err != nil {
			t.Errorf("the file holds %q, %v", got, err)
		}
	})
}

func text(file io.Reader, options seqfile.ReaderOptions) (string, error) {
	r, err := seqfile.NewReader(file, options)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	for key, value := range r.Text() {
		fmt.Fprintf(&out, "%s\t%s\n", key, value)
	}
	return out.String(), r.Err()
}

func TestRecordsOfNoBytes(t *testing.T) {
	eachLayout(t, "zlib", func(t *testing.T, wo seqfile.WriterOptions, ro seqfile.ReaderOptions) {
		var file bytes.Buffer
		w := must(seqfile.NewTypedWriter[writable.Null, writable.Null](&file, wo))
		for range 250 {
			check(t, w.Append(writable.Null{}, writable.Null{}))
		}
		check(t, w.Close())
		if got, err := text(&file, ro); got != strings.Repeat("(null)\t(null)\n", 250) || err != nil {
			t.Errorf("got %d lines, %v", strings.Count(got, "\n"), err)
		}
	})
}
