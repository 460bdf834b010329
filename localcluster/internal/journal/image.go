package journal

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/gohadoop/gohadoop/localcluster/internal/disk"
)

const imageName = "image"

func (j *Journal) path(generation uint64) string {
	return filepath.Join(j.dir, "journal-"+strconv.FormatUint(generation, 10))
}

// Format makes a folder that holds no records.
func Format(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	j := &Journal{dir: dir}
	if err := j.Checkpoint(slices.Values([][]byte(nil))); err != nil {
		return err
	}
	return j.Close()
}

// Checkpoint replaces the image with records, none of them empty, and starts an
// empty journal. The caller holds back Append and other checkpoints meanwhile.
func (j *Journal) Checkpoint(records iter.Seq[[]byte]) error {
	if err := j.Sync(); err != nil {
		return err
	}
	next := j.generation + 1
	draft := filepath.Join(j.dir, imageName+".new")
	size, err := writeImage(draft, next, records)
	if err != nil {
		os.Remove(draft)
		return err
	}
	// The journal comes first, so that an image without its journal means damage.
	file, err := os.OpenFile(j.path(next), os.O_RDWR|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	if err := os.Rename(draft, filepath.Join(j.dir, imageName)); err != nil {
		file.Close()
		return err
	}
	err = disk.SyncDir(j.dir)

	j.mu.Lock()
	defer j.mu.Unlock()
	if j.file != nil {
		j.file.Close()
	}
	if j.err = err; err == nil {
		os.Remove(j.path(j.generation))
	}
	j.file, j.generation, j.size, j.allocated, j.imageSize = file, next, 0, 0, size
	return err
}

func writeImage(name string, generation uint64, records iter.Seq[[]byte]) (size int64, err error) {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return 0, err
	}
	out := bufio.NewWriterSize(file, 256<<10)
	write := func(record []byte) {
		n, _ := out.Write(appendRecord(out.AvailableBuffer(), record)) // Flush repeats the error
		size += int64(n)
	}
	write(binary.BigEndian.AppendUint64(nil, generation))
	for record := range records {
		write(record)
	}
	write(nil)
	return size, errors.Join(out.Flush(), file.Sync(), file.Close())
}

func (j *Journal) readImage(load func([]byte) error) error {
	file, err := os.Open(filepath.Join(j.dir, imageName))
	if err != nil {
		return err
	}
	defer file.Close()
	records, err := newRecordReader(file)
	if err != nil {
		return err
	}
	j.imageSize = records.size
	for {
		record, err := records.next()
		switch {
		case errors.Is(err, errBadRecord), err == nil && j.generation == 0 && len(record) != 8:
			return records.damaged()
		case err != nil:
		case j.generation == 0:
			j.generation = binary.BigEndian.Uint64(record)
		case len(record) == 0:
			return nil
		default:
			err = load(record)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", file.Name(), err)
		}
	}
}
