package streaming

import (
	"errors"
	"io"

	"github.com/gohadoop/gohadoop/internal/task"
)

// An inputFile is a split's file. What is read from it counts as progress.
type inputFile struct {
	File
	size    int64
	runtime *task.Context
	split   Split
}

func openSplit(t *Task, split Split) (*inputFile, error) {
	file, err := t.Open(split.Path)
	if err != nil {
		return nil, err
	}
	size, err := file.Seek(0, io.SeekEnd)
	if err == nil && size < split.Start+split.Length {
		err = errors.New("the file has become shorter since the job started")
	}
	if err == nil {
		_, err = file.Seek(0, io.SeekStart)
	}
	if err != nil {
		_ = file.Close()
		return nil, err
	}
	return &inputFile{file, size, t.runtime, split}, nil
}

func (f *inputFile) Read(buffer []byte) (int, error) { return f.count(f.File.Read(buffer)) }

func (f *inputFile) ReadAt(buffer []byte, offset int64) (int, error) {
	return f.count(f.File.ReadAt(buffer, offset))
}

func (f *inputFile) count(n int, err error) (int, error) {
	if stop := f.runtime.Advance(n); stop != nil {
		return n, stop
	}
	return n, err
}

func (f *inputFile) close() {
	f.runtime.Counters.Counter(task.FileInputGroup, task.BytesRead).Add(f.split.Length)
	_ = f.Close()
}
