package shell

import (
	"testing"

	"github.com/gohadoop/gohadoop/internal/shell/shelltest"
	"github.com/gohadoop/gohadoop/localcluster"
)

func TestRecordedCases(t *testing.T) { replay(t, shelltest.Recorded(t), false) }

// interop/shell recorded these with Hadoop 3.4's shell and NameNode.
func TestOwnCases(t *testing.T) {
	replay(t, shelltest.Load(t, "../../testdata/shell/cases.jsonl"), true)
}

func replay(t *testing.T, cases []shelltest.Case, otherWording bool) {
	f := start(t, localcluster.Options{})
	target := shelltest.Target{Shell: f.step, NameNode: f.Addr(), OtherWording: otherWording}
	target.Prepare(t)
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) { target.Check(t, c.Corrected()) })
	}
}
