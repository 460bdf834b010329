package shell

import (
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gohadoop/gohadoop/internal/shell/shelltest"
	"github.com/gohadoop/gohadoop/localcluster"
)

func TestOperandIsNotTakenForALeftover(t *testing.T) {
	f, dir := start(t, localcluster.Options{}), t.TempDir()
	f.write("/d/x"+copyingSuffix, "rescued ")
	f.must("-cp", "/d/x"+copyingSuffix, "/d/x")
	y := filepath.Join(dir, "y")
	shelltest.WriteFile(t, y+copyingSuffix, "2")
	shelltest.WriteFile(t, y, "1")
	f.must("-moveFromLocal", y+copyingSuffix, y, "/d")
	equal(t, f.must("-cat", "/d/*"), "rescued rescued 12")
}

func TestDisplacedCopyDoesNotPublishALaterOne(t *testing.T) {
	f, dir := start(t, localcluster.Options{}), t.TempDir()
	target := "file://" + dir + "/f"
	first := f.startUpload(t.Context(), "first", "-put", "-f", "-", target)
	f.write(target, "second")
	third := f.startUpload(t.Context(), "thi", "-put", "-f", "-", target)
	first.stdin.Close()
	expect(t, <-first.result, 1, "deleted or replaced while it was being written")
	equal(t, f.must("-cat", target), "second")
	_, _ = io.WriteString(third.stdin, "rd")
	third.stdin.Close()
	expect(t, <-third.result, 0, "")
	expectTree(t, dir, map[string]string{"f": "third"})
}

func TestMoveKeepsAFileThatIsBeingWritten(t *testing.T) {
	f := start(t, localcluster.Options{})
	u := f.startUpload(t.Context(), "not flushed yet", "-appendToFile", "-", "/log")
	expect(t, f.fs("-moveToLocal", "/log", t.TempDir()), 1, "is being written, and so is kept")
	u.stdin.Close()
	expect(t, <-u.result, 0, "")
	equal(t, f.must("-cat", "/log"), "not flushed yet")
}

func TestNameThatTheLocalDiskWouldMisreadIsRefused(t *testing.T) {
	f, dir := start(t, localcluster.Options{}), t.TempDir()
	f.write("/d/good", "good")
	names := []string{"a\x00b"}
	if filepath.Separator == '\\' {
		names = append(names, `..\\..\\outside`)
	}
	for _, name := range names {
		f.write("/d/"+name, "bad")
	}
	expect(t, f.fs("-get", "/d", dir), 1, "cannot be the name of a local file")
	expectTree(t, filepath.Join(dir, "d"), map[string]string{"good": "good"})
}

func TestPathsThatLookLikeTheRootAreNot(t *testing.T) {
	f := start(t, localcluster.Options{})
	f.write("/data/f", "kept")
	f.write("mine", "mine")
	// As "/$UNSET/data" and "/$UNSET/*" give.
	for _, operand := range []string{"//data", "//*"} {
		expect(t, f.fs("-rm", "-r", "-f", operand), 1, "cannot start with //")
	}
	equal(t, f.must("-cat", "///data//f"), "kept")
	equal(t, f.must("-ls", "-C", f.URL()), f.URL()+"/user/"+shelltest.Superuser+"/mine\n")
}

func TestMoveBetweenSpellingsOfOneAddress(t *testing.T) {
	f := start(t, localcluster.Options{})
	f.write("/a", "a")
	url := strings.Replace(f.URL(), "127.0.0.1", "localhost", 1)
	f.must("-mv", url+"/a", strings.ToUpper(url)+"/b")
	equal(t, f.must("-cat", "/b"), "a")
}
