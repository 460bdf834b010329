package streaming

import (
	"io"

	"github.com/gohadoop/gohadoop/writable"
)

// WholeFileInput reads each file as one record: its URI and all its bytes.
func WholeFileInput() InputFormat[string, []byte] { return wholeFileInput{} }

type wholeFileInput struct{}

func (wholeFileInput) Splits(t *Task) ([]Split, error) { return t.FileSplits(nil) }

func (wholeFileInput) Read(t *Task, split Split, yield func(string, []byte) bool) error {
	t.SetPosition(split.fileName)
	file, err := openSplit(t, split)
	if err != nil {
		return err
	}
	defer file.close()
	content := make([]byte, file.size)
	if _, err := io.ReadFull(file, content); err != nil {
		return err
	}
	yield(split.Path, content)
	return nil
}

// CombinedInput joins neighbouring splits of a format, so that many small files
// make few tasks: up to 32 MiB each, or the setting
// mapreduce.input.fileinputformat.split.maxsize. [Task.InputFile] follows the
// records from file to file.
//
// A plan with reducers shares small files among its tasks in any case. This is
// for a map-only plan, or a [MapTask] with a costly set-up.
func CombinedInput[K, V any](format InputFormat[K, V]) InputFormat[K, V] {
	return combinedInput[K, V]{format}
}

type combinedInput[K, V any] struct{ format InputFormat[K, V] }

const combinedSplitSize = 32 << 20

func (f combinedInput[K, V]) Splits(t *Task) ([]Split, error) {
	parts, err := f.format.Splits(t)
	if err != nil {
		return nil, err
	}
	codec, err := writable.For[Split]()
	if err != nil {
		return nil, err
	}
	size := t.settings.Bytes(maxSplitSetting, combinedSplitSize)
	var splits []Split
	for _, part := range parts {
		if len(splits) == 0 || splits[len(splits)-1].Length >= size {
			splits = append(splits, Split{})
		}
		last := &splits[len(splits)-1]
		last.Length, last.Data = last.Length+part.Length, codec.Append(last.Data, &part)
	}
	return splits, nil
}

func (f combinedInput[K, V]) Read(t *Task, split Split, yield func(K, V) bool) error {
	codec, err := writable.For[Split]()
	var parts writable.DataInput
	more := true
	for parts.Reset(split.Data); err == nil && more && parts.Len() > 0; {
		codec.Decode(&parts, &t.split)
		if t.position, err = nil, parts.Err(); err == nil {
			err = f.format.Read(t, t.split, func(key K, value V) bool {
				more = yield(key, value)
				return more
			})
		}
	}
	return err
}
