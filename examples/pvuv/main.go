// Pvuv counts each day's page views and distinct visitors, in constant memory.
package main

import (
	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/streaming"
)

type view struct{ Date, Visitor, URL string }

// A visit is the key. Sorting brings each visitor's views of a day together.
type visit struct{ Date, Visitor string }

type totals struct{ Views, Visitors int }

var job = streaming.Job{
	Name: "pvuv",
	Help: "Reads lines of: date visitor url. Prints each date's views and distinct visitors.",
	Build: func(*conf.Reader) (streaming.Plan, error) {
		plan := streaming.MapReduce(streaming.Map(streaming.FieldsInput[view](), byVisit), streaming.Reduce(countDay))
		plan.Fold = func(a, b int) int { return a + b }
		plan.Partition = func(v visit, reducers int) int { return streaming.HashPartition(v.Date, reducers) }
		plan.Group = func(a, b visit) bool { return a.Date == b.Date }
		return plan, nil
	},
}

func byVisit(c *streaming.Context[visit, int], _ int64, v view) error {
	c.Emit(visit{v.Date, v.Visitor}, 1)
	return nil
}

func countDay(c *streaming.Context[string, totals], day *streaming.Group[visit, int]) error {
	var sum totals
	var previous string
	for v, views := range day.Records() {
		sum.Views += views
		if v.Visitor != previous {
			sum.Visitors++
			previous = v.Visitor
		}
	}
	c.Emit(day.Key.Date, sum)
	return nil
}

func main() { streaming.Main(job) }
