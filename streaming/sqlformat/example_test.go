package sqlformat_test

import (
	"database/sql"

	_ "github.com/go-sql-driver/mysql"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/streaming"
	"github.com/gohadoop/gohadoop/streaming/sqlformat"
)

// This job adds up each customer's paid orders, from one table into another.
func Example() {
	type order struct {
		customer string
		cents    int64
	}
	scan := func(rows *sql.Rows) (o order, err error) {
		err = rows.Scan(&o.customer, &o.cents)
		return o, err
	}
	byCustomer := func(c *streaming.Context[string, int64], _ sqlformat.Position, o order) error {
		c.Emit(o.customer, o.cents)
		return nil
	}
	sum := func(c *streaming.Context[string, int64], customer *streaming.Group[string, int64]) error {
		var total int64
		for cents := range customer.Values() {
			total += cents
		}
		c.Emit(customer.Key, total)
		return nil
	}

	streaming.Main(streaming.Job{Name: "spending", NoInput: true, Build: func(settings *conf.Reader) (streaming.Plan, error) {
		orders := sqlformat.Table{Driver: "mysql", DSN: settings.String("db.dsn", ""), Name: "orders", Columns: []string{"customer", "cents"}}
		spending := orders
		spending.Name = "spending"

		paid := sqlformat.Query{Table: orders, Key: "id", Where: "state = ?", Args: []any{"paid"}}
		plan := streaming.MapReduce(streaming.Map(sqlformat.Input(paid, scan), byCustomer), streaming.Reduce(sum))
		plan.Output = sqlformat.Output(spending, func(customer string, cents int64) []any { return []any{customer, cents} })
		return plan, nil
	}})
}
