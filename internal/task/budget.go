package task

import (
	"fmt"
	"runtime"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"github.com/gohadoop/gohadoop/conf"
)

const (
	// MinMemory is the smallest budget for a job.
	MinMemory = 16 << 20
	// minTaskMemory is the least that it pays to run one more task in.
	minTaskMemory = 8 << 20
	// bufferMemory covers a task's read, write and block buffers.
	bufferMemory = 2 << 20
	usualArena   = 16 << 20
	maxArena     = 1 << 30
	// maxRuns is about how many runs a huge input should be sorted into, memory
	// allowing, so that one pass can merge them.
	maxRuns = 256
)

// Resources are what one job may use of the machine.
type Resources struct {
	Memory int64
	Cores  int
}

// ReadResources reads gohadoop.memory and gohadoop.cores. By default a job gets
// every core, and a quarter of the memory of the machine or its cgroup.
func ReadResources(settings *conf.Reader) (Resources, error) {
	r := Resources{
		Memory: settings.Bytes("gohadoop.memory", defaultMemory()),
		Cores:  settings.Int("gohadoop.cores", runtime.GOMAXPROCS(0)),
	}
	switch {
	case settings.Err() != nil:
		return r, settings.Err()
	case r.Memory < MinMemory:
		return r, fmt.Errorf("gohadoop.memory is %d bytes, but must be at least 16m", r.Memory)
	case r.Cores < 1:
		return r, fmt.Errorf("gohadoop.cores is %d, but must be at least 1", r.Cores)
	}
	r.Cores = int(min(int64(r.Cores), r.Memory/minTaskMemory))
	return r, nil
}

func defaultMemory() int64 {
	memory, _ := memlimit.FromSystem()
	if limit, err := memlimit.FromCgroup(); err == nil {
		memory = min(memory, limit)
	}
	return max(int64(memory/4), MinMemory)
}

// Reserve sets memory aside on each core, as for a codec, and gives up the cores
// that there is then no memory for.
func (r Resources) Reserve(perCore int64) Resources {
	cores := max(min(int64(r.Cores), r.Memory/(minTaskMemory+perCore)), 1)
	return Resources{Memory: max(r.Memory-cores*perCore, minTaskMemory), Cores: int(cores)}
}

// Divide returns the arena that each core's task gets, and the memory that is
// left for keeping runs, in a job with inputSize bytes of input.
func (r Resources) Divide(shape Shape, inputSize int64) (arena int, runs int64) {
	wanted := max(usualArena, inputSize/maxRuns)
	switch shape.Combining {
	case NoCombiner:
	case FoldFirst:
		wanted *= 8
	case CombineSorted:
		wanted *= 2
	}
	cores := int64(r.Cores)
	size := min(wanted, maxArena, r.Memory/cores-bufferMemory)
	return int(size), r.Memory - cores*(size+bufferMemory)
}
