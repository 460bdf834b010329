//go:build interop

package sql_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gohadoop/gohadoop/streaming"
	"github.com/gohadoop/gohadoop/streaming/sqlformat"
	"github.com/gohadoop/gohadoop/streaming/streamingtest"
)

type rowContext = streaming.Context[int, []byte]

// write has one task, which calls emit and inserts its records.
func write(t *testing.T, to sqlformat.Table, settings map[string]string, emit func(*rowContext) error) error {
	plan := streaming.MapOnly(streaming.Map(streaming.TextInput(), func(c *rowContext, _ int64, _ string) error { return emit(c) }))
	plan.Output = sqlformat.Output(to, func(id int, text []byte) []any { return []any{id, text} })
	_, err := streamingtest.Try(t, jobOf(plan), streamingtest.Input{Lines: []string{"go"}, Settings: settings})
	return err
}

func emitRows(c *rowContext, count int) {
	var reused []byte
	for id := range count {
		reused = fmt.Append(reused[:0], "row ", id)
		c.Emit(id, reused)
	}
}

func TestOutputIsBatched(t *testing.T) {
	execute(t, "CREATE TABLE batched (id INT PRIMARY KEY, text TEXT)")
	inserts := func() (n int) {
		_, _ = fmt.Sscan(column(t, "SELECT variable_value FROM information_schema.global_status WHERE variable_name = 'COM_INSERT'")[0], &n)
		return n
	}
	before := inserts()
	if err := write(t, table("batched"), nil, func(c *rowContext) error { emitRows(c, 2500); return nil }); err != nil {
		t.Fatal(err)
	}
	if got := column(t, "SELECT COUNT(*) FROM batched WHERE text = CONCAT('row ', id)")[0]; got != "2500" {
		t.Errorf("%s rows are right, want 2500", got)
	}
	if n := inserts() - before; n != 3 {
		t.Errorf("got %d statements, want 3", n)
	}
}

func TestOutputValuesStayText(t *testing.T) {
	execute(t, "CREATE TABLE `in``to` (`a?` LONGBLOB, `order` INT)")
	// Together, the large values are more than the server takes in a statement.
	values := append([]string{"", "'); DROP TABLE x; --", `\`, "?", "北京\x00\xff"}, slices.Repeat([]string{strings.Repeat("x", 900_000)}, 20)...)
	err := write(t, table("in`to", "order", "a?"), nil, func(c *rowContext) error {
		c.Emit(-1, nil)
		for i, value := range values {
			c.Emit(i, []byte(value))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	got := column(t, "SELECT IFNULL(`a?`, 'null') FROM `in``to` ORDER BY `order`")
	if !slices.Equal(got, append([]string{"null"}, values...)) {
		t.Errorf("got %.30q", got)
	}
}

func TestFailedAttemptLeavesNoRow(t *testing.T) {
	execute(t, "CREATE TABLE attempts (id INT PRIMARY KEY, text TEXT)")
	for cause, fail := range map[string]func(*rowContext) error{
		"gave up":         func(*rowContext) error { return errors.New("gave up") },
		"panic":           func(*rowContext) error { panic("on purpose") },
		"Duplicate entry": func(c *rowContext) error { c.Emit(0, nil); return nil },
	} {
		wantError(t, write(t, table("attempts"), nil, func(c *rowContext) error { emitRows(c, 2500); return fail(c) }), cause)
		if got := column(t, "SELECT COUNT(*) FROM attempts")[0]; got != "0" {
			t.Errorf("%s: %s rows are left", cause, got)
		}
	}
	wantError(t, write(t, table("attempts", "id"), nil, func(c *rowContext) error { emitRows(c, 1); return nil }), "a row has 2 values, and not 1")
}

func TestRetryInsertsEachRowOnce(t *testing.T) {
	execute(t, "CREATE TABLE retried (id INT, text TEXT)")
	var attempts atomic.Int32
	err := write(t, table("retried"), map[string]string{"mapreduce.map.maxattempts": "2"}, func(c *rowContext) error {
		if emitRows(c, 2500); attempts.Add(1) == 1 {
			return errors.New("the first attempt fails")
		}
		return nil
	})
	got := column(t, "SELECT CONCAT(COUNT(*), ' ', COUNT(DISTINCT id)) FROM retried")
	if diff := cmp.Diff([]string{"2500 2500"}, got); err != nil || diff != "" {
		t.Errorf("got the error %v, and counts (-want +got):\n%s", err, diff)
	}
}
