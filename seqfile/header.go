package seqfile

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/gohadoop/gohadoop/internal/codec"
	"github.com/gohadoop/gohadoop/writable"
)

// A file starts with a header. Numbers are big-endian.
//
//	"SEQ" version:1
//	key class, value class    as Text; before version 4, as UTF8
//	compressed:1
//	block-compressed:1        from version 4
//	codec class               as Text, if compressed; before version 5 it is always zlib
//	count:4 (name value)...   metadata as Text, from version 6
//	marker:16                 random; a sync is ff ff ff ff and then the marker
const (
	magic = "SEQ"

	oldestVersion   = 3
	blockVersion    = 4
	codecVersion    = 5
	metadataVersion = 6
	currentVersion  = 6

	syncEscape = "\xff\xff\xff\xff"
	markerSize = 16
	syncSize   = len(syncEscape) + markerSize

	maxClassName = 1 << 16
)

type syncMark [syncSize]byte

// Compression says which parts of a file are compressed together.
type Compression int

// Hadoop's compression types.
const (
	None   Compression = iota
	Record             // each value on its own
	Block              // the keys and the values of many records
)

var compressionNames = []string{"none", "record", "block"}

func (c Compression) String() string {
	if c < None || c > Block {
		return fmt.Sprintf("Compression(%d)", int(c))
	}
	return compressionNames[c]
}

// MarshalText returns "none", "record" or "block".
func (c Compression) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText takes "none", "record" or "block", in any case.
func (c *Compression) UnmarshalText(text []byte) error {
	i := slices.Index(compressionNames, strings.ToLower(strings.TrimSpace(string(text))))
	if i < 0 {
		return fmt.Errorf("the compression type %q is not none, record or block", text)
	}
	*c = Compression(i)
	return nil
}

// A Header describes a file.
type Header struct {
	Version     int
	KeyClass    string // the full name, even if the file has an old alias such as "long"
	ValueClass  string
	Compression Compression
	Codec       string // the Java class; empty without compression
	Metadata    map[string]string
}

// ReadHeader reads only the header, so it works even if the codec is unknown. It may read past the header.
func ReadHeader(r io.Reader, options ReaderOptions) (Header, error) {
	options = options.withDefaults(r)
	h, _, err := readHeader(&source{r: r}, options)
	return h, err
}

// A headerParser latches its first error.
type headerParser struct {
	src   *source
	limit int
	err   error
}

func (p *headerParser) next(n int) *writable.DataInput {
	in := &writable.DataInput{Borrow: true}
	if size := p.src.offset() + int64(n); p.err == nil && size > int64(p.limit) {
		p.err = tooLarge("header", size, p.limit)
	}
	if p.err == nil {
		p.err = p.src.need(n)
	}
	if p.err == nil {
		in.Reset(p.src.take(n))
	}
	return in
}

func (p *headerParser) string(length, limit int) string {
	if p.err == nil && (length < 0 || length > limit) {
		p.err = corruptf("a string in the header has the length %d", length)
	}
	return string(p.next(length).Next(length))
}

func (p *headerParser) text(limit int) string {
	if p.err != nil {
		return ""
	}
	var length, size int
	length, size, p.err = p.src.peekVInt(0)
	p.next(size)
	return p.string(length, limit)
}

func (p *headerParser) class(version int) string {
	if version < blockVersion {
		return writable.ForClass(p.string(int(p.next(2).ReadShort()), maxClassName)).Name()
	}
	return writable.ForClass(p.text(maxClassName)).Name()
}

func (p *headerParser) flag() bool {
	b := p.next(1).ReadInt8()
	if b != 0 && b != 1 {
		p.err = corruptf("a compression flag in the header is %d", b)
	}
	return b == 1
}

func (p *headerParser) version() int {
	if err := p.src.need(len(magic) + 1); err != nil && !isDamage(err) {
		p.err = err
		return 0
	}
	switch start := p.src.buffered(); {
	case len(start) == 0:
		p.err = fmt.Errorf("%w: it is empty", ErrNotSequenceFile)
	case bytes.HasPrefix(start, []byte("RCF\x01")):
		p.err = errRCFile
	case len(start) <= len(magic) || !bytes.HasPrefix(start, []byte(magic)) || start[len(magic)] >= '\t':
		p.err = ErrNotSequenceFile // It may be text that starts with SEQ.
	default:
		version := int(p.src.take(len(magic) + 1)[len(magic)])
		if version < oldestVersion || version > currentVersion {
			p.err = fmt.Errorf("SequenceFile version %d is not supported, only %d to %d", version, oldestVersion, currentVersion)
		}
		return version
	}
	return 0
}

var errRCFile = fmt.Errorf("%w: it is a Hive RCFile", ErrNotSequenceFile)

func readHeader(src *source, options ReaderOptions) (h Header, sync syncMark, err error) {
	p := headerParser{src: src, limit: max(options.MaxSize, 4*maxClassName)}
	h.Version = p.version()
	h.KeyClass, h.ValueClass = p.class(h.Version), p.class(h.Version)
	if strings.HasSuffix(h.KeyClass, ".RCFile$KeyBuffer") {
		p.err = errRCFile
	}
	compressed, block := p.flag(), h.Version >= blockVersion && p.flag()
	switch {
	case compressed && block:
		h.Compression = Block
	case compressed:
		h.Compression = Record
	case block && p.err == nil:
		p.err = corruptf("the header has blocks without compression")
	}
	if compressed {
		if h.Codec = codec.Default.Class(); h.Version >= codecVersion {
			h.Codec = p.text(maxClassName)
		}
	}
	if h.Version >= metadataVersion {
		h.Metadata = p.metadata()
	}
	copy(sync[copy(sync[:], syncEscape):], p.next(markerSize).Next(markerSize))
	if p.err != nil {
		return Header{}, sync, &Error{Name: options.Name, Err: p.err}
	}
	return h, sync, nil
}

func (p *headerParser) metadata() map[string]string {
	count := p.next(4).ReadInt()
	if count < 0 {
		p.err = corruptf("the header has %d metadata entries", count)
	}
	metadata := map[string]string{}
	for ; count > 0 && p.err == nil; count-- {
		name := p.text(maxLength)
		metadata[name] = p.text(maxLength)
	}
	return metadata
}

func appendHeader(dst []byte, h Header, sync *syncMark) []byte {
	dst = append(append(dst, magic...), currentVersion)
	dst = writable.AppendText(writable.AppendText(dst, h.KeyClass), h.ValueClass)
	dst = writable.AppendBoolean(writable.AppendBoolean(dst, h.Compression != None), h.Compression == Block)
	if h.Compression != None {
		dst = writable.AppendText(dst, h.Codec)
	}
	dst = writable.AppendInt(dst, int32(len(h.Metadata)))
	for _, name := range slices.Sorted(maps.Keys(h.Metadata)) {
		dst = writable.AppendText(writable.AppendText(dst, name), h.Metadata[name])
	}
	return append(dst, sync[len(syncEscape):]...)
}

// allowsEmptyRecords reports whether a record of no bytes can be real. If not,
// it is a run of zeros, such as a crash leaves.
func (h Header) allowsEmptyRecords() bool {
	return writable.ForClass(h.KeyClass).Check(nil) == nil && writable.ForClass(h.ValueClass).Check(nil) == nil
}
