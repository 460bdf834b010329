// Package sqlformat lets jobs read and write SQL tables through database/sql, as
// Hadoop's DBInputFormat and DBOutputFormat do. The program imports the driver.
//
// Names are quoted and values are bound as parameters, so neither can change a
// statement. No error holds the password of the DSN.
//
// It is tested against MariaDB. Other databases must understand LIMIT and OFFSET.
package sqlformat

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// A Table says where rows are.
type Table struct {
	// Driver and DSN are the arguments of [sql.Open]. The driver's name also picks
	// the syntax: MySQL's for "mysql", PostgreSQL's for "postgres" and "pgx", and
	// otherwise standard quotes with ? for parameters.
	Driver, DSN string
	// Schema may be empty, for that of the connection.
	Schema string
	Name   string
	// Columns are those to read or write. None stands for all, in the table's order.
	Columns []string
}

func (t Table) quote(name string) string {
	mark := `"`
	if t.Driver == "mysql" {
		mark = "`"
	}
	return mark + strings.ReplaceAll(name, mark, mark+mark) + mark
}

// parameter returns the placeholder of a statement's nth parameter, from 1.
func (t Table) parameter(n int) string {
	if t.Driver == "postgres" || strings.HasPrefix(t.Driver, "pgx") {
		return "$" + strconv.Itoa(n)
	}
	return "?"
}

func (t Table) quotedName() string {
	if t.Schema != "" {
		return t.quote(t.Schema) + "." + t.quote(t.Name)
	}
	return t.quote(t.Name)
}

func (t Table) quotedColumns() string {
	quoted := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		quoted[i] = t.quote(column)
	}
	return strings.Join(quoted, ", ")
}

// A connection never reconnects, so only connect can meet an error about the DSN.
type connection struct {
	*sql.Conn
	pool *sql.DB
}

func (t Table) connect(ctx context.Context) (c connection, err error) {
	if t.Name == "" {
		return c, errors.New("the table has no name")
	}
	if c.pool, err = sql.Open(t.Driver, t.DSN); err == nil {
		if c.Conn, err = c.pool.Conn(ctx); err == nil {
			return c, nil
		}
		_ = c.pool.Close()
	}
	if ctx.Err() != nil {
		return c, context.Cause(ctx)
	}
	// The driver's error is not wrapped, since it may quote the DSN.
	return c, fmt.Errorf("connect to the database: %s", hidePassword(err.Error(), t.DSN))
}

func (c connection) close() {
	_ = c.Close()
	_ = c.pool.Close()
}

// query calls f for each row of a result, until that returns false or an error.
// It always prepares the statement: MySQL rounds floats in other results.
func (c connection) query(ctx context.Context, text string, args []any, f func(*sql.Rows) (more bool, err error)) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	statement, err := c.PrepareContext(ctx, text)
	if err != nil {
		return err
	}
	defer statement.Close()
	rows, err := statement.QueryContext(ctx, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if more, err := f(rows); !more || err != nil {
			cancel() // Or closing would read the rest of the rows.
			return err
		}
	}
	return rows.Err()
}
