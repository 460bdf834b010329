// Flowregion lists traffic records, the largest first, with a part file for each region.
package main

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/streaming"
	"github.com/gohadoop/gohadoop/writable"
)

type record struct {
	Phone    string
	Up, Down int64
	Region   string
}

// A flow is the key, and prints as the line that is wanted.
type flow struct {
	Phone           string
	Up, Down, Total int64
	Region          string
}

var job = streaming.Job{
	Name: "flowregion",
	Help: "Reads lines of: phone up down region. Prints each with its total, the largest first.\n" +
		"With -D flowregion.regions=hn,bj,tj each of those has a part, and the rest share a last one.",
	Build: func(settings *conf.Reader) (streaming.Plan, error) {
		regions := settings.Strings("flowregion.regions")
		plan := streaming.Sort(streaming.Map(streaming.FieldsInput[record](), addTotal))
		plan.Compare = largestFirst
		plan.Reducers = len(regions) + 1
		plan.Partition = func(f flow, _ int) int {
			if i := slices.Index(regions, f.Region); i >= 0 {
				return i
			}
			return len(regions)
		}
		return plan, nil
	},
}

func addTotal(c *streaming.Context[flow, writable.Null], _ int64, r record) error {
	total := r.Up + r.Down
	if (total < r.Up) != (r.Down < 0) {
		return errors.New("the total does not fit in 64 bits")
	}
	c.Emit(flow{r.Phone, r.Up, r.Down, total, r.Region}, writable.Null{})
	return nil
}

// largestFirst leaves ties in input order.
func largestFirst(a, b flow) int {
	if a.Total != b.Total {
		return cmp.Compare(b.Total, a.Total)
	}
	return strings.Compare(a.Phone, b.Phone)
}

func main() { streaming.Main(job) }
