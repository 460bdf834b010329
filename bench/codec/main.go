// Codec times gohadoop's codecs beside Hadoop 3.4's in a warm JVM, in memory, and prints a Markdown
// table. Records are timed on one core. Streams use every core, which Hadoop's cannot. Both sides
// read what Hadoop wrote. Hadoop has no zstd without its native library, so that is left out.
//
//	go run ./interop/fetch
//	go run ./bench/codec [-cases REGEXP] [-rounds N] [-input FILE.gz]
package main

import (
	"compress/gzip"
	"context"
	"embed"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"regexp"

	"github.com/gohadoop/gohadoop/bench/internal/measure"
	"github.com/gohadoop/gohadoop/internal/codec"
	"github.com/gohadoop/gohadoop/interop/hadoop"
)

//go:embed java
var javaSources embed.FS

const mb = 1_000_000

var cases = []benchCase{
	{codec.Snappy, 50, 8 * mb}, {codec.Snappy, 100_000, 32 * mb}, {codec.Snappy, 32 * mb, 32 * mb},
	{codec.Lz4, 50, 8 * mb}, {codec.Lz4, 100_000, 32 * mb}, {codec.Lz4, 32 * mb, 32 * mb},
	{codec.Default, 50, 4 * mb}, {codec.Default, 100_000, 16 * mb}, {codec.Default, 16 * mb, 16 * mb},
	{codec.Gzip, 16 * mb, 16 * mb},
	{codec.Bzip2, 10 * mb, 10 * mb},
}

func main() {
	pattern := flag.String("cases", "", "run the cases whose title matches this `regexp`")
	rounds := flag.Int("rounds", 3, "timed runs of each side")
	input := flag.String("input", "/usr/share/dictd/gcide.dict.dz", "a gzip `file` of 32 MB or more; the default is Debian's dict-gcide")
	flag.Parse()
	if err := run(*pattern, *input, *rounds); err != nil {
		fmt.Fprintln(os.Stderr, "codec:", err)
		os.Exit(1)
	}
}

func run(pattern, input string, rounds int) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	wanted, err := regexp.Compile(pattern)
	if err != nil {
		return err
	}
	text, err := readText(input, 32*mb)
	if err != nil {
		return fmt.Errorf("%s: %w", input, err)
	}
	jvm, err := hadoop.V3.Open()
	if err != nil {
		return err
	}
	if jvm, err = jvm.ForThroughput().Compile(ctx, javaSources); err != nil {
		return err
	}
	table := measure.NewTable(os.Stdout)
	for _, c := range cases {
		if !wanted.MatchString(c.title()) {
			continue
		}
		if err := c.compare(ctx, table, jvm, text[:c.size], rounds); err != nil {
			return fmt.Errorf("%s: %w", c.title(), err)
		}
	}
	return nil
}

func readText(path string, size int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	r, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	text := make([]byte, size)
	_, err = io.ReadFull(r, text)
	return text, err
}
