package streaming

import (
	"fmt"
	"iter"

	"github.com/gohadoop/gohadoop/seqfile"
	"github.com/gohadoop/gohadoop/writable"
)

// SequenceFileInput reads SequenceFiles, and the data of MapFiles, whose classes
// are those that K and V stand for. [seqfile.Raw] stands for any class.
func SequenceFileInput[K, V any]() InputFormat[K, V] {
	return sequenceInput[K, V]{seqfile.Records[K, V]}
}

// SequenceFileTextInput reads SequenceFiles of any classes, with each key and
// value as Java prints it.
func SequenceFileTextInput() InputFormat[string, string] {
	return sequenceInput[string, string]{func(r *seqfile.Reader) iter.Seq2[string, string] {
		return func(yield func(string, string) bool) {
			var blocks writable.DataInput
			for key, value := range r.Text() {
				if !yield(asString(blocks.Keep(key)), asString(blocks.Keep(value))) {
					return
				}
			}
		}
	}}
}

// sequenceFileMemory is about what a reader or writer needs, with blocks of the usual size.
const sequenceFileMemory = 6 << 20

type sequenceInput[K, V any] struct {
	records func(*seqfile.Reader) iter.Seq2[K, V]
}

func (sequenceInput[K, V]) Splits(t *Task) ([]Split, error) {
	if _, _, err := recordCodecs[K, V]("input"); err != nil {
		return nil, err
	}
	if t.planning != nil {
		t.planning.mapFiles, t.planning.memory = true, sequenceFileMemory
	}
	return t.FileSplits(func(string) bool { return true })
}

func (f sequenceInput[K, V]) Read(t *Task, split Split, yield func(K, V) bool) error {
	file, err := openSplit(t, split)
	if err != nil {
		return err
	}
	defer file.close()
	options := seqfile.ReaderOptions{Goroutines: t.runtime.Cores, MaxSize: int(t.settings.Bytes("gohadoop.seqfile.max.size", 0))}
	reader, err := seqfile.NewReader(file, options)
	t.SetPosition(split.fileName)
	if err != nil {
		return err
	}
	if err := reader.Split(split.Start, split.Start+split.Length); err != nil {
		return err
	}
	t.SetPosition(func() string { return fmt.Sprintf("%s, byte %d", split.fileName(), reader.Offset()) })
	for key, value := range f.records(reader) {
		if !yield(key, value) {
			return nil
		}
	}
	t.SetPosition(split.fileName) // The reader's errors have their own offsets.
	return reader.Err()
}
