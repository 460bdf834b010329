package shuffle

import (
	"errors"
	"io"
	"os"
)

// Export copies a map task's runs to a new file, and makes them refer to it.
func Export(name string, partitions [][]Run) (err error) {
	file, err := os.Create(name)
	if err != nil {
		return spillError(err)
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	var offset int64
	for _, runs := range partitions {
		for i, run := range runs {
			if err := run.writeTo(file); err != nil {
				return spillError(err)
			}
			runs[i] = Run{Size: run.Size, LargestRecord: run.LargestRecord, Offset: offset, Length: run.Size, FileName: name}
			offset += run.Size
		}
	}
	return nil
}

func (r Run) writeTo(w io.Writer) (err error) {
	for _, block := range r.blocks {
		if _, err := w.Write(block); err != nil {
			return err
		}
	}
	if r.file != nil {
		_, err = io.Copy(w, io.NewSectionReader(r.file, r.Offset, r.Length))
	}
	return err
}

// Import opens the files of runs that other processes have exported.
func (s *Store) Import(runs []Run) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for i := range runs {
		if i > 0 && runs[i].FileName == runs[i-1].FileName {
			runs[i].file = runs[i-1].file
			continue
		}
		file, err := os.Open(runs[i].FileName)
		if err != nil {
			return err
		}
		runs[i].file, s.files = file, append(s.files, &spillFile{File: file})
	}
	return nil
}
