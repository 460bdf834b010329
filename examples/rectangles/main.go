// Rectangles sorts rectangles by area, with the squares in a part file of their own.
package main

import (
	"cmp"
	"errors"
	"math/bits"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/streaming"
	"github.com/gohadoop/gohadoop/writable"
)

type rectangle struct{ Length, Width int64 }

var job = streaming.Job{
	Name: "rectangles",
	Help: "Reads lines of: length width. Sorts them by area: squares into part 0, the others into part 1.",
	Build: func(*conf.Reader) (streaming.Plan, error) {
		plan := streaming.Sort(streaming.Map(streaming.FieldsInput[rectangle](), asKey))
		plan.Compare = byArea
		plan.Reducers = 2
		plan.Partition = func(r rectangle, _ int) int {
			if r.Length == r.Width {
				return 0
			}
			return 1
		}
		return plan, nil
	},
}

func asKey(c *streaming.Context[rectangle, writable.Null], _ int64, r rectangle) error {
	if r.Length < 0 || r.Width < 0 {
		return errors.New("a side is negative")
	}
	c.Emit(r, writable.Null{})
	return nil
}

// byArea compares all 128 bits of the areas.
func byArea(a, b rectangle) int {
	aHigh, aLow := bits.Mul64(uint64(a.Length), uint64(a.Width))
	bHigh, bLow := bits.Mul64(uint64(b.Length), uint64(b.Width))
	return cmp.Or(cmp.Compare(aHigh, bHigh), cmp.Compare(aLow, bLow), cmp.Compare(a.Length, b.Length))
}

func main() { streaming.Main(job) }
