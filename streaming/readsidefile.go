package streaming

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// ReadSideFile calls f for each record of a [Task.SideFile], in a format that reads
// files. An error from the format or from f comes back with the record's position.
func ReadSideFile[K, V any](t *Task, name string, format InputFormat[K, V], f func(key K, value V) error) error {
	path, err := t.SideFile(name)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if info.IsDir() {
		return fmt.Errorf("the side file %s is a folder", name)
	}
	reader := *t
	reader.pipe = nil
	reader.split, reader.position = Split{Path: "file:/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), Length: info.Size()}, nil
	var refused error
	err = format.Read(&reader, reader.split, func(key K, value V) bool {
		refused = f(key, value)
		return refused == nil
	})
	if refused != nil {
		err = refused
	}
	if err != nil {
		return locatedError{reader.locate(err)}
	}
	return nil
}

// A locatedError has its position already, which is not in the task's split.
type locatedError struct{ error }

func (e locatedError) Unwrap() error { return e.error }
