// Numsort sorts whole numbers.
package main

import (
	"cmp"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/streaming"
	"github.com/gohadoop/gohadoop/writable"
)

var job = streaming.Job{
	Name: "numsort",
	Help: "Sorts lines of one 64-bit integer. -D numsort.descending=true puts the largest first.",
	Build: func(settings *conf.Reader) (streaming.Plan, error) {
		plan := streaming.Sort(streaming.Map(streaming.FieldsInput[int64](), asKey))
		plan.TotalOrder = true
		if settings.Bool("numsort.descending", false) {
			plan.Compare = func(a, b int64) int { return cmp.Compare(b, a) }
		}
		return plan, nil
	},
}

func asKey(c *streaming.Context[int64, writable.Null], _, number int64) error {
	c.Emit(number, writable.Null{})
	return nil
}

func main() { streaming.Main(job) }
