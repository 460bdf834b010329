package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/codec"
	"github.com/gohadoop/gohadoop/internal/seqconf"
	"github.com/gohadoop/gohadoop/internal/seqtext"
	"github.com/gohadoop/gohadoop/internal/seqtool"
	"github.com/gohadoop/gohadoop/internal/storage"
	"github.com/gohadoop/gohadoop/seqfile"
)

// seqSettings are the flags of every seq command.
type seqSettings struct {
	Define  map[string]string `short:"D" mapsep:"none" placeholder:"KEY=VALUE" help:"A Hadoop setting, such as fs.defaultFS or zlib.compress.level."`
	MaxSize byteSize          `default:"1g" placeholder:"SIZE" help:"Refuse a record, block or line that is larger than this (${default})."`

	paths *storage.Resolver
}

// AfterRun is called by kong when the command has ended.
func (s *seqSettings) AfterRun() error { //nolint:unparam // It is kong's hook.
	if s.paths != nil {
		s.paths.Close()
	}
	return nil
}

// ProvideTool is called by kong for each Run method that takes a Tool.
func (s *seqSettings) ProvideTool() (*seqtool.Tool, error) {
	settings, err := conf.FromEnvironment()
	if err != nil {
		return nil, err
	}
	for key, value := range s.Define {
		settings.Set(key, value)
	}
	s.paths, err = storage.NewResolver(settings)
	r := settings.Reader()
	tool := &seqtool.Tool{
		Paths: s.paths, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr,
		MaxSize: int(s.MaxSize), Tuning: seqconf.WriterOptions(r),
	}
	return tool, cmp.Or(err, r.Err())
}

// A byteSize is written as in Hadoop's settings, such as 64m.
type byteSize int

func (s *byteSize) UnmarshalText(text []byte) error {
	settings := conf.New()
	settings.Set("size", string(text))
	size := settings.Reader().Bytes("size", 0)
	if size <= 0 || size > math.MaxInt32+1 {
		return fmt.Errorf("%q is not a size from 1 to 2g, such as 64m", text)
	}
	*s = byteSize(min(size, math.MaxInt32))
	return nil
}

type recoverFlag struct {
	Recover bool `help:"After damage, go on from the next sync, and report what was skipped."`
}

type mapFlag struct {
	Map bool `help:"Make a MapFile. The keys must be in order."`
}

type fieldFlags struct {
	KeyFields   fieldList `placeholder:"TYPES" help:"The fields of the key's class, such as int,utf,long. The types are boolean, byte, short, int, long, vint, vlong, float, double, text, utf, utf8, bytes, md5, null, raw (the rest, in hex) and TYPE[]."`
	ValueFields fieldList `placeholder:"TYPES" help:"The same for values."`
}

func (f fieldFlags) layout(asJSON bool) seqtool.Layout {
	return seqtool.Layout{JSON: asJSON, Keys: f.KeyFields.format, Values: f.ValueFields.format}
}

type fieldList struct{ format *seqtext.Format }

func (l *fieldList) UnmarshalText(text []byte) (err error) {
	l.format, err = seqtext.ForFields(string(text))
	return err
}

type outputFlags struct {
	Compression *seqfile.Compression `placeholder:"TYPE" help:"none, record or block. The default is the input's, or else block if there is a --codec."`
	Codec       string               `placeholder:"NAME" help:"zlib, gzip, bzip2, snappy, lz4 or zstd. The default is the input's, or else zlib."`
	Metadata    map[string]string    `mapsep:"none" placeholder:"NAME=VALUE" help:"An entry for the header."`
	Force       bool                 `help:"Replace an existing file."`
}

// Validate is called by kong, so that these are errors of usage.
func (f *outputFlags) Validate() error {
	if f.Codec == "" {
		return nil
	}
	if f.Compression != nil && *f.Compression == seqfile.None {
		return errors.New("--codec needs --compression record or block")
	}
	_, err := codec.ByName(f.Codec)
	return err
}

func (f *outputFlags) encoding(mapFile bool) seqtool.Encoding {
	return seqtool.Encoding{Compression: f.Compression, Codec: f.Codec, Metadata: f.Metadata, MapFile: mapFile}
}
