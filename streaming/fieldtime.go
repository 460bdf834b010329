package streaming

import (
	"fmt"
	"strings"
	"time"
)

// timeParser returns a function that sets *target as [time.Parse] would. That
// costs more than all else that a job does with a line, so the layouts of SQL and
// most logs are tried without it first.
func timeParser(target *time.Time, layout string) func(string) error {
	hasDate := layout == time.DateOnly || layout == time.DateTime
	hasClock := layout == time.TimeOnly || layout == time.DateTime
	return func(text string) (err error) {
		if (hasDate || hasClock) && len(text) == len(layout) && parsePlainTime(target, text, hasDate, hasClock) {
			return nil
		}
		if *target, err = time.Parse(layout, text); err == nil {
			return nil
		}
		if _, reason, ok := strings.Cut(err.Error(), `": `); ok && strings.HasSuffix(reason, "out of range") {
			return fmt.Errorf("the %s", strings.Replace(reason, "out of", "is out of", 1))
		}
		return fmt.Errorf("expected the form %s", layout)
	}
}

func parsePlainTime(target *time.Time, text string, hasDate, hasClock bool) bool {
	year, month, day, seconds := 0, 1, 1, 0
	if hasDate {
		century, rest := twoDigits(text), twoDigits(text[2:])
		year, month, day = century*100+rest, twoDigits(text[5:]), twoDigits(text[8:])
		if century > 99 || rest > 99 || text[4] != '-' || text[7] != '-' || month < 1 || month > 12 ||
			day < 1 || day > daysOfMonth[month] || hasClock && text[10] != ' ' {
			return false
		}
	}
	if hasClock {
		clock := text[len(text)-len(time.TimeOnly):]
		hour, minute, second := twoDigits(clock), twoDigits(clock[3:]), twoDigits(clock[6:])
		if hour > 23 || minute > 59 || second > 59 || clock[2] != ':' || clock[5] != ':' {
			return false
		}
		seconds = (hour*60+minute)*60 + second
	}
	*target = time.Unix(int64(daysSince1970(year, month, day))*24*3600+int64(seconds), 0).UTC()
	return true
}

// daysOfMonth leaves leap days to time.Parse.
var daysOfMonth = [...]int{1: 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}

// daysSince1970 counts from March of the year -400, so that no term is negative and
// a leap day ends its year.
func daysSince1970(year, month, day int) int {
	const untilEpoch = 865565
	months := uint(year+400)*12 + uint(month) - 3
	years := months / 12
	return int(years*365+years/4-years/100+years/400+(153*(months%12)+2)/5) + day - 1 - untilEpoch
}

// twoDigits returns 100 unless text starts with two digits.
func twoDigits(text string) int {
	tens, ones := text[0]-'0', text[1]-'0'
	if tens > 9 || ones > 9 {
		return 100
	}
	return int(tens)*10 + int(ones)
}
