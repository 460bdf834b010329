package shuffle

import (
	"fmt"
	"os"
	"sync"
)

// slabSize is the unit in which workers take memory from the store.
const slabSize = 4 << 20

// A Store owns a job's runs: in memory up to a limit, and then in temporary
// files. It is safe for concurrent use.
type Store struct {
	// Small says that there will be little data, and no need for huge pages,
	// each of which takes long to clear. Set it before the store is used.
	Small bool

	dir string

	mu     sync.Mutex
	holds  int // Close is the release of the first
	left   int64
	arenas [][]byte
	files  []*spillFile
}

// NewStore returns a store that keeps up to memory bytes of runs in memory, and
// the rest in dir.
func NewStore(memory int64, dir string) *Store {
	return &Store{dir: dir, holds: 1, left: memory}
}

// NewWorker returns a worker with an arena of the given size, which is not
// taken from the store's memory for runs.
func (s *Store) NewWorker(arenaSize int) (*Worker, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	arena, err := s.allocate(arenaSize)
	return &Worker{Arena: arena, store: s}, err
}

// takeSlab returns nil once the memory is used up.
func (s *Store) takeSlab() ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	size := min(s.left, slabSize)
	if size <= 0 {
		return nil, nil
	}
	s.left -= size
	return s.allocate(int(size))
}

func (s *Store) allocate(size int) ([]byte, error) {
	arena, err := allocate(size)
	if err != nil {
		return nil, err
	}
	if !s.Small {
		preferHugePages(arena)
	}
	s.arenas = append(s.arenas, arena)
	return arena, nil
}

// Hold puts off the effect of closing the worker's store until release is called.
func (w *Worker) Hold() (release func()) {
	w.store.mu.Lock()
	defer w.store.mu.Unlock()
	w.store.holds++
	return w.store.Close
}

// Close frees all memory and files, as soon as no worker is held.
func (s *Store) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.holds--; s.holds > 0 {
		return
	}
	for _, arena := range s.arenas {
		release(arena)
	}
	for _, file := range s.files {
		file.discard()
	}
	s.arenas, s.files = nil, nil
}

// A spillFile is a temporary file that one goroutine appends to.
type spillFile struct {
	*os.File
	size   int64
	linked bool // the file has a name, which is ours to remove
}

func (s *Store) createFile() (*spillFile, error) {
	file, err := os.CreateTemp(s.dir, "gohadoop-spill-")
	if err != nil {
		return nil, spillError(err)
	}
	// Without a name the file cannot outlive the process, however that ends.
	// Windows refuses, and gets its turn in discard.
	spill := &spillFile{File: file, linked: os.Remove(file.Name()) != nil}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.files = append(s.files, spill)
	return spill, nil
}

func (f *spillFile) append(block []byte) error {
	n, err := f.Write(block)
	f.size += int64(n)
	if err != nil {
		return spillError(err)
	}
	return nil
}

func (f *spillFile) discard() {
	if f.Close() == nil && f.linked {
		_ = os.Remove(f.Name())
	}
}

func spillError(err error) error { return fmt.Errorf("spill map output to disk: %w", err) }
