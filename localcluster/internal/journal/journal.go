// Package journal keeps a state on disk as an image and a log of the changes
// since. It knows nothing of what the records mean.
//
//	image      a record with the generation N, the state's records, an empty record
//	journal-N  records of changes, then zeros that were written ahead
package journal

import (
	"cmp"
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

	mu         sync.Mutex
	file       *os.File
	generation uint64
	size       int64 // of the records in file
	allocated  int64 // of file, with the zeros
	imageSize  int64
	scratch    []byte

	appended, synced uint64 // records
	syncing          bool
	syncDone         sync.Cond
	err              error // latched, since nothing after a lost record may be kept
}

// Open passes every record of the image and the journal to load, which must not
// keep it. The folder must have been through [Format].
func Open(dir string, load func(record []byte) error) (*Journal, error) {
	j := &Journal{dir: dir}
	j.syncDone.L = &j.mu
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
	j.size, j.allocated = records.offset, records.offset
	return j.file.Truncate(records.offset)
}

// Append writes a record, which then survives the death of the process. It
// survives a loss of power once a later Sync has returned. Err and Sync report a
// failure.
func (j *Journal) Append(record []byte) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.err != nil {
		return
	}
	j.scratch = appendRecord(j.scratch[:0], record)
	end := j.size + int64(len(j.scratch))
	if end > j.allocated {
		j.scratch = append(j.scratch, make([]byte, growth)...)
		j.allocated = end + growth
	}
	_, j.err = j.file.WriteAt(j.scratch, j.size)
	j.size = end
	j.appended++
}

// Sync waits until all records appended so far are on disk. Callers that arrive
// during one sync share the next.
func (j *Journal) Sync() error {
	j.mu.Lock()
	defer j.mu.Unlock()
	for goal := j.appended; j.synced < goal && j.err == nil; {
		if j.syncing {
			j.syncDone.Wait()
			continue
		}
		file, appended := j.file, j.appended
		j.syncing = true
		j.mu.Unlock()
		err := disk.SyncData(file)
		j.mu.Lock()
		j.syncing, j.synced, j.err = false, appended, cmp.Or(j.err, err)
		j.syncDone.Broadcast()
	}
	return j.err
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
	return j.err == nil && j.size > max(minCheckpointSize, j.imageSize)
}

// Close syncs the journal and closes its file.
func (j *Journal) Close() error {
	return errors.Join(j.Sync(), j.file.Close())
}
