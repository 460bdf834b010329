// Hottest finds the two hottest days of each month.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/streaming"
	"github.com/gohadoop/gohadoop/writable"
)

type reading struct {
	Date        time.Time `layout:"2006-01-02"`
	Time        time.Time `layout:"15:04:05"`
	Temperature celsius
}

type celsius int16

func (c *celsius) UnmarshalText(text []byte) error {
	number, found := bytes.CutSuffix(text, []byte("c"))
	degrees, err := strconv.Atoi(string(number))
	if !found || err != nil || degrees != int(celsius(degrees)) {
		return errors.New("expected whole degrees, such as 34c")
	}
	*c = celsius(degrees)
	return nil
}

// A day is the key: months sort upwards, and a month's readings from the hottest down.
type day struct {
	Year        int16
	Month       int8
	Temperature celsius `writable:"desc"`
	Day         int8
}

func (d day) String() string {
	return fmt.Sprintf("%04d-%02d-%02d\t%d", d.Year, d.Month, d.Day, d.Temperature)
}

func sameMonth(a, b day) bool { return a.Year == b.Year && a.Month == b.Month }

var job = streaming.Job{
	Name: "hottest",
	Help: "Reads lines such as: 1949-10-01 14:21:02 34c. Prints each month's two hottest days.",
	Build: func(*conf.Reader) (streaming.Plan, error) {
		plan := streaming.MapReduce(streaming.Map(streaming.FieldsInput[reading](), byDay), streaming.Reduce(firstTwoDays))
		plan.Partition = func(d day, reducers int) int { return int(d.Year) % reducers }
		plan.Group = sameMonth
		plan.Combiner, plan.CombinerGroup = streaming.Reduce(firstTwoDays), sameMonth
		return plan, nil
	},
}

func byDay(c *streaming.Context[day, writable.Null], _ int64, r reading) error {
	year, month, date := r.Date.Date()
	c.Emit(day{int16(year), int8(month), r.Temperature, int8(date)}, writable.Null{})
	return nil
}

func firstTwoDays(c *streaming.Context[day, writable.Null], month *streaming.Group[day, writable.Null]) error {
	c.Emit(month.Key, writable.Null{})
	for d := range month.Records() {
		if d.Day != month.Key.Day {
			c.Emit(d, writable.Null{})
			break
		}
	}
	return nil
}

func main() { streaming.Main(job) }
