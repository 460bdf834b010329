package seqtool

import (
	"cmp"
	"context"
	"maps"

	"github.com/gohadoop/gohadoop/seqfile"
)

// Encoding says how to write a file.
type Encoding struct {
	// Compression, if nil, is the input's, or else block if there is a Codec.
	Compression *seqfile.Compression
	Codec       string
	Metadata    map[string]string // added to the input's
	MapFile     bool
}

// writerOptions settles the compression, given that of the input, if there is one.
func (t *Tool) writerOptions(e Encoding, input seqfile.Header) seqfile.WriterOptions {
	o := t.Tuning
	o.Codec = e.Codec
	switch {
	case e.Compression != nil:
		o.Compression = *e.Compression
	case input.Compression == seqfile.None && o.Codec != "":
		o.Compression = seqfile.Block
	default:
		o.Compression = input.Compression
	}
	if o.Compression != seqfile.None {
		o.Codec = cmp.Or(o.Codec, input.Codec)
	}
	o.KeyClass, o.ValueClass = input.KeyClass, input.ValueClass
	o.Metadata = map[string]string{}
	maps.Copy(o.Metadata, input.Metadata)
	maps.Copy(o.Metadata, e.Metadata)
	return o
}

// Convert copies a SequenceFile's records, classes and metadata into a file with another compression.
func (t *Tool) Convert(ctx context.Context, from, to string, encoding Encoding) error {
	r, in, err := t.openRecords(ctx, from)
	if err != nil {
		return err
	}
	defer in.Close()
	return t.produceRecords(ctx, to, encoding, r.Header(), func(add appendFunc) error {
		for r.Next() {
			if err := add(r.Key(), r.Value()); err != nil {
				return err
			}
		}
		return cmp.Or(r.Err(), in.Close()) // Windows cannot replace a file that is open.
	})
}
