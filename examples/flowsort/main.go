// Flowsort lists traffic records, the largest first.
package main

import (
	"errors"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/streaming"
)

type record struct {
	Phone    string
	Up, Down int64
	Region   string `field:"optional"`
}

// A rank is the key. A struct sorts field by field.
type rank struct {
	Total int64 `writable:"desc"`
	Phone string
}

type flow struct{ Up, Down, Total int64 }

var job = streaming.Job{
	Name: "flowsort",
	Help: "Reads lines of: phone up down [region]. Prints each with its total, the largest first.",
	Build: func(*conf.Reader) (streaming.Plan, error) {
		plan := streaming.MapReduce(streaming.Map(streaming.FieldsInput[record](), byRank), streaming.Reduce(list))
		plan.TotalOrder = true
		return plan, nil
	},
}

func byRank(c *streaming.Context[rank, int64], _ int64, r record) error {
	total := r.Up + r.Down
	if (total < r.Up) != (r.Down < 0) {
		return errors.New("the total does not fit in 64 bits")
	}
	c.Emit(rank{total, r.Phone}, r.Up)
	return nil
}

func list(c *streaming.Context[string, flow], ties *streaming.Group[rank, int64]) error {
	for r, up := range ties.Records() {
		c.Emit(r.Phone, flow{up, r.Total - up, r.Total})
	}
	return nil
}

func main() { streaming.Main(job) }
