package codec

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
)

var (
	// ErrCorrupt is matched by errors about data that is damaged or in another format.
	ErrCorrupt = errors.New("invalid data")
	// ErrTooLarge is matched by errors about data that needs more memory than a limit allows.
	ErrTooLarge = errors.New("decompressed data is larger than the limit")
)

// signatures are the starts of formats that turn up under the wrong suffix.
var signatures = [...]struct{ magic, name, suffix string }{
	{"\x1f\x8b\x08", "gzip data", ".gz"},
	{"\x78\x9c", "zlib data", ".deflate"},
	{"BZh", "bzip2 data", ".bz2"},
	{"\x28\xb5\x2f\xfd", "zstd data", ".zst"},
	{"\x04\x22\x4d\x18", "the LZ4 frame format of the lz4 command", ""},
	{"\x02\x21\x4c\x18", "the legacy LZ4 frame format of the lz4 command", ""},
	{"LZ4Block", "the stream format of lz4-java", ""},
	{"\xff\x06\x00\x00sNaPpY", "the snappy framing format", ""},
	{"\x82SNAPPY\x00", "the stream format of snappy-java", ""},
	{"\x89LZO", "lzop data", ""},
	{"\xfd7zXZ", "xz data", ""},
	{"PK\x03\x04", "a zip archive", ""},
	{"PAR1", "a Parquet file", ""},
	{"SEQ\x06", "a SequenceFile", ""},
}

const longestSignature = 10

// explain turns a format's error into one for users. head is the start of the data.
func (c *Codec) explain(err error, head []byte) error {
	for _, s := range &signatures {
		if s.suffix != c.suffix && bytes.HasPrefix(head, []byte(s.magic)) {
			return fmt.Errorf("%s: %w: this is %s, which Hadoop's %s does not read",
				c.name, ErrCorrupt, s.name, strings.TrimPrefix(c.class, javaPackage))
		}
	}
	switch {
	case errors.Is(err, ErrTooLarge):
		return fmt.Errorf("%s: %w", c.name, err)
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return fmt.Errorf("%s: the data is cut short: %w", c.name, io.ErrUnexpectedEOF)
	}
	return fmt.Errorf("%s: %w: %s", c.name, ErrCorrupt, strings.TrimPrefix(err.Error(), c.name+": "))
}
