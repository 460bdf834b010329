package streaming_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gohadoop/gohadoop/streaming"
	"github.com/gohadoop/gohadoop/streaming/streamingtest"
)

const compress = "mapreduce.output.fileoutputformat.compress"

// Each format's output, read back in splits of several sizes, is what went in.
func TestFormatsReadWhatTheyWrite(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	var lines []string
	for range 8000 {
		lines = append(lines, fmt.Sprintf("%016x\t%020d\n", r.Uint64(), r.Uint64()))
	}
	slices.Sort(lines)
	text := strings.Join(lines, "")
	s := newSandbox(t, files{"in": text})

	type format struct {
		name string
		out  streaming.OutputFormat[string, string]
		in   streaming.InputFormat[string, string]
	}
	plain := format{"text", nil, streaming.KeyValueInput()}
	sequence := format{"sequence", streaming.SequenceFileOutput[string, string](), streaming.SequenceFileInput[string, string]()}
	mapFile := format{"map", streaming.MapFileOutput[string, string](), streaming.SequenceFileTextInput()}
	for i, c := range []struct {
		format
		codec, kind, file string
	}{
		{plain, "gzip", "", "part-r-00000.gz"},
		{plain, "bzip2", "", "part-r-00000.bz2"},
		{plain, "org.apache.hadoop.io.compress.SnappyCodec", "", "part-r-00000.snappy"},
		{plain, "lz4", "", "part-r-00000.lz4"},
		{plain, "zstd", "", "part-r-00000.zst"},
		{plain, "DefaultCodec", "", "part-r-00000.deflate"},
		{sequence, "", "", "part-r-00000"},
		{sequence, "snappy", "RECORD", "part-r-00000"},
		{sequence, "zlib", "BLOCK", "part-r-00000"},
		{mapFile, "", "", "part-r-00000/index"},
		{mapFile, "lz4", "BLOCK", "part-r-00000/data"},
	} {
		write := streaming.Sort(streaming.Read(streaming.KeyValueInput()))
		write.Output = c.out
		with := settings{"bzip2.compress.blocksize": "1", "io.seqfile.compress.blocksize": "20000"}
		if c.codec != "" {
			with[compress], with[compress+".codec"], with[compress+".type"] = "true", c.codec, c.kind
		}
		stored := fmt.Sprint("stored", i)
		if _, err := s.run(t.Context(), jobOf(write), with, stored, "in"); err != nil {
			t.Fatal(err)
		}
		if data, ok := s.tree(stored)[c.file]; !ok || c.kind == "BLOCK" && len(data) > len(text) {
			t.Errorf("%s %s: %s has %d bytes", c.name, c.codec, c.file, len(data))
		}
		for _, size := range []string{"7001", "50000", "1g"} {
			if _, err := s.run(t.Context(), jobOf(streaming.Sort(streaming.Read(c.in))), settings{splitSize: size}, stored+size, stored); err != nil {
				t.Fatal(err)
			}
			if s.tree(stored + size)["part-r-00000"] != text {
				t.Errorf("%s %s, in splits of %s: wrong records", c.name, c.codec, size)
			}
		}

		// A file that is cut short fails the job.
		if name := stored + "/" + c.file; !strings.HasSuffix(name, "index") {
			if err := os.Truncate(name, int64(len(s.tree(stored)[c.file])-9)); err != nil {
				t.Fatal(err)
			}
			_, err := s.run(t.Context(), jobOf(streaming.Sort(streaming.Read(c.in))), settings{splitSize: "50000"}, "cut", stored)
			checkError(t, err, c.file)
		}
	}

	_, err := s.run(t.Context(), jobOf(streaming.Sort(streaming.Read(streaming.SequenceFileInput[string, int32]()))), nil, "out", "stored6")
	checkError(t, err, "IntWritable")
	_, err = s.run(t.Context(), jobOf(streaming.Sort(streaming.Read(sequence.in))), nil, "out", "in")
	checkError(t, err, "not a SequenceFile")
	unnamed := streaming.Sort(readings())
	unnamed.Output = streaming.SequenceFileOutput[reading, int64]()
	_, err = s.run(t.Context(), jobOf(unnamed), nil, "out", "in")
	checkError(t, err, "JavaClass")
}

func TestMultipleOutputs(t *testing.T) {
	long := streaming.NamedOutput[int64, string]{Name: "long/words"}
	plan := streaming.MapReduce(streaming.Map(streaming.TextInput(), func(c *countContext, offset int64, line string) error {
		if len(line) > 3 {
			long.Emit(c.Task, offset, line)
		}
		return words(c, offset, line)
	}), streaming.Reduce(sum))
	plan.Reducers, plan.TotalOrder = 2, true
	text := streaming.TextOutput[string, int]()
	in := input{Lines: []string{"ab", "acid", "ba", "bb"}}

	plan.Output = streaming.SplitOutput(text, func(word string, _ int) string { return "by/" + word[:1] })
	checkFiles(t, streamingtest.Run(t, jobOf(plan), in).Files,
		files{"long/words-m-00000": "3\tacid\n", "by/a-r-00000": "ab\t1\nacid\t1\n", "by/b-r-00001": "ba\t1\nbb\t1\n"})
	plan.Output = streaming.NullOutput[string, int]()
	checkFiles(t, streamingtest.Run(t, jobOf(plan), in).Files, files{"long/words-m-00000": "3\tacid\n"})
	plan.Output = streaming.LazyOutput(text)
	checkFiles(t, streamingtest.Run(t, jobOf(plan), input{Lines: []string{"a"}}).Files, files{"part-r-00001": "a\t1\n"})

	plan.Output = streaming.SplitOutput(text, func(word string, _ int) string { return word })
	_, err := streamingtest.Try(t, jobOf(plan), input{Lines: []string{"../x"}})
	checkError(t, err, "outside the output folder")
}

func TestTwoTasksCannotWriteOneFile(t *testing.T) {
	plan := streaming.MapOnly(streaming.Map(streaming.TextInput(), func(c *countContext, _ int64, _ string) error {
		_, err := c.Create("dir/same")
		return err
	}))
	_, err := streamingtest.Try(t, jobOf(plan), input{Files: files{"a": "1", "b": "2"}})
	checkError(t, err, "another task has also written the output file dir/same")
}
