package streaming

import (
	"fmt"

	"github.com/gohadoop/gohadoop/internal/codec"
	"github.com/gohadoop/gohadoop/internal/lines"
)

const linesPerMapSetting = "mapreduce.input.lineinputformat.linespermap"

// NLineInput is like [TextInput], but makes a task of every line, or of as many as
// the setting mapreduce.input.lineinputformat.linespermap says. It suits a small
// file whose lines each stand for much work.
func NLineInput() InputFormat[int64, string] { return nLineInput{} }

type nLineInput struct{ textInput }

func (nLineInput) Splits(t *Task) ([]Split, error) {
	n := t.settings.Int(linesPerMapSetting, 1)
	if n < 1 {
		return nil, fmt.Errorf("%s is %d, but must be at least 1", linesPerMapSetting, n)
	}
	files, err := t.FileSplits(nil)
	if err != nil {
		return nil, err
	}
	t.planning.taskForEach = true
	var splits []Split
	for _, file := range files {
		if splits, err = appendLineSplits(t, splits, file, n); err != nil {
			return nil, fmt.Errorf("%s: %w", file.fileName(), err)
		}
	}
	return splits, nil
}

func appendLineSplits(t *Task, splits []Split, file Split, n int) ([]Split, error) {
	if compression, err := codec.BySuffix(file.Path); err != nil || compression != nil {
		return nil, fmt.Errorf("a compressed file cannot be cut into splits of %d lines", n)
	}
	text, err := t.Open(file.Path)
	if err != nil {
		return nil, err
	}
	defer text.Close()
	delimiter := recordDelimiter(t)
	reader, endSize := lines.NewReader(text, delimiter, readBufferSize), int64(max(len(delimiter), 1))
	for begin := int64(0); ; begin = reader.Offset() {
		t.KeepAlive()
		for range n {
			if _, ok := reader.Next(); !ok {
				break
			}
		}
		switch {
		case reader.Err() != nil || reader.Offset() == begin:
			return splits, reader.Err()
		case len(splits) == maxSplits:
			return nil, fmt.Errorf("there would be more than %d splits: raise %s", maxSplits, linesPerMapSetting)
		}
		// A line belongs to the split that holds the line end before it.
		split := Split{Path: file.Path, Start: max(begin-endSize, 0)}
		split.Length = max(reader.Offset()-endSize-split.Start, min(begin, 1))
		if begin == endSize {
			split.Data = afterEmptyLine
		}
		splits = append(splits, split)
	}
}

// afterEmptyLine marks a second split that starts at offset 0, as the first does.
var afterEmptyLine = []byte{1}

func (f nLineInput) Read(t *Task, split Split, yield func(int64, string) bool) error {
	return f.textInput.Read(t, split, func(offset int64, line string) bool {
		return offset == 0 && len(split.Data) > 0 || yield(offset, line)
	})
}
