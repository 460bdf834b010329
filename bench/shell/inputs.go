package main

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/gohadoop/gohadoop/hdfsfs"
)

// An input lies at /NAME in HDFS and, unless it is only listed, at $L/NAME too.
type input struct {
	name string
	make func(ctx context.Context, b *bench) error
}

// tree is like a table's partitions: 40 folders of 25 folders of 99 files.
var tree = input{"tree", func(ctx context.Context, b *bench) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(256)
	for i := range 40 * 25 * 99 {
		group.Go(func() error {
			name := fmt.Sprintf("/tree/month=%02d/day=%02d/part-%05d", i/99/25, i/99%25, i%99)
			w, err := b.client.Create(ctx, name, hdfsfs.CreateOptions{Parents: true})
			if err != nil {
				return err
			}
			return w.Close()
		})
	}
	return group.Wait()
}}

var smallFiles = input{"small", func(ctx context.Context, b *bench) error {
	random := rand.NewChaCha8([32]byte{1})
	for i := range 2000 {
		if err := writeLocal(b.local(fmt.Sprintf("small/d%02d/f%03d", i/100, i%100)), io.LimitReader(random, 4096)); err != nil {
			return err
		}
	}
	return b.ours(ctx, []string{"-put", b.local("small"), "/"}).Run()
}}

var largeFile = input{"large", func(ctx context.Context, b *bench) error {
	if err := writeLocal(b.local("large"), io.LimitReader(rand.NewChaCha8([32]byte{2}), 1e9)); err != nil {
		return err
	}
	return b.ours(ctx, []string{"-put", b.local("large"), "/"}).Run()
}}

func writeLocal(name string, content io.Reader) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	file, err := os.Create(name)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return cmp.Or(err, file.Close())
}

// digest sums up the names and bytes of a file or tree, without Hadoop's local .crc files.
func digest(files fs.FS, root string) (uint32, error) {
	sum := crc32.NewIEEE()
	err := fs.WalkDir(files, root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(name, ".crc") {
			return err
		}
		file, err := files.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		_, _ = io.WriteString(sum, strings.TrimPrefix(name, root))
		_, err = io.Copy(sum, file)
		return err
	})
	return sum.Sum32(), err
}
