package main

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/gohadoop/gohadoop/localcluster"
)

func TestSeq(t *testing.T) {
	golden, err := filepath.Abs("../../testdata/seqfile")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/seq",
		Setup: func(env *testscript.Env) error {
			env.Setenv("GOLDEN", golden)
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// cluster starts HDFS, and sets $HDFS to its URL.
			"cluster": func(ts *testscript.TestScript, _ bool, _ []string) {
				cluster := localcluster.Start(t, localcluster.Options{})
				ts.Setenv("HDFS", cluster.URL())
				ts.Setenv("HADOOP_USER_NAME", cluster.Superuser())
			},
			// unescape FILE TEXT writes the bytes of a Go string literal.
			"unescape": func(ts *testscript.TestScript, _ bool, args []string) {
				text, err := strconv.Unquote(`"` + args[1] + `"`)
				ts.Check(err)
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o666))
			},
			// chop FILE removes a file's last byte.
			"chop": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.Truncate(ts.MkAbs(args[0]), int64(len(ts.ReadFile(args[0]))-1)))
			},
			// holds DIR NAME... checks all the entries of a folder, hidden ones too.
			"holds": func(ts *testscript.TestScript, _ bool, args []string) {
				entries, err := os.ReadDir(ts.MkAbs(args[0]))
				ts.Check(err)
				if !slices.EqualFunc(entries, args[1:], func(e os.DirEntry, name string) bool { return e.Name() == name }) {
					ts.Fatalf("%s holds %v", args[0], entries)
				}
			},
		},
	})
}
