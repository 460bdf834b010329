package main

import (
	"context"

	"github.com/gohadoop/gohadoop/internal/seqtool"
)

type seqCommand struct {
	Info    seqInfo    `cmd:"" help:"Print a file's classes, compression and metadata."`
	Count   seqCount   `cmd:"" help:"Print the number of records."`
	Cat     seqCat     `cmd:"" help:"Print SequenceFiles and compressed text, as hadoop fs -text does."`
	Get     seqGet     `cmd:"" help:"Print the value of a key in a MapFile."`
	Convert seqConvert `cmd:"" help:"Copy a SequenceFile with another compression."`
	Create  seqCreate  `cmd:"" help:"Make a SequenceFile or MapFile from tab-separated text or JSON lines."`
	Pack    seqPack    `cmd:"" help:"Store the files under a folder in one SequenceFile."`
	Unpack  seqUnpack  `cmd:"" help:"Write a packed SequenceFile's files into a folder."`

	seqSettings
}

type seqInfo struct {
	File string `arg:"" help:"A SequenceFile or MapFile, or - for standard input."`
	JSON bool   `help:"Print one JSON object."`
}

func (c *seqInfo) Run(ctx context.Context, tool *seqtool.Tool) error {
	return tool.Info(ctx, c.File, c.JSON)
}

type seqCount struct {
	Files []string `arg:"" name:"file" help:"SequenceFiles, MapFiles or patterns, or - for standard input."`
	recoverFlag
}

func (c *seqCount) Run(ctx context.Context, tool *seqtool.Tool) error {
	tool.Recover = c.Recover
	return tool.Count(ctx, c.Files)
}

type seqCat struct {
	Files []string `arg:"" name:"file" help:"Files, MapFiles or patterns, or - for standard input."`
	JSON  bool     `help:"Print JSON lines of the form {\"key\":...,\"value\":...}."`
	fieldFlags
	recoverFlag
}

func (c *seqCat) Run(ctx context.Context, tool *seqtool.Tool) error {
	tool.Recover = c.Recover
	return tool.Cat(ctx, c.Files, c.layout(c.JSON))
}

type seqGet struct {
	MapFile string `arg:"" name:"mapfile" help:"A MapFile's folder, or a pattern for several."`
	Key     string `arg:"" help:"The key, as cat prints it. Put -- before one that starts with a dash."`
	JSON    bool   `help:"Print the value as JSON."`
	fieldFlags
}

func (c *seqGet) Run(ctx context.Context, tool *seqtool.Tool) error {
	return tool.Get(ctx, c.MapFile, c.Key, c.layout(c.JSON))
}

type seqConvert struct {
	In  string `arg:"" help:"A SequenceFile or MapFile, or - for standard input."`
	Out string `arg:"" help:"The new file."`
	mapFlag
	outputFlags
	recoverFlag
}

func (c *seqConvert) Run(ctx context.Context, tool *seqtool.Tool) error {
	tool.Force, tool.Recover = c.Force, c.Recover
	return tool.Convert(ctx, c.In, c.Out, c.encoding(c.Map))
}

type seqCreate struct {
	In         string `arg:"" help:"Lines of a key, a tab and a value, compressed or not, or - for standard input."`
	Out        string `arg:"" help:"The new file."`
	JSON       bool   `help:"Read JSON lines of the form {\"key\":...,\"value\":...}."`
	KeyClass   string `placeholder:"CLASS" help:"A Java class, or a field type such as long. The default is Text."`
	ValueClass string `placeholder:"CLASS" help:"The same for values."`
	mapFlag
	fieldFlags
	outputFlags
}

func (c *seqCreate) Run(ctx context.Context, tool *seqtool.Tool) error {
	tool.Force = c.Force
	return tool.Create(ctx, c.In, c.Out, seqtool.CreateOptions{
		Layout: c.layout(c.JSON), Encoding: c.encoding(c.Map), KeyClass: c.KeyClass, ValueClass: c.ValueClass,
	})
}

type seqPack struct {
	Dir string `arg:"" help:"The folder to pack."`
	Out string `arg:"" help:"The new SequenceFile, of Text paths and BytesWritable contents."`
	outputFlags
}

func (c *seqPack) Run(ctx context.Context, tool *seqtool.Tool) error {
	tool.Force = c.Force
	return tool.Pack(ctx, c.Dir, c.Out, c.encoding(false))
}

type seqUnpack struct {
	File  string `arg:"" help:"A SequenceFile of paths and contents, or - for standard input."`
	Dir   string `arg:"" help:"The folder to write into. It is made if it is missing."`
	Force bool   `help:"Replace existing files."`
	recoverFlag
}

func (c *seqUnpack) Run(ctx context.Context, tool *seqtool.Tool) error {
	tool.Force, tool.Recover = c.Force, c.Recover
	return tool.Unpack(ctx, c.File, c.Dir)
}
