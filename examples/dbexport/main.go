// Dbexport writes a MySQL or MariaDB table as lines of text.
package main

import (
	"database/sql"
	"errors"
	"strings"

	_ "github.com/go-sql-driver/mysql"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/streaming"
	"github.com/gohadoop/gohadoop/streaming/sqlformat"
	"github.com/gohadoop/gohadoop/writable"
)

var job = streaming.Job{
	Name: "dbexport",
	Help: "Writes a table's rows as tab-separated lines, in the order of a key column:\n" +
		"  -D db.dsn='USER:PASSWORD@tcp(HOST:3306)/DATABASE' -D db.table=NAME -D db.key=COLUMN",
	NoInput: true,
	Build: func(settings *conf.Reader) (streaming.Plan, error) {
		query := sqlformat.Query{
			Table: sqlformat.Table{Driver: "mysql", DSN: settings.Trimmed("db.dsn", ""), Name: settings.Trimmed("db.table", "")},
			Key:   settings.Trimmed("db.key", ""),
		}
		if query.DSN == "" || query.Name == "" || query.Key == "" {
			return nil, errors.New("db.dsn, db.table and db.key must all be set with -D")
		}
		plan := streaming.MapReduce(streaming.Map(sqlformat.Input(query, sqlformat.Text), toLine), streaming.Reduce(dropPosition))
		plan.TotalOrder = true
		return plan, nil
	},
}

var escapes = strings.NewReplacer("\t", `\t`, "\n", `\n`, `\`, `\\`)

func toLine(c *streaming.Context[sqlformat.Position, string], at sqlformat.Position, row []sql.NullString) error {
	columns := make([]string, len(row))
	for i, column := range row {
		if columns[i] = `\N`; column.Valid {
			columns[i] = escapes.Replace(column.String)
		}
	}
	c.Emit(at, strings.Join(columns, "\t"))
	return nil
}

func dropPosition(c *streaming.Context[string, writable.Null], row *streaming.Group[sqlformat.Position, string]) error {
	for line := range row.Values() {
		c.Emit(line, writable.Null{})
	}
	return nil
}

func main() { streaming.Main(job) }
