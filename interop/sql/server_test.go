//go:build interop

// Package sql_test checks SQL input and output against a real MariaDB.
package sql_test

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	_ "github.com/go-sql-driver/mysql"

	"github.com/gohadoop/gohadoop/streaming/sqlformat"
)

const password = "Tr0ub4dor"

// The server that all tests share. Each makes tables of its own.
var (
	dsn string
	db  *sql.DB
)

func TestMain(m *testing.M) {
	if err := withServer(func() { m.Run() }); err != nil {
		fmt.Fprintln(os.Stderr, "MariaDB (Debian's mariadb-server):", err)
		os.Exit(1)
	}
}

func withServer(run func()) error {
	dir, err := os.MkdirTemp("", "mariadb-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	me, err := user.Current()
	if err != nil {
		return err
	}
	options := []string{"--no-defaults", "--datadir=" + filepath.Join(dir, "data"), "--tmpdir=" + dir, "--user=" + me.Username,
		"--innodb-log-file-size=8M", "--innodb-flush-log-at-trx-commit=0"}
	if out, err := exec.Command("mariadb-install-db", append(options, "--skip-test-db")...).CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, out)
	}
	setUp, log := filepath.Join(dir, "set-up.sql"), filepath.Join(dir, "log")
	err = os.WriteFile(setUp, []byte("CREATE DATABASE shop CHARSET utf8mb4;\n"+
		"GRANT ALL ON shop.* TO ann@'127.0.0.1' IDENTIFIED BY '"+password+"';\n"), 0o600)
	if err != nil {
		return err
	}
	port, err := freePort()
	if err != nil {
		return err
	}

	// Debian installs the server outside an ordinary user's PATH.
	program, _ := exec.LookPath("mariadbd")
	server := exec.Command(cmp.Or(program, "/usr/sbin/mariadbd"), append(options, "--bind-address=127.0.0.1", "--port="+port,
		"--socket="+filepath.Join(dir, "socket"), "--skip-name-resolve", "--init-file="+setUp, "--log-error="+log)...)
	if err := server.Start(); err != nil {
		return err
	}
	running, ended := context.WithCancel(context.Background())
	go func() {
		_ = server.Wait()
		ended()
	}()
	defer func() {
		_ = server.Process.Kill()
		<-running.Done()
	}()

	dsn = "ann:" + password + "@tcp(127.0.0.1:" + port + ")/shop"
	if db, err = sql.Open("mysql", dsn+"?multiStatements=true"); err != nil {
		return err
	}
	defer db.Close()
	starting, cancel := context.WithTimeout(running, 2*time.Minute)
	defer cancel()
	for db.PingContext(starting) != nil {
		if starting.Err() != nil {
			text, _ := os.ReadFile(log)
			return fmt.Errorf("the server did not start:\n%s", text)
		}
		time.Sleep(50 * time.Millisecond)
	}
	run()
	return nil
}

func freePort() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port), nil
}

func table(name string, columns ...string) sqlformat.Table {
	return sqlformat.Table{Driver: "mysql", DSN: dsn, Name: name, Columns: columns}
}

func execute(t *testing.T, statements string) {
	t.Helper()
	if _, err := db.ExecContext(t.Context(), statements); err != nil {
		t.Fatalf("%s: %v", statements, err)
	}
}

// column returns the result of a query for one column.
func column(t *testing.T, query string) (values []string) {
	t.Helper()
	rows, err := db.QueryContext(t.Context(), query)
	if err != nil {
		t.Fatalf("%s: %v", query, err)
	}
	defer rows.Close()
	for rows.Next() {
		var value string
		if err := rows.Scan(&value); err != nil {
			t.Fatal(err)
		}
		values = append(values, value)
	}
	if err := rows.Err(); err != nil {
		t.Fatal(err)
	}
	return values
}
