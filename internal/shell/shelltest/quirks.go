package shelltest

import (
	"maps"
	"slices"
)

// A correction turns a quirk's recording into what gohadoop does instead.
type correction struct {
	steps map[int]Result
	// after changes the local files that are left; "" means that there is none.
	after map[string]string
}

func listed(size, name string) string {
	return "-rw-r--r--   1 root supergroup" + "           "[len(size):] + size + " @TIME@ @D@/" + name + "\n"
}

func failed(stderr string) Result { return Result{Stderr: stderr, ExitCode: 1} }

// docs/shell.md explains each of these.
var corrections = map[string]correction{
	"name-spaces-local": {steps: map[int]Result{
		0: {},
		1: failed("put: `@L@/my%20file.txt': No such file or directory"),
		2: {Stdout: "Found 1 items\n" + listed("7", "my file.txt")},
		3: failed("get: `@D@/viaescape': No such file or directory"),
		4: failed("get: `@D@/viaescape': No such file or directory"),
	}, after: map[string]string{"out file.txt": ""}},
	"name-spaces-put-reads-hdfs": {steps: map[int]Result{
		1: failed("put: `@D@/only in hdfs': No such file or directory"),
		2: failed("cat: `@D@/copy': No such file or directory"),
	}},
	"name-percent-local": {steps: map[int]Result{
		0: {}, 1: {},
		2: failed("put: `@L@/a%2520b': No such file or directory"),
		3: {Stdout: "Found 2 items\n" + listed("4", "100%.txt") + listed("4", "a%20b")},
	}},
	"name-hash": {steps: map[int]Result{
		1: {},
		2: {Stdout: "Found 2 items\n" + listed("5", "a#1.txt") + listed("6", "x#1")},
	}, after: map[string]string{"back": "", "back#2": "alpha\n"}},
	"put-local-glob": {steps: map[int]Result{
		0: {},
		2: {Stdout: "Found 2 items\n" + listed("6", "a.txt") + listed("12", "b.txt")},
	}},
	"put-stale-local-crc": {steps: map[int]Result{
		1: {},
		2: {Stdout: "Found 3 items\n" + listed("6", "a.txt") + listed("12", "b.txt") + listed("22", "m")},
	}},
	"moveToLocal": {steps: map[int]Result{
		1: {},
		2: {Stdout: "Found 1 items\n" + listed("12", "b.txt")},
	}, after: map[string]string{"x": "alpha\n"}},
	"append-errors": {steps: map[int]Result{
		0: failed("appendToFile: `@D@': Is a directory"),
		1: failed("appendToFile: `@L@/missing': No such file or directory"),
		4: {Stdout: "drwxr-xr-x   - root supergroup          0 @TIME@ @D@/no\ndrwxr-xr-x   - root supergroup          0 @TIME@ @D@/no/dir\n" + listed("6", "no/dir/log")},
	}},
	"chmod-odd-modes": {steps: map[int]Result{
		2: {}, 5: {}, 7: {},
		9: {Stdout: "Found 2 items\n-------r--" + listed("6", "a.txt")[10:] + "-rw-r-----" + listed("12", "b.txt")[10:]},
	}},
	"text-by-magic": {steps: map[int]Result{
		3: failed("text: @D@/fake.gz: after 0 bytes of text: gzip: invalid data: invalid header (at or before byte 10)"),
		4: {Stdout: "SEQUEL is a query language\n"},
	}},
	"text-truncated": {steps: map[int]Result{
		1: {"hello\t3\n", "text: @D@/cut.seq: at offset 103: the file is cut short: unexpected EOF", 1},
		2: {"line one\n第二行\n", "text: @D@/cut.gz: after 19 bytes of text: gzip: the data is cut short: unexpected EOF (at or before byte 36)", 1},
	}},
	"text-unknown-class": {steps: map[int]Result{
		1: {Stdout: "0\t00 00 1b 59 00 06 e7 8e 8b e4 ba 94 00 00 04 e2\n1\t00 00 1b 5a 00 10 6e 75 6c c0 80 20 61 6e 64 20 ed a0 bc ed bc a7 00 00 0b b8\n"},
	}},
}

// Corrected returns a quirk with the results that the user meant, and any other case as it is.
func (c Case) Corrected() Case {
	fix := corrections[c.Name]
	c.Steps, c.After = slices.Clone(c.Steps), maps.Clone(c.After)
	for i, result := range fix.steps {
		c.Steps[i].Result = result
	}
	for name, content := range fix.after {
		if c.After[name] = content; content == "" {
			delete(c.After, name)
		}
	}
	return c
}
