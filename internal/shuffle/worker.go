package shuffle

import (
	"errors"
	"io"
)

// A Worker is the memory and the spill file of one task at a time. It is not
// safe for concurrent use.
type Worker struct {
	// Arena is the running task's, to sort, fold or merge in.
	Arena []byte

	store *Store
	slab  []byte // the unused part of the last slab
	file  *spillFile
}

// Keep reads a source to its end, and keeps it as a run.
func (w *Worker) Keep(source Source) (Run, error) {
	return w.keep(source, &w.file)
}

// keep puts what memory cannot hold in *file, which it creates if need be.
func (w *Worker) keep(source Source, file **spillFile) (Run, error) {
	var run Run
	for {
		block, err := source.read(nil)
		if errors.Is(err, io.EOF) {
			run.LargestRecord = source.largestRecord()
			return run, nil
		}
		if err == nil {
			err = w.extend(&run, block, file)
		}
		if err != nil {
			return Run{}, err
		}
	}
}

func (w *Worker) extend(run *Run, block []byte, file **spillFile) (err error) {
	run.Size += int64(len(block))
	if run.file == nil {
		if len(block) > len(w.slab) && len(block) <= slabSize {
			if w.slab, err = w.store.takeSlab(); err != nil {
				return err
			}
		}
		if len(block) <= len(w.slab) {
			n := copy(w.slab, block)
			run.blocks, w.slab = append(run.blocks, w.slab[:n:n]), w.slab[n:]
			return nil
		}
		if *file == nil {
			if *file, err = w.store.createFile(); err != nil {
				return err
			}
		}
		run.file, run.Offset = (*file).File, (*file).size
	}
	run.Length += int64(len(block))
	return (*file).append(block)
}
