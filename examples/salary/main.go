// Salary adds up the salaries of each department.
package main

import (
	"errors"
	"unicode/utf8"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/streaming"
)

var job = streaming.Job{
	Name: "salary",
	Help: "Reads CSV of: number, name, job, manager, hired, salary, bonus, department.\n" +
		"Prints each department's sum of salaries. With -D salary.employees=true,\n" +
		"also writes the employees to SequenceFiles that Java can read.",
	Build: func(settings *conf.Reader) (streaming.Plan, error) {
		export := settings.Bool("salary.employees", false)
		byDepartment := func(c *streaming.Context[int32, employee], _ int64, e employee) error {
			// writeUTF takes only Unicode, but a name in another encoding changes no sum.
			if !utf8.ValidString(e.Name) || !utf8.ValidString(e.Job) {
				if export {
					return errors.New("the name or job is not UTF-8")
				}
				e.Name, e.Job = "", ""
			}
			if export {
				employees.Emit(c.Task, e.Number, e)
			}
			c.Emit(e.Department, e)
			return nil
		}
		plan := streaming.MapReduce(streaming.Map(streaming.CSVInput[employee](), byDepartment), streaming.Reduce(sum))
		plan.TotalOrder = true
		return plan, nil
	},
}

var employees = streaming.NamedOutput[int32, employee]{Name: "employees", Format: streaming.SequenceFileOutput[int32, employee]()}

func sum(c *streaming.Context[int32, streaming.Sum], department *streaming.Group[int32, employee]) error {
	var total streaming.Sum
	for e := range department.Values() {
		total = total.Plus(streaming.SumOf(e.Salary))
	}
	c.Emit(department.Key, total)
	return nil
}

func main() { streaming.Main(job) }
