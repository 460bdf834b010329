// Logclean keeps the text before a marker, from each log line that has one.
package main

import (
	"errors"
	"strings"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/streaming"
	"github.com/gohadoop/gohadoop/writable"
)

var job = streaming.Job{
	Name: "logclean",
	Help: "For each line that holds -D logclean.marker=TEXT, prints what comes before it.",
	Build: func(settings *conf.Reader) (streaming.Plan, error) {
		marker := settings.String("logclean.marker", "")
		if marker == "" {
			return nil, errors.New("no marker is set: add -D logclean.marker=TEXT")
		}
		clean := func(c *streaming.Context[string, writable.Null], _ int64, line string) error {
			if before, _, found := strings.Cut(strings.TrimRight(line, " \t"), marker); found {
				c.Emit(strings.Trim(before, " \t"), writable.Null{})
			}
			return nil
		}
		return streaming.MapOnly(streaming.Map(streaming.TextInput(), clean)), nil
	},
}

func main() { streaming.Main(job) }
