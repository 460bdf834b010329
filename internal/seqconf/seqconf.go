// Package seqconf reads Hadoop's settings for compression and SequenceFiles.
package seqconf

import (
	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/seqfile"
)

// WriterOptions returns the levels and sizes that the settings ask for. A bad value is latched in r.
func WriterOptions(r *conf.Reader) seqfile.WriterOptions {
	return seqfile.WriterOptions{
		Levels: seqfile.Levels{
			ZlibLevel:      r.Trimmed("zlib.compress.level", ""),
			Bzip2BlockSize: r.Int("bzip2.compress.blocksize", 0),
			ZstdLevel:      r.Int("io.compression.codec.zstd.level", 0),
			Lz4HC:          r.Bool("io.compression.codec.lz4.use.lz4hc", false),
		},
		BlockSize:     r.Int("io.seqfile.compress.blocksize", 0),
		IndexInterval: r.Int("io.map.index.interval", 0),
	}
}
