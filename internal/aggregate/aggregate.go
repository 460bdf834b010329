// Package aggregate is Hadoop Streaming's "-reducer aggregate": a key of the form
// FUNCTION:NAME says how its values are to be summed up.
package aggregate

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gohadoop/gohadoop/internal/javastring"
	"github.com/gohadoop/gohadoop/writable"
)

// A function emits its result or, if partial, values that stand for its input.
type function func(values iter.Seq[string], partial bool, emit func(string)) error

var functions = []struct {
	name string
	run  function
}{
	{"LongValueSum", folding(parseLong, func(a, b int64) int64 { return a + b }, formatLong)},
	{"LongValueMax", folding(parseLong, func(a, b int64) int64 { return max(a, b) }, formatLong)},
	{"LongValueMin", folding(parseLong, func(a, b int64) int64 { return min(a, b) }, formatLong)},
	// Java's sum starts from 0, and so is never -0.
	{"DoubleValueSum", folding(parseDouble, func(a, b float64) float64 { return a + b }, func(sum float64) string { return formatDouble(sum + 0) })},
	{"StringValueMax", extremeString(+1)},
	{"StringValueMin", extremeString(-1)},
	{"UniqValueCount", countDistinct},
	{"ValueHistogram", histogram},
}

// Combine emits records that Reduce takes in place of the given ones.
func Combine(key string, values iter.Seq[string], emit func(key, value string)) error {
	run, _, err := parseKey(key)
	if err != nil {
		return err
	}
	return run(values, true, func(value string) { emit(key, value) })
}

// Reduce emits the key's name and result. There must be at least one value.
func Reduce(key string, values iter.Seq[string], emit func(key, value string)) error {
	run, name, err := parseKey(key)
	if err != nil {
		return err
	}
	return run(values, false, func(value string) { emit(name, value) })
}

func parseKey(key string) (run function, name string, err error) {
	prefix, name, ok := strings.Cut(key, ":")
	for _, f := range functions {
		if ok && len(prefix) == len(f.name) && strings.EqualFold(prefix, f.name) {
			return f.run, name, nil
		}
	}
	var names []string
	for _, f := range functions {
		names = append(names, f.name)
	}
	return nil, "", fmt.Errorf("aggregate needs keys of the form FUNCTION:NAME, where FUNCTION is one of %s", strings.Join(names, ", "))
}

func folding[T any](parse func(string) (T, error), fold func(a, b T) T, format func(T) string) function {
	return func(values iter.Seq[string], _ bool, emit func(string)) error {
		var result T
		started := false
		for text := range values {
			value, err := parse(text)
			if err != nil {
				return err
			}
			if started {
				value = fold(result, value)
			}
			result, started = value, true
		}
		emit(format(result))
		return nil
	}
}

func extremeString(sign int) function {
	pick := func(a, b string) string {
		if javastring.Compare(b, a) == sign {
			return b
		}
		return a
	}
	return folding(func(s string) (string, error) { return s, nil }, pick, func(s string) string { return s })
}

func countDistinct(values iter.Seq[string], partial bool, emit func(string)) error {
	seen := map[string]bool{}
	for value := range values {
		if !seen[value] {
			// A copy does not keep the block that the value was cut from alive.
			if seen[strings.Clone(value)] = true; partial {
				emit(value)
			}
		}
	}
	if !partial {
		emit(strconv.Itoa(len(seen)))
	}
	return nil
}

// histogram takes values of the form ITEM or ITEM<tab>COUNT. Its result is the
// number of items, and the minimum, median, maximum, mean and standard deviation
// of their counts.
func histogram(values iter.Seq[string], partial bool, emit func(string)) (err error) {
	items := map[string]int64{}
	for item := range values {
		count := int64(1)
		if tab := strings.LastIndexByte(item, '\t'); tab >= 0 {
			if count, err = parseLong(item[tab+1:]); err != nil {
				return err
			}
			item = item[:tab]
		}
		items[strings.Clone(item)] += count
	}
	if partial {
		for item, count := range items {
			emit(item + "\t" + formatLong(count))
		}
		return nil
	}

	counts := slices.Sorted(maps.Values(items))
	n := len(counts)
	if n == 0 { // The task is being stopped.
		return nil
	}
	var sum int64
	for _, count := range counts {
		sum += count
	}
	mean, squares := float64(sum)/float64(n), 0.0
	for _, count := range counts {
		deviation := float64(count) - mean
		squares += float64(deviation * deviation) // The conversion rules out a fused multiply-add.
	}
	emit(fmt.Sprintf("%d\t%d\t%d\t%d\t%s\t%s", n, counts[0], counts[n/2], counts[n-1],
		formatDouble(mean), formatDouble(math.Sqrt(squares/float64(n)))))
	return nil
}

func parseLong(text string) (int64, error) {
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return 0, fmt.Errorf("the value %.100q is not a whole number of 64 bits", text)
	}
	return n, nil
}

// parseDouble allows spaces round the number and a suffix of its type, as Java does.
func parseDouble(text string) (float64, error) {
	number := strings.TrimSpace(text)
	if last := len(number) - 1; last > 0 && strings.IndexByte("dDfF", number[last]) >= 0 {
		number = number[:last]
	}
	f, err := strconv.ParseFloat(number, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return 0, fmt.Errorf("the value %.100q is not a number", text)
	}
	return f, nil
}

func formatLong(n int64) string { return strconv.FormatInt(n, 10) }

var doubles, _ = writable.For[float64]()

func formatDouble(f float64) string { return string(doubles.AppendText(nil, &f)) }
