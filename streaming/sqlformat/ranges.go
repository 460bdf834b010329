package sqlformat

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/gob"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gohadoop/gohadoop/streaming"
)

const (
	rangesSetting = "mapreduce.job.maps"
	maxRanges     = 1000
)

// A keyRange is either the NULL keys, or the others that are within all its bounds.
type keyRange struct {
	Null   bool
	Bounds []bound
}

// A bound's key is as the driver gave it, and only the database ever compares it.
type bound struct {
	Operator string
	Key      any
}

func init() { gob.Register(time.Time{}) }

func decodeRange(data []byte) (keys keyRange, err error) {
	err = gob.NewDecoder(bytes.NewReader(data)).Decode(&keys)
	for i, b := range keys.Bounds {
		// Gob makes an empty slice nil, which a driver would send as NULL.
		if key, ok := b.Key.([]byte); ok && key == nil {
			keys.Bounds[i].Key = []byte{}
		}
	}
	return keys, err
}

func (q Query) splits(t *streaming.Task) ([]streaming.Split, error) {
	wanted := t.Settings().Int(rangesSetting, 2)
	if wanted < 1 || wanted > maxRanges {
		return nil, fmt.Errorf("%s is %d, but must be from 1 to %d", rangesSetting, wanted, maxRanges)
	}
	if q.Key == "" {
		return nil, errors.New("the query has no Key")
	}
	ctx := t.Context()
	c, err := q.connect(ctx)
	if err != nil {
		return nil, err
	}
	defer c.close()

	nulls, err := q.count(ctx, c, keyRange{Null: true})
	if err != nil {
		return nil, err
	}
	rows, err := q.count(ctx, c, keyRange{})
	if err != nil {
		return nil, err
	}
	share := max((rows+int64(wanted)-1)/int64(wanted), 1)
	cuts, err := q.cuts(ctx, c, share, wanted-1)
	if err != nil {
		return nil, err
	}

	var splits []streaming.Split
	for i, keys := range ranges(cuts, nulls > 0) {
		var data bytes.Buffer
		if err := gob.NewEncoder(&data).Encode(keys); err != nil {
			return nil, fmt.Errorf("the key %s cannot be sent to the tasks: %w", q.Key, err)
		}
		splits = append(splits, streaming.Split{Start: int64(i), Length: share, Data: data.Bytes()})
		if keys.Null {
			splits[i].Length = nulls
		}
	}
	return splits, nil
}

func (q Query) count(ctx context.Context, c connection, keys keyRange) (n int64, err error) {
	text, args := q.selection("COUNT(*)", keys)
	err = c.query(ctx, text, args, func(rows *sql.Rows) (bool, error) { return true, rows.Scan(&n) })
	return n, err
}

// cuts returns the last key of each range but the last. It steps through the rows,
// and not from the least key to the greatest, so skew makes no range larger than
// its share and one key's rows.
func (q Query) cuts(ctx context.Context, c connection, share int64, limit int) (cuts []any, err error) {
	key := q.quote(q.Key)
	var rest keyRange
	for found := true; found && len(cuts) < limit && err == nil; {
		found = false
		text, args := q.selection(key, rest)
		text += fmt.Sprintf(" ORDER BY %s LIMIT 1 OFFSET %d", key, share-1)
		err = c.query(ctx, text, args, func(rows *sql.Rows) (bool, error) {
			types, err := rows.ColumnTypes()
			if err != nil || slices.Contains(uncutTypes, types[0].DatabaseTypeName()) {
				return true, err
			}
			var cut any
			err = rows.Scan(&cut)
			cuts, rest.Bounds, found = append(cuts, cut), []bound{{">", cut}}, true
			return true, err
		})
	}
	return cuts, err
}

// uncutTypes sort in one order, and compare with a parameter in another.
var uncutTypes = []string{"ENUM", "SET", "BIT", "JSON", "GEOMETRY"}

// ranges gives each key to the first cut that is not below it. A range excludes
// all earlier ones, and not just its neighbour, so that no row is lost or doubled
// even if the cuts have changed order on their way through the driver, as local
// times do when the clocks go back.
func ranges(cuts []any, hasNulls bool) []keyRange {
	var all []keyRange
	if hasNulls {
		all = append(all, keyRange{Null: true})
	}
	var beyond []bound
	for _, cut := range cuts {
		all = append(all, keyRange{Bounds: append(slices.Clone(beyond), bound{"<=", cut})})
		beyond = append(beyond, bound{">", cut})
	}
	return append(all, keyRange{Bounds: beyond})
}
