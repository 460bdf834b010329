// Average works out each student's mean score.
package main

import (
	"math/big"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/streaming"
)

type result struct {
	Name, Subject string
	Score         int64
}

// A tally can be combined in any grouping. Means cannot: a mean of means is wrong.
type tally struct {
	Sum   streaming.Sum
	Count int64
}

func (a tally) plus(b tally) tally { return tally{a.Sum.Plus(b.Sum), a.Count + b.Count} }

var job = streaming.Job{
	Name: "average",
	Help: "Reads lines of: name subject score. Prints each name's mean score.",
	Build: func(*conf.Reader) (streaming.Plan, error) {
		plan := streaming.MapReduce(streaming.Map(streaming.FieldsInput[result](), byName), streaming.Reduce(mean))
		plan.Fold = tally.plus
		return plan, nil
	},
}

func byName(c *streaming.Context[string, tally], _ int64, r result) error {
	c.Emit(r.Name, tally{streaming.SumOf(r.Score), 1})
	return nil
}

func mean(c *streaming.Context[string, string], student *streaming.Group[string, tally]) error {
	var all tally
	for t := range student.Values() {
		all = all.plus(t)
	}
	// A fraction rounds exactly, with halves away from zero; a float64 would not.
	text := new(big.Rat).SetFrac(all.Sum.Int(), big.NewInt(all.Count)).FloatString(2)
	if text == "-0.00" {
		text = "0.00"
	}
	c.Emit(student.Key, text)
	return nil
}

func main() { streaming.Main(job) }
