package sqlformat

import (
	"cmp"
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"github.com/gohadoop/gohadoop/streaming"
)

// A Query picks the rows that a job reads.
type Query struct {
	Table
	// Key is the column by which rows are ordered and shared among the tasks. It may
	// be of any type, and may repeat or be NULL. An index on it saves sorting.
	Key string
	// Where is an optional condition, with placeholders for Args. It goes into the
	// statement as it is, so values from outside belong in Args.
	Where string
	Args  []any
}

// A Position is a row's place in the database's order of the key, in which NULL
// comes first. As the key of a job's map output, it keeps that order.
type Position struct {
	Range int32
	Row   int64
}

// Input streams the rows of a query, each as what scan makes of it. Scan reads the
// current row only, and must not return a [sql.RawBytes].
//
// The keys are cut into ranges with about as many rows each, one for each of the
// setting mapreduce.job.maps (default 2); NULL keys make one more. Each range is
// read by a statement of its own, so a row whose key changes while the job runs
// may be missed or read twice.
func Input[V any](query Query, scan func(*sql.Rows) (V, error)) streaming.InputFormat[Position, V] {
	return input[V]{query, scan}
}

type input[V any] struct {
	Query
	scan func(*sql.Rows) (V, error)
}

func (in input[V]) Splits(t *streaming.Task) ([]streaming.Split, error) {
	splits, err := in.splits(t)
	if err != nil {
		return nil, fmt.Errorf("table %s: %w", in.Name, err)
	}
	return splits, nil
}

func (in input[V]) Read(t *streaming.Task, split streaming.Split, yield func(Position, V) bool) error {
	at := Position{Range: int32(split.Start)}
	t.SetPosition(func() string {
		if at.Row == 0 {
			return "table " + in.Name
		}
		return fmt.Sprintf("table %s, row %d of range %d", in.Name, at.Row, at.Range)
	})
	keys, err := decodeRange(split.Data)
	if err != nil {
		return err
	}
	c, err := in.connect(t.Context())
	if err != nil {
		return err
	}
	defer c.close()
	text, args := in.selection(cmp.Or(in.quotedColumns(), "*"), keys)
	return c.query(t.Context(), text+" ORDER BY "+in.quote(in.Key), args, func(rows *sql.Rows) (bool, error) {
		at.Row++
		value, err := in.scan(rows)
		return err == nil && yield(at, value), err
	})
}

// selection returns a statement that selects from the query's rows in a range.
func (q Query) selection(what string, keys keyRange) (text string, args []any) {
	key := q.quote(q.Key)
	var conditions []string
	if q.Where != "" {
		conditions, args = append(conditions, "("+q.Where+"\n)"), slices.Clone(q.Args)
	}
	if keys.Null {
		conditions = append(conditions, key+" IS NULL")
	} else {
		conditions = append(conditions, key+" IS NOT NULL")
	}
	for _, b := range keys.Bounds {
		args = append(args, b.Key)
		conditions = append(conditions, key+" "+b.Operator+" "+q.parameter(len(args)))
	}
	return "SELECT " + what + " FROM " + q.quotedName() + " WHERE " + strings.Join(conditions, " AND "), args
}
