// Flowsum adds up each phone's traffic.
package main

import (
	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/streaming"
)

type record struct {
	Phone    string
	Up, Down int64
	Region   string `field:"optional"`
}

// A flow is the value. A struct needs no code to be written, read or printed.
type flow struct{ Up, Down streaming.Sum }

func (a flow) plus(b flow) flow { return flow{a.Up.Plus(b.Up), a.Down.Plus(b.Down)} }

type totals struct{ Up, Down, Total streaming.Sum }

var job = streaming.Job{
	Name: "flowsum",
	Help: "Reads lines of: phone up down [region]. Prints each phone's sums: up, down and total.",
	Build: func(*conf.Reader) (streaming.Plan, error) {
		plan := streaming.MapReduce(streaming.Map(streaming.FieldsInput[record](), byPhone), streaming.Reduce(sum))
		plan.Fold = flow.plus
		return plan, nil
	},
}

func byPhone(c *streaming.Context[string, flow], _ int64, r record) error {
	c.Emit(r.Phone, flow{streaming.SumOf(r.Up), streaming.SumOf(r.Down)})
	return nil
}

func sum(c *streaming.Context[string, totals], phone *streaming.Group[string, flow]) error {
	var all flow
	for f := range phone.Values() {
		all = all.plus(f)
	}
	c.Emit(phone.Key, totals{all.Up, all.Down, all.Up.Plus(all.Down)})
	return nil
}

func main() { streaming.Main(job) }
