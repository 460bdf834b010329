package seqfile_test

import (
	"bytes"
	"fmt"
	"log"
	"os"

	"github.com/gohadoop/gohadoop/seqfile"
)

func Example() {
	var file bytes.Buffer
	w, err := seqfile.NewTypedWriter[string, int32](&file, seqfile.WriterOptions{Compression: seqfile.Block, Codec: "snappy"})
	if err != nil {
		log.Fatal(err)
	}
	for count, word := range []string{"apple", "pear"} {
		if err := w.Append(word, int32(count)); err != nil {
			log.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		log.Fatal(err)
	}

	r, err := seqfile.NewReader(&file, seqfile.ReaderOptions{})
	if err != nil {
		log.Fatal(err)
	}
	for word, count := range seqfile.Records[string, int32](r) {
		fmt.Println(word, count)
	}
	if err := r.Err(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// apple 0
	// pear 1
}

func ExampleReader_Split() {
	file, err := os.Open("../testdata/seqfile/none.seq")
	if err != nil {
		panic(err)
	}
	defer file.Close()
	r, err := seqfile.NewReader(file, seqfile.ReaderOptions{})
	if err != nil {
		panic(err)
	}
	for start := int64(0); start < 8000; start += 4000 {
		if err := r.Split(start, start+4000); err != nil {
			panic(err)
		}
		count := 0
		for r.Next() {
			count++
		}
		fmt.Println(start, count, r.Err())
	}
	// Output:
	// 0 45 <nil>
	// 4000 15 <nil>
}

func ExampleMapReader() {
	var data, index bytes.Buffer
	w, err := seqfile.NewMapWriter[int64, string](&data, &index, seqfile.WriterOptions{})
	if err != nil {
		log.Fatal(err)
	}
	for n := range int64(1000) {
		if err := w.Append(n*n, fmt.Sprint(n, " squared")); err != nil {
			log.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		log.Fatal(err)
	}

	m, err := seqfile.NewMapReader[int64, string](bytes.NewReader(data.Bytes()), &index, seqfile.ReaderOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Get(144))
	for key, value := range m.From(997_000) {
		fmt.Println(key, value)
	}
	// Output:
	// 12 squared true <nil>
	// 998001 999 squared
}
