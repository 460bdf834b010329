package local

import (
	"github.com/gohadoop/gohadoop/internal/shuffle"
	"github.com/gohadoop/gohadoop/internal/task"
)

// The ballast is an allocation that is never touched. Arenas lie outside Go's
// heap, which is then so small that the collector would run all the time; this
// spaces it out without changing a setting of the whole process.
const (
	minBallast = 4 << 20
	maxBallast = 32 << 20
)

// goroutines runs attempts in this process, which hand runs over in memory.
type goroutines struct {
	store   *shuffle.Store
	arena   int
	ballast []byte
	workers []*shuffle.Worker // one for each slot, made on first use
}

// smallInput is a size at which a job is over before preparing for a long one pays.
const smallInput = 256 << 10

func newGoroutines(slots, arena int, runMemory, inputSize int64, tempDir string) *goroutines {
	// Up to as much garbage again piles up between collections.
	ballast := min(max(runMemory/8, minBallast), maxBallast)
	g := &goroutines{store: shuffle.NewStore(runMemory-2*ballast, tempDir), arena: arena, workers: make([]*shuffle.Worker, slots)}
	if g.store.Small = inputSize < smallInput; !g.store.Small {
		g.ballast = make([]byte, ballast)
	}
	return g
}

func (g *goroutines) run(c *task.Context, slot int, input []shuffle.Run) ([][]shuffle.Run, error) {
	if g.workers[slot] == nil {
		worker, err := g.store.NewWorker(g.arena)
		if err != nil {
			return nil, c.Close(err)
		}
		g.workers[slot] = worker
	}
	return task.Run(c, g.workers[slot], input)
}

func (g *goroutines) close() { g.store.Close() }
