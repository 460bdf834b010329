// Package journal keeps a state on disk as an image and a log of the changes
// since. It knows nothing of what the records mean.
//
//	image      a record with the generation N, the state's records, an empty record
//	journal-N  records of changes, then zeros that were written ahead
package journal

import (
	"errors"
	"fmt"
	"os"
	"sync"

	"github.com/gohadoop/gohadoop/localcluster/internal/disk"
)

const (
	// Space is written ahead in steps of growth bytes, so that syncing a record
	// need not also sync a new file size.
	growth = 256 << 10
	// A checkpoint is due when the journal outgrows both this and the image.
	// That bounds the time to open, at a constant cost for each change.
	minCheckpointSize = 4 << 20
)

// Journal is safe for concurrent use, within the limits that Checkpoint states.
type Journal struct {
	dir string

	mu       sync.Mutex
	written  sync.Cond
	pending  []byte // records that are not in the file yet
	appended int64  // bytes of records ever appended
	synced   int64  // how many of those are on disk
	start    int64  // the value of appended where the current file starts
	writing  bool
	err      error // latched, since nothing after a lost record may be kept

	imageSize int64

	// These belong to whoever set writing.
	file       *os.File
	generation uint64
	allocated  int64
	spare      []byte
}

// Open passes every record of the image and the journal to load, which must not
// keep it. The folder must have been through [Format].
func Open(dir string, load func(record []byte) error) (*Journal, error) {
	j := &Journal{dir: dir}
	j.written.L = &j.mu
	if err := j.readImage(load); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(j.path(j.generation), os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	j.file = file
	if err := j.replay(load); err != nil {
		file.Close()
		return nil, err
	}
	os.Remove(j.path(j.generation - 1)) // left if a crash cut a checkpoint short
	return j, nil
}

func (j *Journal) replay(load func([]byte) error) error {
	records, err := newRecordReader(j.file)
	if err != nil {
		return err
	}
	for {
		record, err := records.next()
		if errors.Is(err, errBadRecord) {
			break
		}
		if err == nil {
			err = load(record)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", j.file.Name(), err)
		}
	}
	if err := records.checkTail(); err != nil {
		return err
	}
	j.appended, j.synced, j.allocated = records.offset, records.offset, records.offset
	return j.file.Truncate(records.offset)
}

// Append queues a record, which is safe once a later Sync has returned.
func (j *Journal) Append(record []byte) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.pending = appendRecord(j.pending, record)
	j.appended += int64(headerSize + len(record))
}

// Sync waits until all records appended so far are on disk. Callers that arrive
// during a write share the next one.
func (j *Journal) Sync() error {
	j.mu.Lock()
	defer j.mu.Unlock()
	for goal := j.appended; j.synced < goal && j.err == nil; {
		if j.writing {
			j.written.Wait()
			continue
		}
		batch, offset := j.pending, j.synced-j.start
		j.pending, j.writing = j.spare[:0], true
		j.mu.Unlock()
		err := j.write(batch, offset)
		j.mu.Lock()
		j.spare, j.writing, j.err = batch, false, err
		j.synced += int64(len(batch))
		j.written.Broadcast()
	}
	return j.err
}

func (j *Journal) write(batch []byte, offset int64) error {
	if end := offset + int64(len(batch)); end > j.allocated {
		batch = append(batch, make([]byte, growth)...)
		j.allocated = end + growth
	}
	if _, err := j.file.WriteAt(batch, offset); err != nil {
		return err
	}
	return disk.SyncData(j.file)
}

// Err returns the error that stopped the journal, if one has.
func (j *Journal) Err() error {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.err
}

// CheckpointDue reports whether the journal has grown enough to be replaced.
func (j *Journal) CheckpointDue() bool {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.err == nil && j.appended-j.start > max(minCheckpointSize, j.imageSize)
}

// Close syncs the journal and closes its file.
func (j *Journal) Close() error {
	return errors.Join(j.Sync(), j.file.Close())
}
