package shell

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gohadoop/gohadoop/internal/shell/shelltest"
	"github.com/gohadoop/gohadoop/localcluster"
)

func (f *fixture) inject(fault localcluster.Fault) (remove func()) {
	f.t.Helper()
	remove, err := f.Inject(fault)
	if err != nil {
		f.t.Fatal(err)
	}
	return remove
}

func expectTree(t *testing.T, dir string, want map[string]string) {
	t.Helper()
	if diff := cmp.Diff(want, shelltest.ReadTree(t, dir)); diff != "" {
		t.Errorf("%s (-want +got):\n%s", dir, diff)
	}
}

func TestFailedUploadLosesNothing(t *testing.T) {
	f, dir := start(t, localcluster.Options{}), t.TempDir()
	source := filepath.Join(dir, "f")
	shelltest.WriteFile(t, source, "new")
	f.write("/d/f", "old")
	for _, method := range []string{"create", "addBlock", "complete", "rename2"} {
		for _, command := range []string{"-put -f", "-put -f -d", "-moveFromLocal -f"} {
			remove := f.inject(localcluster.Fault{Method: method, Message: "out of order"})
			expect(t, f.fs(append(strings.Fields(command), source, "/d")...), 1, "out of order")
			if method != "rename2" {
				expect(t, f.fs("-put", "-d", source, "/d/direct"), 1, "out of order")
			}
			remove()
			equal(t, f.must("-ls", "-C", "/d")+f.must("-cat", "/d/f"), "/d/f\nold")
			expectTree(t, dir, map[string]string{"f": "new"})
		}
	}
}

func TestFailedDownloadLosesNothing(t *testing.T) {
	f, dir := start(t, localcluster.Options{Settings: map[string]string{"dfs.blocksize": "65536", "dfs.client.retry.window.base": "1"}}), t.TempDir()
	f.write("/f", strings.Repeat("x", 100000))
	if err := f.DataNodes()[0].Corrupt("/f", 1); err != nil {
		t.Fatal(err)
	}
	shelltest.WriteFile(t, filepath.Join(dir, "f"), "old")
	if got := f.must("-cat", "-ignoreCrc", "/f"); len(got) != 100000 || strings.Count(got, "x") != 99999 {
		t.Errorf("-ignoreCrc gave %d bytes, of which %d are good", len(got), strings.Count(got, "x"))
	}
	for _, command := range []string{"-get -f", "-getmerge", "-moveToLocal -f"} {
		expect(t, f.fs(append(strings.Fields(command), "/f", filepath.Join(dir, "f"))...), 1, "`/f': ")
		expectTree(t, dir, map[string]string{"f": "old"})
	}
	f.must("-test", "-e", "/f")
}

// A slowUpload is a command that reads stdin, and has taken the first of it.
type slowUpload struct {
	stdin  *io.PipeWriter
	result chan shelltest.Result
}

func (f *fixture) startUpload(ctx context.Context, start string, args ...string) slowUpload {
	stdin, feed := io.Pipe()
	f.t.Cleanup(func() { feed.Close() })
	u := slowUpload{feed, make(chan shelltest.Result, 1)}
	go func() { u.result <- f.runIn(ctx, "", Env{Stdin: stdin}, args...) }()
	_, _ = io.WriteString(feed, start)
	return u
}

func TestInterrupt(t *testing.T) {
	f := start(t, localcluster.Options{})
	f.write("/f", "old")
	for _, args := range [][]string{{"-put", "-f", "-", "/f"}, {"-put", "-d", "-", "/g"}, {"-appendToFile", "-", "/f"}} {
		ctx, interrupt := context.WithCancel(t.Context())
		u := f.startUpload(ctx, "", args...)
		interrupt()
		expect(t, <-u.result, 130, ": Interrupted")
		equal(t, f.must("-ls", "-C", "/")+f.must("-cat", "/f"), "/f\nold")
	}
	expect(t, f.step(shelltest.Step{Args: []string{"-appendToFile", "-", "/f"}, Stdin: "er"}), 0, "")
	equal(t, f.must("-cat", "/f"), "older")
}

func TestTwoUploadsToOneNameNeverMix(t *testing.T) {
	f := start(t, localcluster.Options{})
	for _, target := range []string{"/f", "file://" + t.TempDir() + "/f"} {
		first := f.startUpload(t.Context(), "first", "-put", "-f", "-", target)
		second := f.startUpload(t.Context(), "sec", "-put", "-f", "-", target)
		first.stdin.Close()
		expect(t, <-first.result, 1, "put: ")
		expect(t, f.fs("-test", "-e", target), 1, "")
		_, _ = io.WriteString(second.stdin, "ond")
		second.stdin.Close()
		expect(t, <-second.result, 0, "")
		equal(t, f.must("-cat", target+"*"), "second")
	}
}

func TestTreeRoundTrip(t *testing.T) {
	f, dir := start(t, localcluster.Options{}), t.TempDir()
	files := map[string]string{"large": strings.Repeat("large\n", largeFile/5), "a": "1", "a" + copyingSuffix: "2", ".orphan.crc.txt": "3"}
	var merged strings.Builder
	for i := range 150 {
		content := strings.Repeat(fmt.Sprintln(i), 1+i/149*smallFile)
		files[fmt.Sprintf("d%d/语 %%41#?/part-%03d", i/50, i)] = content
		merged.WriteString(content)
	}
	for name, content := range files {
		shelltest.WriteFile(t, filepath.Join(dir, "in", name), content)
	}
	f.must("-moveFromLocal", filepath.Join(dir, "in"), "/up")
	f.must("-cp", "-t", "3", "/up", "/copy")
	equal(t, f.must("-cat", "/copy/d*/*/*"), merged.String())
	f.must("-moveToLocal", "/copy", filepath.Join(dir, "out"))
	expectTree(t, filepath.Join(dir, "out"), files)
	equal(t, f.must("-ls", "-C", "/", "file://"+dir), "/up\nfile://"+dir+"/out\n")
}

func symlink(t *testing.T, target, name string) {
	t.Helper()
	if err := os.Symlink(target, name); err != nil {
		t.Skip("no symbolic links here: ", err)
	}
}

func TestLocalLinks(t *testing.T) {
	f := start(t, localcluster.Options{})
	t.Chdir(t.TempDir())
	shelltest.WriteFile(t, "kept/f", "kept")
	shelltest.WriteFile(t, "in/.orphan.crc", "mine")
	shelltest.WriteFile(t, "in/g", "g")
	shelltest.WriteFile(t, "in/.g.crc", "Hadoop's")
	symlink(t, "../kept", "in/link")
	f.must("-fs", "local", "-chmod", "-R", "700", "in")
	f.must("-moveFromLocal", "in", "/up")
	equal(t, f.must("-ls", "-R", "-C", "/up"), "/up/.orphan.crc\n/up/g\n/up/link\n/up/link/f\n")
	equal(t, f.must("-fs", "local", "-ls", "-R", "-C")+f.must("-fs", "local", "-stat", "%a", "kept/f"), "kept\nkept/f\n644\n")

	symlink(t, "kept/f", "alias")
	expect(t, f.fs("-fs", "local", "-moveFromLocal", "-f", "kept/f", "kept"), 1, "are identical")
	expect(t, f.fs("-fs", "local", "-appendToFile", "alias", "kept/f"), 1, "cannot be appended to itself")
	f.must("-getmerge", "/up/g", "alias")
	expectTree(t, "kept", map[string]string{"f": "g"})

	symlink(t, "..", "kept/loop")
	symlink(t, "nowhere", "kept/broken")
	expect(t, f.fs("-put", "kept", "/odd"), 1, "loop': is a link to a directory that holds it", "broken': No such file")
	equal(t, f.must("-cat", "/odd/f"), "g")
}

func TestDeviceIsWrittenAndNotReplaced(t *testing.T) {
	f, sink := start(t, localcluster.Options{}), filepath.Join(t.TempDir(), "sink")
	symlink(t, os.DevNull, sink)
	f.write("/f", "bytes")
	f.must("-get", "-f", "/f", sink)
	if _, err := os.Readlink(sink); err != nil {
		t.Error(err)
	}
	equal(t, f.must("-getmerge", "-nl", "/f", "/f", "/dev/stdout"), "bytes\nbytes\n")
}

func TestDoubtfulOperandsChangeNothing(t *testing.T) {
	f, dir := start(t, localcluster.Options{}), t.TempDir()
	for _, name := range []string{"/a", "/b", "/c"} {
		f.write(name, name)
	}
	shelltest.WriteFile(t, filepath.Join(dir, "m"), "old")
	expect(t, f.fs("-concat", "/target*", "/a", "/b", "/c"), 1, "`/target*': No such file")
	expect(t, f.fs("-getmerge", "/none*", filepath.Join(dir, "m")), 1, "`/none*': No such file")
	expect(t, f.fs("-appendToFile", filepath.Join(dir, "m"), filepath.Join(dir, "gone"), "/a"), 1, "gone': No such file")
	expect(t, f.fs("-get", "/a", f.URL()+"/z"), 1, "is not a local path")
	f.must("-cp", "-f", "-d", "/a", "/a")
	equal(t, f.must("-cat", "/*"), "/a/b/c")
	expectTree(t, dir, map[string]string{"m": "old"})
}

func TestGetKeepsCopiedChecksumsAndDropsStaleOnes(t *testing.T) {
	f := start(t, localcluster.Options{})
	t.Chdir(t.TempDir())
	shelltest.WriteFile(t, "content", "copied")
	shelltest.WriteFile(t, "out/.b.crc", "stale")
	f.must("-mkdir", "/d")
	for _, name := range []string{".a.crc", "a", "b"} {
		f.must("-put", "content", "/d/"+name)
	}
	f.must("-get", "-f", "-t", "1", "/d/*", "out")
	if kept, err := os.ReadFile("out/.a.crc"); string(kept) != "copied" {
		t.Errorf("the copy of .a.crc is %q, %v", kept, err)
	}
	if _, err := os.Stat("out/.b.crc"); err == nil {
		t.Error("b has the checksums of an earlier file")
	}
}
