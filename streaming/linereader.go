package streaming

import (
	"fmt"
	"io"

	"github.com/gohadoop/gohadoop/internal/codec"
	"github.com/gohadoop/gohadoop/internal/lines"
)

const (
	readBufferSize = 128 << 10
	// maxLineCount bounds the bytes that are read again to number a failed line.
	maxLineCount = 1 << 30
)

func recordDelimiter(t *Task) []byte {
	return []byte(t.settings.String(delimiterSetting, ""))
}

// A lineReader reads the lines of a split, compressed or not.
type lineReader struct {
	*lines.Split
	task        *Task
	split       Split
	compression *codec.Codec
	file        *inputFile
	decoder     io.Closer
}

func openLines(t *Task, split Split) (r *lineReader, err error) {
	r = &lineReader{task: t, split: split}
	if r.compression, err = codec.BySuffix(split.Path); err != nil {
		return nil, err
	}
	if r.file, err = openSplit(t, split); err != nil {
		return nil, err
	}
	if r.Split, err = r.start(recordDelimiter(t)); err != nil {
		r.close()
		return nil, err
	}
	t.SetPosition(r.position)
	return r, nil
}

func (r *lineReader) start(delimiter []byte) (*lines.Split, error) {
	start, end, size := r.split.Start, r.split.Start+r.split.Length, r.file.size
	switch {
	case r.compression == nil || size == 0:
		from, err := lines.SyncPoint(r.file, start, delimiter)
		if err == nil {
			_, err = r.file.Seek(from, io.SeekStart)
		}
		if err != nil {
			return nil, err
		}
		beyond := func(offset int64) bool { return offset >= end }
		buffer := int(min(r.split.Length+512, readBufferSize))
		return lines.NewSplit(r.file, from, start, beyond, delimiter, buffer), nil
	case start == 0 && end == size || !r.compression.Splittable():
		decoder := r.compression.NewReader(r.file, r.task.runtime.Cores)
		r.decoder = decoder
		return lines.NewSplit(decoder, 0, 0, func(int64) bool { return false }, delimiter, readBufferSize), nil
	}
	blocks := codec.NewSplitReader(r.file, size, start, end)
	beyond := func(offset int64) bool {
		owned, known := blocks.Owned()
		return known && offset-start >= owned
	}
	return lines.NewSplit(blocks, start, start, beyond, delimiter, readBufferSize), nil
}

// finish is called after the last line. Its error is the file's, and no line's.
func (r *lineReader) finish() error {
	r.task.SetPosition(r.split.fileName)
	return r.Err()
}

func (r *lineReader) close() {
	if r.decoder != nil {
		_ = r.decoder.Close()
	}
	r.file.close()
}

// position describes the current line. Counting lines would need every split
// before this one, so that waits until a line has failed.
func (r *lineReader) position() string {
	name := r.split.fileName()
	if r.compression != nil && r.split.Start > 0 {
		return fmt.Sprintf("%s, %d bytes into the blocks from byte %d", name, r.LineOffset-r.split.Start, r.split.Start)
	}
	if line, ok := r.lineNumber(); ok {
		return fmt.Sprintf("%s, line %d (byte %d)", name, line, r.LineOffset)
	}
	return fmt.Sprintf("%s, byte %d", name, r.LineOffset)
}

func (r *lineReader) lineNumber() (number int, ok bool) {
	file, err := r.task.Open(r.split.Path)
	if err != nil {
		return 0, false
	}
	defer file.Close()
	var text io.Reader = file
	if r.compression != nil {
		decoder := r.compression.NewReader(file, 1)
		defer decoder.Close()
		text = decoder
	}
	before := lines.NewReader(text, recordDelimiter(r.task), readBufferSize)
	for number, ok = 1, r.LineOffset <= maxLineCount; ok && before.Offset() < r.LineOffset; number++ {
		_, ok = before.Next()
	}
	return number, ok
}
