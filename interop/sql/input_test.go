//go:build interop

package sql_test

import (
	"database/sql"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/streaming"
	"github.com/gohadoop/gohadoop/streaming/sqlformat"
	"github.com/gohadoop/gohadoop/streaming/streamingtest"
	"github.com/gohadoop/gohadoop/writable"
)

func jobOf(plan streaming.Plan) streaming.Job {
	return streaming.Job{Name: "test", Build: func(*conf.Reader) (streaming.Plan, error) { return plan, nil }}
}

type lineContext = streaming.Context[string, writable.Null]

// read writes the first column of each row, with a part file for each range.
func read(t *testing.T, query sqlformat.Query, ranges int) (streamingtest.Result, error) {
	first := func(c *lineContext, _ sqlformat.Position, row []sql.NullString) error {
		c.Emit(row[0].String, writable.Null{})
		return nil
	}
	job := jobOf(streaming.MapOnly(streaming.Map(sqlformat.Input(query, sqlformat.Text), first)))
	return streamingtest.Try(t, job, streamingtest.Input{Settings: map[string]string{"mapreduce.job.maps": strconv.Itoa(ranges)}})
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got the error %v, want one with %q", err, text)
	}
}

func TestEveryRowOnceAndInOrder(t *testing.T) {
	// Each case is a column's type, and its value in row number seq.
	for i, c := range []struct{ keyType, key string }{
		{"BIGINT", "CAST(seq AS SIGNED) * 7 % 101 - 50"},
		{"BIGINT", "ELT(seq % 5 + 1, -9223372036854775808, 9223372036854775807, 9223372036854775806, seq, 0)"},
		{"BIGINT UNSIGNED", "18446744073709551615 - seq"},
		{"INT", "IF(seq % 10 = 0, seq, 5)"},
		{"INT", "NULL"},
		{"DECIMAL(40,20)", "12345678901234567890 + seq * 0.00000000000000000001"},
		{"FLOAT", "1 + seq / 3e6"},
		{"DOUBLE", "SIN(seq) * 1e300"},
		{"VARCHAR(20)", "CONCAT(ELT(seq % 7 + 1, 'a', 'A', 'á', '', '北', '''', '🌧'), REPEAT(' ', seq % 2), LEFT(seq, seq % 3))"},
		{"VARCHAR(20) CHARSET gbk", "CONCAT(ELT(seq % 3 + 1, '北', '啊', 'z'), seq % 20)"},
		{"VARCHAR(20) CHARSET latin1", "CONCAT(ELT(seq % 3 + 1, 'é', 'Z', 'å'), seq % 20)"},
		{"VARBINARY(16)", "LEFT(UNHEX(MD5(seq)), seq % 4)"},
		{"DATETIME(6)", "'2024-01-01' + INTERVAL seq * 999 MICROSECOND"},
		{"DATE", "IF(seq % 3 = 0, '0000-00-00', '1999-12-01' + INTERVAL seq DAY)"},
		{"TIME", "SEC_TO_TIME(CAST(seq AS SIGNED) * 9000 - 900000)"},
		{"YEAR", "1901 + seq"},
		{"UUID", "UUID()"},
		{"ENUM('z', 'a', 'm')", "seq % 3 + 1"},
		{"BIT(8)", "seq"},
	} {
		t.Run(c.keyType, func(t *testing.T) {
			name := fmt.Sprint("keys", i)
			execute(t, fmt.Sprintf("CREATE TABLE %[1]s (id INT, k %s NULL, KEY (k));"+
				"INSERT INTO %[1]s SELECT seq, %[3]s FROM seq_1_to_200; UPDATE %[1]s SET k = NULL WHERE id %% 17 = 0", name, c.keyType, c.key))
			// The database says where each row belongs. Rows with equal keys may come in any order.
			ranks := column(t, "SELECT LPAD(DENSE_RANK() OVER (ORDER BY k), 3, '0') FROM "+name+" ORDER BY id")
			ids := column(t, "SELECT id FROM "+name)
			slices.Sort(ids)
			for ranges, options := range map[int]string{3: "?parseTime=true", 12: ""} {
				query := sqlformat.Query{Table: table(name), Key: "k"}
				query.DSN += options
				got, err := read(t, query, ranges)
				if err != nil {
					t.Fatal(err)
				}
				rank := func(id string) string {
					n, _ := strconv.Atoi(id)
					return ranks[n-1]
				}
				if !slices.IsSortedFunc(got.Lines, func(a, b string) int { return strings.Compare(rank(a), rank(b)) }) {
					t.Errorf("%d ranges: out of order: %v", ranges, got.Lines)
				}
				if diff := cmp.Diff(ids, slices.Sorted(slices.Values(got.Lines))); diff != "" {
					t.Errorf("%d ranges (-want +got):\n%s", ranges, diff)
				}
			}
		})
	}
}

func TestSkewedKeysGiveEvenRanges(t *testing.T) {
	execute(t, "CREATE TABLE skewed (id BIGINT PRIMARY KEY); INSERT INTO skewed SELECT IF(seq = 1, -1e18, seq) FROM seq_1_to_400")
	got, err := read(t, sqlformat.Query{Table: table("skewed"), Key: "id"}, 4)
	if err != nil || len(got.Files) != 4 {
		t.Fatalf("got %d parts, and the error %v", len(got.Files), err)
	}
	for name, part := range got.Files {
		if rows := strings.Count(part, "\n"); rows != 100 {
			t.Errorf("%s has %d rows, want 100", name, rows)
		}
	}
}

func TestNamesAndArgumentsStayText(t *testing.T) {
	execute(t, "CREATE TABLE `odd`` ?.name` (`select` INT, `a``b` TEXT); INSERT INTO `odd`` ?.name` VALUES (2, 'x'), (1, 'x'' OR ''1'), (3, 'y')")
	query := sqlformat.Query{Table: table("odd` ?.name", "a`b"), Key: "select", Where: "`a``b` = ? OR `select` = ? -- a comment", Args: []any{"x' OR '1", 3}}
	query.Schema = "shop"
	if got, err := read(t, query, 2); err != nil || !slices.Equal(got.Lines, []string{"x' OR '1", "y"}) {
		t.Errorf("got %q, and the error %v", got.Lines, err)
	}
	query.Args = []any{"none", 0}
	if got, err := read(t, query, 2); err != nil || len(got.Lines) > 0 {
		t.Errorf("got %q, and the error %v", got.Lines, err)
	}
	query.Key = "absent"
	_, err := read(t, query, 2)
	wantError(t, err, "Unknown column 'absent'")
}

func TestRowsAreStreamed(t *testing.T) {
	// Ten gigabytes, of which the job stops after the first hundred megabytes.
	execute(t, "CREATE VIEW huge AS SELECT seq, REPEAT('x', 10000) AS text FROM seq_1_to_1000000")
	var memory runtime.MemStats
	stop := func(_ *lineContext, at sqlformat.Position, _ []sql.NullString) error {
		if at.Row < 10_000 {
			return nil
		}
		runtime.GC()
		runtime.ReadMemStats(&memory)
		return errors.New("enough")
	}
	input := sqlformat.Input(sqlformat.Query{Table: table("huge"), Key: "seq"}, sqlformat.Text)
	settings := map[string]string{"mapreduce.job.maps": "1", "gohadoop.memory": "32m"}
	_, err := streamingtest.Try(t, jobOf(streaming.MapOnly(streaming.Map(input, stop))), streamingtest.Input{Settings: settings})
	wantError(t, err, "table huge, row 10000 of range 0: enough")
	if memory.HeapAlloc > 64<<20 {
		t.Errorf("the heap holds %d MiB", memory.HeapAlloc>>20)
	}
}

func TestLostConnectionFailsTheJob(t *testing.T) {
	execute(t, "CREATE VIEW endless AS SELECT seq, CONNECTION_ID() AS id FROM seq_1_to_2000000")
	hangUp := func(_ *lineContext, at sqlformat.Position, row []sql.NullString) (err error) {
		if at.Row == 1 {
			_, err = db.Exec("KILL " + row[1].String)
		}
		return err
	}
	input := sqlformat.Input(sqlformat.Query{Table: table("endless"), Key: "seq"}, sqlformat.Text)
	_, err := streamingtest.Try(t, jobOf(streaming.MapOnly(streaming.Map(input, hangUp))),
		streamingtest.Input{Settings: map[string]string{"mapreduce.job.maps": "1"}})
	wantError(t, err, "table endless, row")
}
