package streaming

import (
	"fmt"
	"math/big"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

type everyField struct {
	Name  string
	Small int8
	Count uint16
	Ratio float32
	OK    bool
	Host  netip.Addr
	Day   time.Time `layout:"2006-01-02"`
	Extra int       `field:"optional"`
}

func parseLine[T any](cut cutter, line string) (record T, err error) {
	fields, err := bindFields(&record)
	if err != nil {
		return record, err
	}
	values, err := cut(nil, line)
	if err == nil {
		err = fields.fill(values)
	}
	return record, err
}

func TestFields(t *testing.T) {
	want := everyField{"a", -8, 9, 0.5, true, netip.MustParseAddr("::1"), time.Date(2024, 2, 29, 0, 0, 0, 0, time.UTC), 0}
	csv := newCSVCutter()
	for line, cut := range map[string]cutter{
		" a\t-8  9 .5 true ::1 2024-02-29 ":           cutAtBlanks,
		"a, -8 ,9,.5,true,::1,2024-02-29,,,":          csv,
		`"a", "-8",9 ,.5,true,::1,"2024-02-29"  `:     csv,
		`"a","-8","9",".5","1","::1","2024-02-29",""`: csv,
	} {
		if got, err := parseLine[everyField](cut, line); err != nil || got != want {
			t.Errorf("%q: got %v, %v", line, got, err)
		}
	}
	for line, cause := range map[string]string{
		"a":                    "small is missing: expected name, small, count, ratio, ok, host, day, [extra]",
		"a 128":                `small is "128": does not fit in 8 bits`,
		"a 1 -1":               `count is "-1": expected a whole number without a sign`,
		"a 1 1 1,5":            `ratio is "1,5": expected a number`,
		"a 1 1 1 yes":          `ok is "yes": expected true or false`,
		"a 1 1 1 true host":    `host is "host": ParseAddr`,
		"1 2 3 4 5 6 7 8 nine": "9 fields are too many",
	} {
		if _, err := parseLine[everyField](cutAtBlanks, line); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %s", line, err, cause)
		}
	}
}

func TestFieldsOfUnreadableTypes(t *testing.T) {
	_, unexported := bindFields(new(struct{ a int }))
	_, slice := bindFields(new(struct{ A []int }))
	_, tag := bindFields(new(struct {
		A int `field:"optinal"`
	}))
	_, notStruct := bindFields(new([]string))
	for cause, err := range map[string]error{"not exported": unexported, "UnmarshalText": slice, "unknown option": tag, "use a struct": notStruct} {
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %s", err, cause)
		}
	}
}

func TestFieldsDoNotAllocate(t *testing.T) {
	fields, err := bindFields(new(struct {
		Name string
		N    int64
		Day  time.Time `layout:"2006-01-02"`
	}))
	for line, cut := range map[string]cutter{"a 1 2024-01-31": cutAtBlanks, "a,1,2024-01-31": newCSVCutter()} {
		values := make([]string, 3)
		allocations := testing.AllocsPerRun(100, func() {
			values, _ = cut(values[:0], line)
			err = fields.fill(values)
		})
		if allocations > 0 || err != nil {
			t.Errorf("%q: %v allocations, and the error %v", line, allocations, err)
		}
	}
}

func FuzzCutAtBlanks(f *testing.F) {
	const line = "a !\t!\x00 \x1f\xa0\x89  twelve-bytes\t\t\xff !"
	for start := range len(line) {
		for end := start; end <= len(line); end += 3 {
			f.Add(line[start:end])
		}
	}
	f.Fuzz(func(t *testing.T, line string) {
		got, _ := cutAtBlanks(nil, line)
		if want := strings.FieldsFunc(line, func(r rune) bool { return r == ' ' || r == '\t' }); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestDaysSince1970(t *testing.T) {
	for day := time.Date(0, 1, 1, 0, 0, 0, 0, time.UTC); day.Year() < 10000; day = day.AddDate(0, 0, 29) {
		if got := daysSince1970(day.Year(), int(day.Month()), day.Day()); int64(got)*24*3600 != day.Unix() {
			t.Fatalf("%v: got %d", day, got)
		}
	}
}

func FuzzTimeParser(f *testing.F) {
	for _, text := range []string{"0000-01-01", "1900-02-29", "2000-02-29", "2024-04-31", "2024-00-10", "2024-1a-10", "+024-01-10",
		"23:59:59", "24:00:00", "12:60:00", "12:00:60", "1969-12-31 23:59:59", "1969-12-31T23:59:59"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, layout := range []string{time.DateOnly, time.TimeOnly, time.DateTime} {
			var got time.Time
			err := timeParser(&got, layout)(text)
			if want, wantErr := time.Parse(layout, text); !got.Equal(want) || (err == nil) != (wantErr == nil) {
				t.Errorf("%s: got %v, %v; want %v, %v", layout, got, err, want, wantErr)
			}
		}
	})
}

func TestSumIsExact(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var halves [2]Sum
		want := new(big.Int)
		for i, n := range rapid.SliceOf(rapid.OneOf(rapid.Int64(), rapid.SampledFrom([]int64{-1 << 63, 1<<63 - 1}))).Draw(t, "terms") {
			halves[i%2] = halves[i%2].Plus(SumOf(n))
			want.Add(want, big.NewInt(n))
		}
		if got := halves[0].Plus(halves[1]); got.String() != want.String() || got.Int().Cmp(want) != 0 {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func ExampleSum() {
	fmt.Println(SumOf(1<<63 - 1).Plus(SumOf(1)))
	// Output: 9223372036854775808
}

func ExampleHashPartition() {
	fmt.Println(HashPartition("a", 100), HashPartition("b", 100))
	// Output: 28 29
}
