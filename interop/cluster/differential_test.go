//go:build interop

package cluster_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gohadoop/gohadoop/interop/hadoop"
	"github.com/gohadoop/gohadoop/localcluster"
)

func TestRandomCallsMatchRealHDFS(t *testing.T) {
	t.Parallel()
	jvm := hadoop.V3.Require(t).MustCompile(t, "java")
	settings := map[string]string{
		"dfs.namenode.fs-limits.min-block-size":      "0",
		"dfs.namenode.posix.acl.inheritance.enabled": "true",
		"hadoop.user.group.static.mapping.overrides": "ann=staff;bob=staff,ops",
	}
	transcript := func(url string) []string {
		return strings.Split(string(jvm.MustRun(t, "RandomCalls", url, "12", "150")), "\n")
	}
	got := transcript(localcluster.Start(t, localcluster.Options{Settings: settings}).URL())
	want := transcript(jvm.MustStartHDFS(t, hadoop.HDFSOptions{Settings: settings}).URL())
	if len(want) < 12*150 {
		t.Fatalf("the transcript has only %d lines", len(want))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("real HDFS (-) and the local cluster (+) differ:\n%s", diff)
	}
}
