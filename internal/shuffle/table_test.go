package shuffle

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"testing"
)

// span is folded by an associative function that is not commutative.
type span struct{ first, last, count int }

func join(a, b span) span { return span{a.first, b.last, a.count + b.count} }

// foldAll sends n keys through a table, and returns how many records came out.
func foldAll(t *testing.T, arena, n int, key func(int) string) (passed int) {
	got, want := map[string]span{}, map[string]span{}
	add := func(to map[string]span, key string, value span) {
		if earlier, ok := to[key]; ok {
			value = join(earlier, value)
		}
		to[key] = value
	}
	table := NewTable(newWorker(t, arena, 0).Arena, join, func(key []byte, value span) error {
		passed++
		add(got, string(key), value)
		return nil
	})
	var buffer []byte
	for i := range n {
		buffer = append(buffer[:0], key(i)...)
		add(want, string(buffer), span{i, i, 1})
		if err := table.Add(buffer, span{i, i, 1}); err != nil {
			t.Fatal(err)
		}
	}
	if err := table.Flush(); err != nil || !maps.Equal(got, want) {
		t.Errorf("%d keys differ from the %d wanted (%v)", len(got), len(want), err)
	}
	return passed
}

func TestTableFoldsInOrder(t *testing.T) {
	for name, newKey := range keyShapes {
		for _, arena := range []int{64 << 10, 1 << 20} {
			t.Run(fmt.Sprint(name, arena), func(t *testing.T) {
				r := rand.New(rand.NewPCG(3, 4))
				foldAll(t, arena, 20000, func(int) string { return newKey(r) })
			})
		}
	}
}

func TestTablePassesEachKeyOnceIfAllFit(t *testing.T) {
	if passed := foldAll(t, 8<<20, 100000, func(i int) string { return fmt.Sprintf("%*d", i%20000%30, i%20000) }); passed != 20000 {
		t.Errorf("%d records came out", passed)
	}
}

func TestTableComesBackAfterDistinctKeys(t *testing.T) {
	if passed := foldAll(t, 64<<10, 100000, func(i int) string { return fmt.Sprint(min(i, 2000)) }); passed > 20000 {
		t.Errorf("%d records came out", passed)
	}
}
