// Wordcount counts how often each word occurs in a text.
package main

import (
	"strings"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/streaming"
)

var job = streaming.Job{
	Name: "wordcount",
	Help: "Counts words. -D wordcount.combine=false turns the combiner off.",
	Build: func(settings *conf.Reader) (streaming.Plan, error) {
		plan := streaming.MapReduce(streaming.Map(streaming.TextInput(), splitWords), streaming.Reduce(sum))
		if settings.Bool("wordcount.combine", true) {
			plan.Fold = func(a, b int) int { return a + b }
		}
		return plan, nil
	},
}

func splitWords(c *streaming.Context[string, int], _ int64, line string) error {
	for word := range strings.FieldsFuncSeq(line, isSpace) {
		c.Emit(word, 1)
	}
	return nil
}

func isSpace(r rune) bool { return r == ' ' || r == '\t' || r == '\n' || r == '\r' || r == '\f' }

func sum(c *streaming.Context[string, int], word *streaming.Group[string, int]) error {
	total := 0
	for count := range word.Values() {
		total += count
	}
	if total == 1 {
		c.Counter("wordcount", "WORDS_USED_ONCE").Add(1)
	}
	c.Emit(word.Key, total)
	return nil
}

func main() { streaming.Main(job) }
