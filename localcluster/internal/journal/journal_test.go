package journal

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func open(dir string) (j *Journal, records []string, err error) {
	j, err = Open(dir, func(record []byte) error {
		records = append(records, string(record))
		return nil
	})
	return j, records, err
}

// reopen returns the records in dir, and appends more.
func reopen(t *testing.T, dir string, more ...string) []string {
	t.Helper()
	j, records, err := open(dir)
	check(t, err)
	for _, record := range more {
		j.Append([]byte(record))
	}
	check(t, j.Close())
	return records
}

// sample returns a folder with three records, and its journal's name and records.
func sample(t *testing.T) (dir, name string, content []byte) {
	dir = t.TempDir()
	check(t, Format(dir))
	reopen(t, dir, "one", "two", "six")
	name = filepath.Join(dir, "journal-1")
	content, err := os.ReadFile(name)
	check(t, err)
	return dir, name, content[:3*(headerSize+3)]
}

func TestWriteCutAtAnyPointLosesOnlyItself(t *testing.T) {
	dir, name, content := sample(t)
	for cut := range len(content) + 1 {
		for _, zeros := range []int{0, 100} {
			check(t, os.WriteFile(name, append(content[:cut:cut], make([]byte, zeros)...), 0o600))
			reopen(t, dir, "next")
			want := slices.Concat([]string{"one", "two", "six"}[:cut/(headerSize+3)], []string{"next"})
			if got := reopen(t, dir); !slices.Equal(got, want) {
				t.Fatalf("cut at %d before %d zeros: got %q, want %q", cut, zeros, got, want)
			}
		}
	}
}

func TestDamageBeforeTheLastRecordIsRefused(t *testing.T) {
	dir, name, content := sample(t)
	for i := range 2 * (headerSize + 3) {
		damaged := slices.Clone(content)
		damaged[i] ^= 0x40
		check(t, os.WriteFile(name, damaged, 0o600))
		if _, _, err := open(dir); err == nil || !strings.Contains(err.Error(), "journal-1 is damaged") {
			t.Fatalf("byte %d: got %v", i, err)
		}
		if kept, _ := os.ReadFile(name); !slices.Equal(kept, damaged) {
			t.Fatalf("byte %d: the journal was changed", i)
		}
	}
}

func TestCheckpointReplacesTheHistory(t *testing.T) {
	dir, old, _ := sample(t)
	j, _, err := open(dir)
	check(t, err)
	for !j.CheckpointDue() {
		j.Append(make([]byte, 1<<20))
	}
	check(t, j.Checkpoint(slices.Values([][]byte{[]byte("state")})))
	j.Append([]byte("later"))
	if _, err := os.Stat(old); j.CheckpointDue() || err == nil {
		t.Error("the old journal is still there")
	}
	check(t, j.Close())
	if got := reopen(t, dir); !slices.Equal(got, []string{"state", "later"}) {
		t.Errorf("got %q", got)
	}

	name := filepath.Join(dir, imageName)
	image, err := os.ReadFile(name)
	check(t, err)
	for cut := range image {
		check(t, os.WriteFile(name, image[:cut], 0o600))
		if _, _, err := open(dir); err == nil || !strings.Contains(err.Error(), "image is damaged") {
			t.Fatalf("image cut at %d: got %v", cut, err)
		}
	}
}

func TestRecordIsInTheFileWhenSyncReturns(t *testing.T) {
	dir, name, _ := sample(t)
	j, _, err := open(dir)
	check(t, err)
	var writers sync.WaitGroup
	for i := range 50 {
		writers.Go(func() {
			record := fmt.Sprintf("<%d>", i)
			j.Append([]byte(record))
			err := j.Sync()
			if content, _ := os.ReadFile(name); err != nil || !strings.Contains(string(content), record) {
				t.Errorf("%s is not in the file: %v", record, err)
			}
		})
	}
	writers.Wait()
	check(t, j.Close())
}

func TestFailedWriteStopsTheJournal(t *testing.T) {
	dir, _, _ := sample(t)
	j, _, err := open(dir)
	check(t, err, j.file.Close())
	j.Append([]byte("lost"))
	if j.Sync() == nil || j.Err() == nil || j.Checkpoint(slices.Values([][]byte(nil))) == nil {
		t.Error("the journal went on after a failed write")
	}
	if got := reopen(t, dir); len(got) != 3 {
		t.Errorf("got %q", got)
	}
}
