package localcluster_test

import (
	"fmt"
	"io"
	"testing"

	"github.com/gohadoop/gohadoop/localcluster"
)

func benchmarkEachStorage(b *testing.B, run func(*testing.B, func() localcluster.Options)) {
	b.Run("storage=memory", func(b *testing.B) { run(b, func() localcluster.Options { return localcluster.Options{} }) })
	b.Run("storage=folder", func(b *testing.B) {
		run(b, func() localcluster.Options { return localcluster.Options{Dir: b.TempDir()} })
	})
}

func BenchmarkStartAndClose(b *testing.B) {
	benchmarkEachStorage(b, func(b *testing.B, options func() localcluster.Options) {
		for b.Loop() {
			check(b, must(localcluster.New(options())).Close())
		}
	})
}

func BenchmarkMkdir(b *testing.B) {
	benchmarkEachStorage(b, func(b *testing.B, options func() localcluster.Options) {
		client := localcluster.Start(b, options()).Client(b)
		for i := 0; b.Loop(); i++ {
			check(b, client.Mkdir(fmt.Sprint("/", i), 0o755))
		}
	})
}

func BenchmarkWrite(b *testing.B) {
	for _, size := range []int{4 << 10, 64 << 20} {
		b.Run(fmt.Sprint("size=", size), func(b *testing.B) {
			benchmarkEachStorage(b, func(b *testing.B, options func() localcluster.Options) {
				client, data := localcluster.Start(b, options()).Client(b), randomBytes(size)
				b.SetBytes(int64(size))
				for i := 0; b.Loop(); i++ {
					put(b, client, fmt.Sprint("/", i), data)
				}
			})
		})
	}
}

func BenchmarkRead(b *testing.B) {
	benchmarkEachStorage(b, func(b *testing.B, options func() localcluster.Options) {
		client, buf := localcluster.Start(b, options()).Client(b), randomBytes(64<<20)
		put(b, client, "/f", buf)
		b.SetBytes(int64(len(buf)))
		for b.Loop() {
			r := must(client.Open("/f"))
			must(io.ReadFull(r, buf))
			check(b, r.Close())
		}
	})
}
