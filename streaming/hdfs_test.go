package streaming_test

import (
	"errors"
	"io/fs"
	"strings"
	"testing"

	"github.com/gohadoop/gohadoop/hdfsfs"
	"github.com/gohadoop/gohadoop/localcluster"
	"github.com/gohadoop/gohadoop/streaming"
)

func TestJobReadsAndWritesHDFS(t *testing.T) {
	cluster := localcluster.Start(t, localcluster.Options{Settings: settings{"dfs.blocksize": "4k", "dfs.namenode.fs-limits.min-block-size": "0"}})
	client, err := hdfsfs.New(hdfsfs.Options{Settings: cluster.Settings()})
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	ctx := t.Context()
	// The lines straddle the blocks.
	if err := client.WriteFile(ctx, "in/text", []byte(strings.Repeat("to be or not to be\n", 1000)), hdfsfs.CreateOptions{Parents: true}); err != nil {
		t.Fatal(err)
	}

	options := streaming.Options{Inputs: []string{"in"}, Output: cluster.URL() + "/out", Settings: cluster.Settings()}
	if _, err := streaming.Run(ctx, jobOf(wordCount()), options); err != nil {
		t.Fatal(err)
	}
	root := client.FS(ctx, "/")
	left, _ := fs.Glob(root, "*/*")
	if len(left) != 3 || left[0] != "out/_SUCCESS" {
		t.Fatalf("the job left %q", left)
	}
	if got, err := fs.ReadFile(root, left[1]); string(got) != "be\t2000\nnot\t1000\nor\t1000\nto\t2000\n" {
		t.Errorf("the output is %q, %v", got, err)
	}
	if _, err := streaming.Run(ctx, jobOf(wordCount()), options); !errors.Is(err, fs.ErrExist) {
		t.Errorf("a second run gave %v", err)
	}
}
