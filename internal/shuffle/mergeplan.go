package shuffle

import "slices"

// Bounds on the buffer through which a merge reads each run that is on disk.
const (
	minReadBuffer = 16 << 10
	maxReadBuffer = 256 << 10
)

// minParallelMerge is the size under which more goroutines cost more than they save.
const minParallelMerge = 1 << 20

// MergeOptions are the settings of [Worker.Merge].
type MergeOptions struct {
	Order Order
	// Cores is how many cores the merge and its reader may use together.
	Cores int
	// Advance is told of the bytes that the final pass has read, from any of its
	// goroutines; earlier passes report zero. An error ends the merge.
	Advance func(bytes int) error
}

// Merge opens a merge of runs, in the worker's arena. If that cannot buffer them
// all, neighbouring runs are first merged into longer ones.
func (w *Worker) Merge(runs []Run, options MergeOptions) (*Merger, error) {
	var passes []*spillFile
	discardAllBut := func(needed []Run) {
		passes = slices.DeleteFunc(passes, func(file *spillFile) bool {
			unused := !slices.ContainsFunc(needed, func(r Run) bool { return r.file == file.File })
			if unused {
				file.discard()
			}
			return unused
		})
	}
	for w.excess(runs) > 0 {
		var file *spillFile
		var err error
		if runs, err = w.mergePass(runs, options, &file); file != nil {
			passes = append(passes, file)
		}
		if discardAllBut(runs); err != nil {
			return nil, err
		}
	}
	merger := w.open(runs, options)
	if len(passes) > 0 {
		merger.stops = append(merger.stops, func() { discardAllBut(nil) })
	}
	return merger, nil
}

// mergeCost is the least memory in which a run can be read: a buffer that holds
// any record, and a copy of a key.
func mergeCost(run Run) int {
	if run.file == nil {
		return 0
	}
	return minReadBuffer + 2*run.LargestRecord
}

// excess returns how much more memory than there is one merge of runs would
// need. Two runs are always allowed, however large their records.
func (w *Worker) excess(runs []Run) int {
	cost, onDisk := 0, 0
	for _, run := range runs {
		if run.file != nil {
			cost += mergeCost(run)
			onDisk++
		}
	}
	if onDisk <= 2 {
		return 0
	}
	return cost - len(w.Arena)
}

// mergePass merges groups of neighbours, and stops as soon as the rest would fit.
func (w *Worker) mergePass(runs []Run, options MergeOptions, file **spillFile) ([]Run, error) {
	advance := options.Advance
	options.Advance = func(int) error { return advance(0) }
	var merged []Run
	for excess := w.excess(runs); excess > 0 && len(runs) > 1; {
		if runs[0].file == nil {
			merged, runs = append(merged, runs[0]), runs[1:]
			continue
		}
		n, cost := w.firstGroup(runs, excess)
		merger := w.open(runs[:n], options)
		run, err := func() (Run, error) {
			defer merger.Close()
			return w.keep(&mergedSource{merger: merger}, file)
		}()
		if err != nil {
			return nil, err
		}
		merged, runs = append(merged, run), runs[n:]
		excess -= cost - mergeCost(run)
	}
	return append(merged, runs...), nil
}

// firstGroup returns how many leading runs to merge, and their cost: as many as
// fit, but no more than it takes to save excess.
func (w *Worker) firstGroup(runs []Run, excess int) (n, cost int) {
	onDisk, costliest := 0, 0
	for ; n < len(runs); n++ {
		next := mergeCost(runs[n])
		if onDisk >= 2 && (cost+next > len(w.Arena) || cost-costliest >= excess) {
			break
		}
		if next > 0 {
			onDisk++
		}
		cost, costliest = cost+next, max(costliest, next)
	}
	return n, cost
}

// open merges runs in one pass. Spare cores each merge a share of them, and
// leave the caller's goroutine only those few results to merge.
func (w *Worker) open(runs []Run, options MergeOptions) *Merger {
	largest := 0
	for _, run := range runs {
		largest = max(largest, run.LargestRecord)
	}
	sources := w.sources(runs, options.Advance)
	// Each helper's blocks come out of the memory of the worker whose core it takes.
	helpers := min(options.Cores-1, len(sources)/2)
	if helpers < 1 || TotalSize(runs) < minParallelMerge || aheadMemory+aheadBlocks*largest > len(w.Arena)/2 {
		return NewMerger(options.Order, sources...)
	}
	var shares []Source
	var stops []func()
	for i := range helpers {
		share := sources[i*len(sources)/helpers : (i+1)*len(sources)/helpers]
		ahead := readAhead(&mergedSource{merger: NewMerger(options.Order, share...)})
		shares, stops = append(shares, ahead), append(stops, ahead.stop)
	}
	merger := NewMerger(options.Order, shares...)
	merger.stops = stops
	return merger
}

// sources shares the arena out among the runs that are on disk.
func (w *Worker) sources(runs []Run, advance func(int) error) []Source {
	spare, onDisk := len(w.Arena), 0
	for _, run := range runs {
		if run.file != nil {
			spare -= 2 * run.LargestRecord
			onDisk++
		}
	}
	share := min(max(spare/max(onDisk, 1), maxRecordHeader), maxReadBuffer)
	arena := w.Arena
	sources := make([]Source, len(runs))
	for i, run := range runs {
		source := &runSource{run: run, advance: advance}
		switch size := share + run.LargestRecord; {
		case run.file == nil:
		case spare >= onDisk*minReadBuffer:
			source.buffer, arena = arena[:size:size], arena[size:]
		default:
			source.buffer = make([]byte, minReadBuffer+run.LargestRecord)
		}
		sources[i] = source
	}
	return sources
}
