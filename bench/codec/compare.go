package main

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"

	"github.com/gohadoop/gohadoop/bench/internal/measure"
	"github.com/gohadoop/gohadoop/internal/codec"
	"github.com/gohadoop/gohadoop/interop/hadoop"
)

// A benchCase is a stream if it has one record.
type benchCase struct {
	codec            *codec.Codec
	recordSize, size int
}

func (c benchCase) isStream() bool { return c.recordSize == c.size }

func (c benchCase) title() string {
	if c.isStream() {
		return fmt.Sprintf("%s, a stream of %d MB", c.codec.Name(), c.size/mb)
	}
	return fmt.Sprintf("%s, %d MB in records of %d bytes", c.codec.Name(), c.size/mb, c.recordSize)
}

func (c benchCase) compare(ctx context.Context, table *measure.Table, jvm hadoop.JVM, text []byte, rounds int) error {
	javaTimes, javaRecords, err := c.runJava(ctx, jvm, text, rounds)
	if err != nil {
		return err
	}
	written, read := bytes.Repeat(text, 2), slices.Clone(text) // with their pages touched, as Java's are
	clear(read)
	contender := func(name string, work func() error) measure.Contender {
		return measure.Contender{Name: name, Run: func(context.Context) (measure.Sample, error) { return measure.Call(work) }}
	}
	ours, err := measure.Compare(ctx, rounds,
		contender("gohadoop", func() (err error) { written, err = c.write(written[:0], text); return err }),
		contender("gohadoop", func() error { return c.read(read, javaRecords) }))
	if err != nil {
		return err
	}
	back, err := c.codec.Decompress(nil, written, len(text))
	if err != nil || !bytes.Equal(back, text) || !bytes.Equal(read, text) {
		return errors.Join(errors.New("the data came back changed"), err)
	}

	ratio := float64(len(written)) / float64(len(slices.Concat(javaRecords...)))
	table.Add(fmt.Sprintf("write %s; %.0f%% of Hadoop's size", c.title(), 100*ratio), measure.Target{},
		ours[0], measure.Result{Name: "Hadoop", Sample: javaTimes["write"]})
	table.Add("read it", measure.Target{}, ours[1], measure.Result{Name: "Hadoop", Sample: javaTimes["read"]})
	return nil
}

func (c benchCase) write(dst, text []byte) ([]byte, error) {
	if c.isStream() {
		out := bytes.NewBuffer(dst)
		w := c.codec.NewWriter(out, runtime.GOMAXPROCS(0))
		_, err := w.Write(text)
		err = errors.Join(err, w.Close())
		return out.Bytes(), err
	}
	for record := range slices.Chunk(text, c.recordSize) {
		dst = c.codec.Compress(dst, record)
	}
	return dst, nil
}

func (c benchCase) read(text []byte, records [][]byte) (err error) {
	if c.isStream() {
		r := c.codec.NewReader(bytes.NewReader(records[0]), runtime.GOMAXPROCS(0))
		defer r.Close()
		_, err = io.ReadFull(r, text)
		return err
	}
	text = text[:0]
	for _, record := range records {
		if text, err = c.codec.Decompress(text, record, c.recordSize); err != nil {
			return err
		}
	}
	return nil
}

func (c benchCase) runJava(ctx context.Context, jvm hadoop.JVM, text []byte, rounds int) (times map[string]measure.Sample, records [][]byte, err error) {
	dir, err := os.MkdirTemp("", "gohadoop-bench-")
	if err != nil {
		return nil, nil, err
	}
	defer os.RemoveAll(dir)
	input, output := filepath.Join(dir, "input"), filepath.Join(dir, "output")
	if err := os.WriteFile(input, text, 0o600); err != nil {
		return nil, nil, err
	}
	report, err := hadoop.Output(jvm.Command(ctx, "Peer", c.codec.Class(), strconv.Itoa(c.recordSize), strconv.Itoa(rounds), input, output))
	if err != nil {
		return nil, nil, err
	}
	rest, err := os.ReadFile(output)
	if err != nil {
		return nil, nil, err
	}
	for len(rest) > 0 {
		end := 4 + binary.BigEndian.Uint32(rest)
		records, rest = append(records, rest[4:end]), rest[end:]
	}
	times, err = measure.Reported(report)
	return times, records, err
}
