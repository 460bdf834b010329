package sqlformat

import (
	"bytes"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"strings"

	"github.com/gohadoop/gohadoop/streaming"
)

// A batch stays well within what servers take in one statement.
const (
	maxBatchValues = 2000
	maxBatchBytes  = 1 << 20
)

// Output inserts a row for each record, with the values that row returns for the
// table's columns.
//
// Each attempt at a task inserts in batches, in one transaction, and one that fails
// leaves no row in a table that supports transactions. No transaction spans tasks:
// when a job fails, the rows of the tasks that had finished stay. For all or
// nothing, use one reducer.
func Output[K, V any](table Table, row func(key K, value V) []any) streaming.OutputFormat[K, V] {
	return output[K, V]{table, row}
}

type output[K, V any] struct {
	Table
	row func(K, V) []any
}

func (o output[K, V]) Open(t *streaming.Task) (streaming.RecordWriter[K, V], error) {
	c, err := o.connect(t.Context())
	if err != nil {
		return nil, o.describe(err)
	}
	tx, err := c.BeginTx(t.Context(), nil)
	if err != nil {
		c.close()
		return nil, o.describe(err)
	}
	return &writer[K, V]{output: o, ctx: t.Context(), connection: c, tx: tx, width: len(o.Columns)}, nil
}

func (o output[K, V]) describe(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("insert into table %s: %w", o.Name, err)
}

type writer[K, V any] struct {
	output[K, V]
	ctx        context.Context
	connection connection
	tx         *sql.Tx

	width int // the values in a row
	batch []any
	size  int // of the batch's strings and bytes

	// The statement is kept for as long as batches have the same length.
	statement       *sql.Stmt
	statementValues int
}

func (w *writer[K, V]) Write(key K, value V) error {
	values := w.row(key, value)
	if w.width == 0 {
		w.width = len(values)
	}
	if len(values) == 0 {
		return w.describe(errors.New("a row has no values"))
	} else if len(values) != w.width {
		return w.describe(fmt.Errorf("a row has %d values, and not %d", len(values), w.width))
	}
	for _, v := range values {
		// The batch outlives the record, so it takes copies. What the standard
		// converter refuses is left for the driver to judge.
		if converted, err := driver.DefaultParameterConverter.ConvertValue(v); err == nil {
			v = converted
		}
		switch content := v.(type) {
		case []byte:
			v, w.size = bytes.Clone(content), w.size+len(content)
		case string:
			w.size += len(content)
		}
		w.batch = append(w.batch, v)
	}
	if len(w.batch)+w.width > maxBatchValues || w.size >= maxBatchBytes {
		return w.describe(w.flush())
	}
	return nil
}

func (w *writer[K, V]) flush() (err error) {
	if len(w.batch) == 0 {
		return nil
	}
	if len(w.batch) != w.statementValues {
		if w.statement != nil {
			_ = w.statement.Close()
		}
		if w.statement, err = w.tx.PrepareContext(w.ctx, w.insertion(len(w.batch)/w.width, w.width)); err != nil {
			w.statementValues = 0
			return err
		}
		w.statementValues = len(w.batch)
	}
	_, err = w.statement.ExecContext(w.ctx, w.batch...)
	w.batch, w.size = w.batch[:0], 0
	return err
}

func (w *writer[K, V]) Close() error {
	defer w.connection.close()
	defer w.tx.Rollback() //nolint:errcheck // Closing the connection rolls back too.
	if w.ctx.Err() != nil {
		return context.Cause(w.ctx)
	}
	if err := w.flush(); err != nil {
		return w.describe(err)
	}
	return w.describe(w.tx.Commit())
}

func (t Table) insertion(rows, width int) string {
	text := "INSERT INTO " + t.quotedName()
	if len(t.Columns) > 0 {
		text += " (" + t.quotedColumns() + ")"
	}
	tuples, parameters := make([]string, rows), make([]string, width)
	for row := range tuples {
		for i := range parameters {
			parameters[i] = t.parameter(row*width + i + 1)
		}
		tuples[row] = "(" + strings.Join(parameters, ", ") + ")"
	}
	return text + " VALUES " + strings.Join(tuples, ", ")
}
