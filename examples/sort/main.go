// Sort sorts lines of the form key TAB value by their keys.
package main

import (
	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/streaming"
)

var job = streaming.Job{
	Name: "sort",
	Help: "Sorts key<TAB>value lines by key; equal keys stay in input order.\nThe part files, joined in order, are sorted.",
	Build: func(*conf.Reader) (streaming.Plan, error) {
		plan := streaming.Sort(streaming.Read(streaming.KeyValueInput()))
		plan.TotalOrder = true
		return plan, nil
	},
}

func main() { streaming.Main(job) }
