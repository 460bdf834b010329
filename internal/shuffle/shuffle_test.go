package shuffle

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

type record struct{ key, value string }

// keyShapes make keys that take each of the sort's paths.
var keyShapes = map[string]func(*rand.Rand) string{
	"short":  func(r *rand.Rand) string { return randomText(r, "ab\x00\xff", r.IntN(10)) },
	"random": func(r *rand.Rand) string { return fmt.Sprintf("%x", r.Uint64()) },
	"shared": func(r *rand.Rand) string {
		return strings.Repeat("p", 50+r.IntN(20)) + randomText(r, "a\x00p", r.IntN(9))
	},
	"hot": func(r *rand.Rand) string {
		return []string{"a rather long hot key", "", "z"}[r.IntN(20)/18*(1+r.IntN(2))]
	},
	"large": func(r *rand.Rand) string { return strings.Repeat("k", r.IntN(1<<r.IntN(17))) },
}

func randomText(r *rand.Rand, alphabet string, n int) string {
	text := make([]byte, n)
	for i := range text {
		text[i] = alphabet[r.IntN(len(alphabet))]
	}
	return string(text)
}

// byLength is an order in which different keys compare equal.
type byLength struct{ lengths []int }

func (c *byLength) Reset(n int)               { c.lengths = make([]int, n) }
func (c *byLength) Load(slot int, key []byte) { c.lengths[slot] = len(key) }
func (c *byLength) Compare(i, j int) int      { return c.lengths[j] - c.lengths[i] }

func newWorker(t testing.TB, arena int, memory int64) *Worker {
	store := NewStore(memory, t.TempDir())
	t.Cleanup(store.Close)
	worker, err := store.NewWorker(arena)
	if err != nil {
		t.Fatal(err)
	}
	return worker
}

func sortIntoRuns(t testing.TB, worker *Worker, order Order, partitions int, records []record) [][]Run {
	runs := make([][]Run, partitions)
	sorter := NewSorter(worker.Arena, partitions, order, func(partition int, source Source) error {
		run, err := worker.Keep(source)
		runs[partition] = append(runs[partition], run)
		return err
	})
	for i, r := range records {
		space := sorter.Space()
		if i%3 == 0 {
			space = nil
		}
		if err := sorter.Add(len(r.key)%partitions, append(append(space, r.key...), r.value...), len(r.key)); err != nil {
			t.Fatal(err)
		}
	}
	if err := sorter.Flush(); err != nil {
		t.Fatal(err)
	}
	return runs
}

func ignoreProgress(int) error { return nil }

func mergeAll(t testing.TB, worker *Worker, runs []Run, order Order, cores int) (records []record) {
	merger, err := worker.Merge(runs, MergeOptions{Order: order, Cores: cores, Advance: ignoreProgress})
	if err != nil {
		t.Fatal(err)
	}
	defer merger.Close()
	for merger.Next() {
		if same := len(records) > 0 && records[len(records)-1].key == string(merger.Key); same != merger.SameKey {
			t.Fatalf("record %d: SameKey is %v", len(records), merger.SameKey)
		}
		records = append(records, record{string(merger.Key), string(merger.Value)})
	}
	if merger.Err() != nil {
		t.Fatal(merger.Err())
	}
	return records
}

func TestShuffleIsAStableSort(t *testing.T) {
	for name, newKey := range keyShapes {
		t.Run(name, func(t *testing.T) {
			r := rand.New(rand.NewPCG(1, uint64(len(name))))
			for round := range 12 {
				var records []record
				for size := 0; size < 4<<10<<(round*5/6); {
					records = append(records, record{newKey(r), fmt.Sprint(len(records), strings.Repeat(" ", r.IntN(1<<r.IntN(9))))})
					size += len(records[len(records)-1].key) + len(records[len(records)-1].value)
				}
				order, compare := Order{}, func(a, b record) int { return strings.Compare(a.key, b.key) }
				if r.IntN(3) == 0 {
					order.NewComparator = func() Comparator { return new(byLength) }
					compare = func(a, b record) int { return len(b.key) - len(a.key) }
				}
				// The smallest arena holds two runs' buffers, so merges take many passes.
				arena := []int{8 << 10, 40 << 10, 300 << 10, 4 << 20}[(round+1)%4]
				worker := newWorker(t, arena, []int64{0, 100 << 10, 64 << 20}[r.IntN(3)])
				partitions := 1 + r.IntN(2)
				for partition, runs := range sortIntoRuns(t, worker, order, partitions, records) {
					want := slices.DeleteFunc(slices.Clone(records), func(r record) bool { return len(r.key)%partitions != partition })
					slices.SortStableFunc(want, compare)
					if got := mergeAll(t, worker, runs, order, 1+r.IntN(4)); !slices.Equal(got, want) {
						t.Fatalf("round %d, partition %d: %d records differ from the %d wanted", round, partition, len(got), len(want))
					}
				}
			}
		})
	}
}

func numbered(n int) (records []record) {
	for i := range n {
		records = append(records, record{fmt.Sprintf("%09d", i*7919%n), "twenty bytes of value"})
	}
	return records
}

func TestMergeOnSpareCores(t *testing.T) {
	records := numbered(100000)
	runs := sortIntoRuns(t, newWorker(t, 256<<10, 1<<20), Order{}, 1, records)[0]
	slices.SortFunc(records, func(a, b record) int { return strings.Compare(a.key, b.key) })
	worker := newWorker(t, 8<<20, 0)
	for _, cores := range []int{2, 5} {
		if got := mergeAll(t, worker, runs, Order{}, cores); !slices.Equal(got, records) {
			t.Errorf("%d cores: wrong records", cores)
		}
		// Closing early must end the helpers, and an error must reach the reader.
		stop := errors.New("stop")
		merger, err := worker.Merge(runs, MergeOptions{Cores: cores, Advance: func(int) error { return stop }})
		if err != nil || len(merger.stops) != cores-1 || merger.Next() || !errors.Is(merger.Err(), stop) {
			t.Errorf("%d cores: %v, then %v", cores, err, merger.Err())
		}
		merger.Close()
	}
}

func TestExportedRunsReadTheSame(t *testing.T) {
	worker := newWorker(t, 64<<10, 100<<10)
	runs := sortIntoRuns(t, worker, Order{}, 1, numbered(10000))
	want := mergeAll(t, worker, runs[0], Order{}, 1)
	name := filepath.Join(t.TempDir(), "runs")
	if err := errors.Join(Export(name, runs), worker.store.Import(runs[0])); err != nil {
		t.Fatal(err)
	}
	if got := mergeAll(t, worker, runs[0], Order{}, 1); !slices.Equal(got, want) {
		t.Error("wrong records")
	}

	if err := os.Truncate(name, TotalSize(runs[0])-1); err != nil {
		t.Fatal(err)
	}
	merger := NewMerger(Order{}, worker.sources(runs[0], ignoreProgress)...)
	for merger.Next() {
	}
	if !errors.Is(merger.Err(), errTruncatedRun) {
		t.Errorf("a cut file ends with %v", merger.Err())
	}
}

func TestRecordsCostNoAllocation(t *testing.T) {
	worker := newWorker(t, 1<<20, 64<<20)
	const records = 100000
	allocations := testing.AllocsPerRun(1, func() {
		var runs []Run
		sorter := NewSorter(worker.Arena, 1, Order{}, func(_ int, source Source) error {
			run, err := worker.Keep(source)
			runs = append(runs, run)
			return err
		})
		for i := range records {
			_ = sorter.Add(0, append(sorter.Space(), byte(i), byte(i>>8), byte(i>>16), 'v'), 3)
		}
		_ = sorter.Flush()
		count := 0
		for merger := NewMerger(Order{}, worker.sources(runs, ignoreProgress)...); merger.Next(); {
			count++
		}
		if count != records {
			t.Errorf("%d records", count)
		}
	})
	if allocations > records/100 {
		t.Errorf("%v allocations", allocations)
	}
}

func FuzzPrefixOrder(f *testing.F) {
	f.Add([]byte("abcdefg"), []byte("abcdefg\x00"))
	f.Add([]byte("a"), []byte("a\x00"))
	f.Fuzz(func(t *testing.T, a, b []byte) {
		order, pa, pb := bytes.Compare(a, b), prefixOf(a), prefixOf(slices.Clip(b))
		if pa < pb && order >= 0 || pa > pb && order <= 0 || pa == pb && pa.isWholeKey() && order != 0 {
			t.Errorf("%q and %q have the prefixes %x and %x", a, b, pa, pb)
		}
	})
}
