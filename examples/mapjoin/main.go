// Mapjoin replaces codes by places, from a small table that every task loads.
package main

import (
	"fmt"
	"iter"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/streaming"
)

type person struct{ Name, Code string }

type place struct{ Code, Place string }

var job = streaming.Job{
	Name: "mapjoin",
	Help: "Reads lines of: name code. Prints each name with its place,\nfrom -files places.txt, which has lines of: code place.",
	Build: func(*conf.Reader) (streaming.Plan, error) {
		return streaming.MapOnly(streaming.MapTask(streaming.FieldsInput[person](), lookUp)), nil
	},
}

func lookUp(c *streaming.Context[string, string], people iter.Seq2[int64, person]) error {
	places := map[string]string{}
	err := streaming.ReadSideFile(c.Task, "places.txt", streaming.FieldsInput[place](), func(_ int64, p place) error {
		if earlier, ok := places[p.Code]; ok && earlier != p.Place {
			return fmt.Errorf("the code %s already stands for %s", p.Code, earlier)
		}
		places[p.Code] = p.Place
		return nil
	})
	if err != nil {
		return err
	}

	unknown := c.Counter("mapjoin", "UNKNOWN_CODES")
	for _, p := range people {
		if found, ok := places[p.Code]; ok {
			c.Emit(p.Name, found)
		} else {
			unknown.Add(1)
		}
	}
	return nil
}

func main() { streaming.Main(job) }
