package seqfile_test

import (
	"bytes"
	"errors"
	"io"
	"iter"
	"maps"
	"slices"
	"testing"

	"github.com/gohadoop/gohadoop/seqfile"
	"github.com/gohadoop/gohadoop/writable"
)

func writeMap(t testing.TB, records []record, options seqfile.WriterOptions) (data, index []byte) {
	t.Helper()
	var dataFile, indexFile bytes.Buffer
	w := must(seqfile.NewMapWriter[int64, string](&dataFile, &indexFile, options))
	for _, r := range records {
		check(t, w.Append(r.Key, r.Value))
	}
	check(t, w.Close())
	return dataFile.Bytes(), indexFile.Bytes()
}

func openMap[K, V any](data, index []byte, options seqfile.ReaderOptions) (*seqfile.MapReader[K, V], error) {
	return seqfile.NewMapReader[K, V](bytes.NewReader(data), bytes.NewReader(index), options)
}

func TestMapFile(t *testing.T) {
	repeated := makeRecords(200, 30)
	for i := range repeated {
		repeated[i].Key = int64(i / 20 * 3)
	}
	eachLayout(t, "snappy", func(t *testing.T, wo seqfile.WriterOptions, ro seqfile.ReaderOptions) {
		wo.IndexInterval = 7
		for _, records := range [][]record{nil, makeRecords(1, 5), repeated, makeRecords(400, 5000)} {
			data, index := writeMap(t, records, wo)
			m := must(openMap[int64, string](data, index, ro))
			for key := int64(2 * len(records)); key >= -1; key-- {
				first := slices.IndexFunc(records, func(r record) bool { return r.Key >= key })
				value, found, err := m.Get(key)
				if want := first >= 0 && records[first].Key == key; err != nil || found != want || found && value != records[first].Value {
					t.Fatalf("Get(%d) = %.20q, %v, %v", key, value, found, err)
				}
				next := -1
				for k, v := range m.From(key) {
					next = slices.Index(records, record{k, v})
					break
				}
				if next != first {
					t.Fatalf("From(%d) starts at record %d, want %d: %v", key, next, first, m.Err())
				}
			}
			var all []record
			for k, v := range m.All() {
				all = append(all, record{k, v})
			}
			if !slices.Equal(all, records) || m.Err() != nil {
				t.Errorf("All gives %d of %d records: %v", len(all), len(records), m.Err())
			}
		}
	})
}

func TestMapWriterRefusesDisorder(t *testing.T) {
	var data, index bytes.Buffer
	w := must(seqfile.NewMapWriter[[]byte, writable.UTF8](&data, &index, seqfile.WriterOptions{IndexInterval: 1}))
	key := []byte("b")
	check(t, w.Append(key, "kept"))
	key[0] = 'a'
	expectError(t, w.Append(key, ""), `"61" comes after "62"`)
	expectError(t, w.Append([]byte("c"), "\xff"), "needs UTF-8")
	check(t, w.Append([]byte("d"), "kept"))
	check(t, w.Close())
	if got := must(text(&index, seqfile.ReaderOptions{})); got != "62\t87\n64\t106\n" {
		t.Errorf("the index holds %q", got)
	}
}

func TestRawKeysHaveTheOrderOfTheirClass(t *testing.T) {
	var data, index bytes.Buffer
	options := seqfile.WriterOptions{KeyClass: "org.apache.hadoop.io.IntWritable", ValueClass: "com.example.Thing", IndexInterval: 2}
	w := must(seqfile.NewMapWriter[seqfile.Raw, seqfile.Raw](&data, &index, options))
	for key := int32(-5); key <= 5; key++ {
		check(t, w.Append(writable.AppendInt(nil, key), []byte{byte(key)}))
	}
	expectError(t, w.Append(writable.AppendInt(nil, -1), nil), `"-1" comes after "5"`)
	check(t, w.Close())
	m := must(openMap[seqfile.Raw, seqfile.Raw](data.Bytes(), index.Bytes(), seqfile.ReaderOptions{}))
	if value, found, err := m.Get(writable.AppendInt(nil, -2)); !found || value[0] != 0xfe {
		t.Errorf("Get = %x, %v, %v", value, found, err)
	}
	options.KeyClass = "com.example.Key"
	_, err := seqfile.NewMapWriter[seqfile.Raw, seqfile.Raw](io.Discard, io.Discard, options)
	expectError(t, err, "the order of the key class com.example.Key is not known")
}

func TestMapReaderNoticesFaults(t *testing.T) {
	data, index := writeMap(t, makeRecords(50, 10), seqfile.WriterOptions{IndexInterval: 5})
	type reversed struct {
		N int64 `writable:"desc"`
	}
	_, err := openMap[reversed, string](data, index, seqfile.ReaderOptions{})
	expectError(t, err, "sorted by another comparator")

	_, err = openMap[int64, string](data, index[:len(index)-1], seqfile.ReaderOptions{})
	expectError(t, err, "cut short")

	starts, _ := layoutOf(data)
	m := must(openMap[int64, string](data[:starts[22]], index, seqfile.ReaderOptions{}))
	for _, lost := range []int64{2 * 23, 2 * 49} {
		if _, _, err := m.Get(lost); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("Get(%d) from data that was cut between records: %v", lost, err)
		}
	}
	for _, records := range []iter.Seq2[int64, string]{m.All(), m.From(2)} {
		if got := maps.Collect(records); len(got) == 0 || !errors.Is(m.Err(), io.ErrUnexpectedEOF) {
			t.Errorf("data that was cut between records gave %d of them, and then %v", len(got), m.Err())
		}
	}
}

func FuzzMapReader(f *testing.F) {
	data, index := writeMap(f, makeRecords(20, 10), seqfile.WriterOptions{IndexInterval: 3})
	var plainIndex bytes.Buffer
	w := must(seqfile.NewTypedWriter[int64, int64](&plainIndex, seqfile.WriterOptions{}))
	for key, offset := range seqfile.Records[int64, int64](must(seqfile.NewReader(bytes.NewReader(index), seqfile.ReaderOptions{}))) {
		check(f, w.Append(key, offset))
	}
	check(f, w.Close())
	f.Add(data, plainIndex.Bytes(), int64(14))
	f.Fuzz(func(t *testing.T, data, index []byte, key int64) {
		m, err := openMap[int64, string](data, index, seqfile.ReaderOptions{MaxSize: 1 << 20})
		if err != nil {
			return
		}
		if _, found, err := m.Get(key); found && err != nil {
			t.Errorf("found, with %v", err)
		}
	})
}

func BenchmarkMapGet(b *testing.B) {
	records := makeRecords(200_000, 100)
	for _, compression := range []seqfile.Compression{seqfile.None, seqfile.Record, seqfile.Block} {
		data, index := writeMap(b, records, seqfile.WriterOptions{Compression: compression})
		m := must(openMap[int64, string](data, index, seqfile.ReaderOptions{}))
		b.Run("compression="+compression.String(), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				if _, found, err := m.Get(records[i*7919%len(records)].Key); !found {
					b.Fatal(err)
				}
			}
		})
	}
}
