//go:build interop

package sql_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gohadoop/gohadoop/interop/programs"
)

func TestDBExport(t *testing.T) {
	dir := t.TempDir()
	if err := programs.Build(t.Context(), dir, "examples/dbexport"); err != nil {
		t.Fatal(err)
	}
	export := func(settings ...string) (parts, log string, err error) {
		out := filepath.Join(t.TempDir(), "out")
		args := []string{"-Ddb.dsn=" + dsn, "-Ddb.table=notes", "-Ddb.key=id", out}
		for _, setting := range settings {
			args = append(args, "-D", setting)
		}
		cmd := exec.CommandContext(t.Context(), filepath.Join(dir, "dbexport"), args...)
		cmd.Env = programs.LocalEnv()
		printed, err := cmd.CombinedOutput()
		if strings.Contains(string(printed), password) {
			t.Errorf("%v: the password is in the log:\n%s", settings, printed)
		}
		names, _ := filepath.Glob(filepath.Join(out, "part-r-*"))
		for _, name := range names {
			part, _ := os.ReadFile(name)
			parts += string(part)
		}
		return parts, string(printed), err
	}

	sample, err := os.ReadFile("../../examples/dbexport/sample/notes.sql")
	if err != nil {
		t.Fatal(err)
	}
	execute(t, string(sample))
	execute(t, "CREATE TABLE floats (id FLOAT, d DOUBLE, t DATETIME(3)); INSERT INTO floats VALUES (0.1, 1234567.25, '2024-01-02 03:04:05.678');"+
		"CREATE TABLE many (id INT PRIMARY KEY); INSERT INTO many SELECT seq FROM seq_1_to_20000; CREATE TABLE nothing (id INT)")
	notes := strings.ReplaceAll(`-3|\N|a\ttab|\N|2024-02-29
9|林|C:\\new|0.00|\N
10|ann|two\nlines|12.50|2024-03-01
4000||\\N|-1.25|1999-12-31
`, "|", "\t")
	many := strings.Join(column(t, "SELECT id FROM many ORDER BY id"), "\n") + "\n"
	for settings, want := range map[string]string{
		"": notes,
		"mapreduce.job.reduces=3 mapreduce.job.maps=9":               notes,
		"gohadoop.local.fork=true":                                   notes,
		"db.table=many mapreduce.job.reduces=3 mapreduce.job.maps=5": many,
		"db.table=nothing mapreduce.job.reduces=3":                   "",
		"db.table=floats":                                            "0.1\t1234567.25\t2024-01-02 03:04:05.678\n",
	} {
		if got, log, err := export(strings.Fields(settings)...); err != nil || got != want {
			t.Errorf("%s: got %.200q, and %v:\n%s", settings, got, err, log)
		}
	}

	for setting, cause := range map[string]string{
		"db.table=absent": "doesn't exist",
		"db.key=absent":   "Unknown column 'absent'",
		"db.dsn=" + strings.Replace(dsn, password, password+"x", 1): "Access denied for user 'ann'",
		"db.dsn=" + strings.Replace(dsn, "@tcp", "", 1):             "unknown network",
		"db.dsn=" + strings.TrimSuffix(dsn, "/shop"):                "invalid DSN",
	} {
		if _, log, err := export(setting); err == nil || !strings.Contains(log, cause) {
			t.Errorf("%s: got %v, want a failure that says %q:\n%s", setting, err, cause, log)
		}
	}
}
