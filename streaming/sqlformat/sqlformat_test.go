package sqlformat

import (
	"slices"
	"strings"
	"testing"
)

// The tests against a server are in interop/sql.

func TestStatements(t *testing.T) {
	for driver, want := range map[string][2]string{
		"mysql": {
			"SELECT * FROM `s`.`a``\"b` WHERE (x = $1\n) AND `k` IS NOT NULL AND `k` > ? AND `k` <= ?",
			"INSERT INTO `s`.`a``\"b` (`c`, `d`) VALUES (?, ?), (?, ?)",
		},
		"pgx": {
			`SELECT * FROM "s"."a` + "`" + `""b" WHERE (x = $1` + "\n" + `) AND "k" IS NOT NULL AND "k" > $2 AND "k" <= $3`,
			`INSERT INTO "s"."a` + "`" + `""b" ("c", "d") VALUES ($1, $2), ($3, $4)`,
		},
	} {
		table := Table{Driver: driver, Schema: "s", Name: "a`\"b", Columns: []string{"c", "d"}}
		text, args := Query{table, "k", "x = $1", []any{"x"}}.selection("*", ranges([]any{1, 2}, false)[1])
		if text != want[0] || !slices.Equal(args, []any{"x", 1, 2}) {
			t.Errorf("%s: got %s with %v, want %s", driver, text, args, want[0])
		}
		if got := table.insertion(2, 2); got != want[1] {
			t.Errorf("%s: got %s, want %s", driver, got, want[1])
		}
	}
}

func TestEveryKeyIsInOneRangeWhateverTheOrderOfCuts(t *testing.T) {
	all := ranges([]any{2, 7, 4, 7, 9}, false)
	for key := range 12 {
		found := 0
		for _, keys := range all {
			if !slices.ContainsFunc(keys.Bounds, func(b bound) bool { return (key > b.Key.(int)) != (b.Operator == ">") }) {
				found++
			}
		}
		if found != 1 {
			t.Errorf("key %d is in %d ranges", key, found)
		}
	}
}

func TestHidePassword(t *testing.T) {
	for _, dsn := range []string{
		"ann:Xy1Zq2@tcp(db:3306)/shop",
		"ann:Xy1@Zq2@tcp(db)/shop",
		"ann:Xy1/Zq2@tcp(db)",
		"ann:Xy1Zq2/shop",
		"ann@corp:Xy1Zq2@tcp(db)/shop",
		"ann:/Xy1Zq2/shop",
		"postgres://ann:Xy1%2FZq2@db/shop",
		"postgres://ann@db/shop?password=Xy1Zq2&sslmode=off",
		"host=db user=ann password='Xy1 Zq2' dbname=shop",
		"server=db;user id=ann;PWD={Xy1;Zq2}",
	} {
		// A driver may quote any part of the DSN that ends at a delimiter.
		for end := range len(dsn) + 1 {
			if end < len(dsn) && !strings.ContainsAny(dsn[end:end+1], "@:/(") {
				continue
			}
			got := hidePassword("cannot use "+dsn[:end], dsn)
			if strings.Contains(got, "Xy1") || strings.Contains(got, "Zq2") || !strings.HasPrefix(got, "cannot use ") {
				t.Errorf("%s: got %q", dsn, got)
			}
		}
	}
	const refused = "dial tcp 127.0.0.1:3306: connection refused"
	for _, dsn := range []string{"ann@tcp(127.0.0.1:3306)/shop", "tcp(127.0.0.1:3306)/shop", "ann:secret@tcp(127.0.0.1:3306)/shop"} {
		if got := hidePassword(refused, dsn); got != refused {
			t.Errorf("%s: got %q", dsn, got)
		}
	}
}
