package streaming

import (
	"encoding/base64"
	"fmt"
	"slices"
	"sort"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/storage"
	"github.com/gohadoop/gohadoop/internal/task"
	"github.com/gohadoop/gohadoop/writable"
)

// cutPointsSetting carries to the tasks the first key of each reducer but the first.
const cutPointsSetting = "gohadoop.totalorder.cutpoints"

// The sample is the first records of windows spread evenly over the input. It
// depends on nothing but the input and the number of reducers.
const (
	minWindows        = 64
	windowsPerReducer = 8
	maxWindows        = 4096
	minWindowSize     = 16 << 10
	recordsPerWindow  = 128
	maxSampleBytes    = 8 << 20
)

func chooseCutPoints[K, V any](c *task.Context, mapper Mapper[K, V], inputs []string, types *recordTypes[K, V], reducers int) error {
	windows := int64(min(max(minWindows, windowsPerReducer*reducers), maxWindows))
	splits, err := listSplits(c, mapper, inputs, func(total int64, _ storage.Info) int64 { return max(total/windows, minWindowSize) })
	if err != nil {
		return err
	}
	sample, err := sampleKeys(c, mapper, splits, windows, types)
	if err != nil {
		return err
	}
	slices.SortStableFunc(sample, func(a, b *K) int { return types.compareKeys(a, b) })
	var cuts []byte
	for i := 1; i < reducers && len(sample) > 0; i++ {
		cuts = types.keys.Append(cuts, sample[i*len(sample)/reducers])
	}
	c.Job.Settings.Set(cutPointsSetting, base64.StdEncoding.EncodeToString(cuts))
	return nil
}

// sampleKeys maps the start of each split, in proportion to how many of the
// evenly spaced windows begin in it.
func sampleKeys[K, V any](c *task.Context, mapper Mapper[K, V], splits []task.Split, windows int64, types *recordTypes[K, V]) ([]*K, error) {
	var sample []*K
	var room int64
	var encoded []byte
	var input writable.DataInput
	out := &Context[K, V]{newTask(c, false), func(key K, _ V) {
		if room > 0 {
			// The mapper may reuse what the key refers to.
			encoded = types.keys.Append(encoded[:0], &key)
			input.Reset(encoded)
			types.keys.Decode(&input, &key)
			sample, room = append(sample, &key), room-int64(len(encoded)+32)
		}
	}}
	out.sampling = true
	var total, offset int64
	for _, split := range splits {
		total += split.Length + 1
	}
	spacing := total/windows + 1
	for _, split := range splits {
		begun := (offset + spacing - 1) / spacing
		offset += split.Length + 1
		if n := (offset+spacing-1)/spacing - begun; n > 0 {
			room = min(room, 0) + n*maxSampleBytes/windows
			if err := mapper.run(out, split, n*recordsPerWindow); err != nil {
				return nil, fmt.Errorf("sample the input: %w", err)
			}
		}
	}
	return sample, nil
}

// rangePartitioner sends each key to the reducer whose range holds it, or the
// rest of its group.
func rangePartitioner[K, V any](settings *conf.Reader, types *recordTypes[K, V], group func(a, b K) bool) (func(*K) int, error) {
	encoded, err := base64.StdEncoding.DecodeString(settings.String(cutPointsSetting, ""))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", cutPointsSetting, err)
	}
	var cuts []K
	var input writable.DataInput
	for input.Reset(encoded); input.Len() > 0 && input.Err() == nil; {
		var cut K
		types.keys.Decode(&input, &cut)
		cuts = append(cuts, cut)
	}
	return func(key *K) int {
		return sort.Search(len(cuts), func(i int) bool {
			return types.compareKeys(key, &cuts[i]) < 0 && (group == nil || !group(*key, cuts[i]))
		})
	}, input.Err()
}
