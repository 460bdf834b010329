package hdfsfs_test

import (
	"errors"
	"fmt"
	"io/fs"
	"syscall"
	"testing"
	"time"

	"github.com/colinmarc/hdfs/v2"

	"github.com/gohadoop/gohadoop/hdfsfs"
	"github.com/gohadoop/gohadoop/localcluster"
)

func TestPathsMeanWhatTheySay(t *testing.T) {
	f := start(t, localcluster.Options{})
	ctx := t.Context()
	for _, name := range []string{"?", "a b", "%20", "#", "*", "数据"} {
		f.put("/logs/"+name, []byte(name))
	}
	f.ok(f.RemoveAll(ctx, "/logs/?"))
	equal(f, f.stat("/logs").Children(), 5)
	f.holds("//logs/./x/../%20", []byte("%20"))

	f.put("relative", nil)
	equal(f, f.stat(".").Path()+"/relative", f.stat("/user/"+f.User()+"/relative").Path())
	f.fails(f.RemoveAll(ctx, ""), fs.ErrInvalid, "empty")
	f.fails(f.Mkdir(ctx, "/caf\xe9", 0o777), fs.ErrInvalid, "UTF-8")
	f.fails(f.Rename(ctx, "relative", ""), fs.ErrInvalid)
	f.fails(f.RemoveAll(ctx, "/"), fs.ErrInvalid, "root")
}

func TestErrorsKeepTheServersWords(t *testing.T) {
	f := start(t, localcluster.Options{})
	err := f.as("bob").Mkdir(t.Context(), "/bobs", 0o777)
	f.fails(err, fs.ErrPermission, "mkdir /bobs: Permission denied: user=bob, access=WRITE")
	var remote hdfs.Error
	if _, ok := errors.AsType[*fs.PathError](err); !ok || !errors.As(err, &remote) {
		t.Fatalf("%#v", err)
	}
	equal(f, []string{remote.Method(), remote.Desc(), remote.Exception()}, []string{"mkdirs", "ERROR_APPLICATION", "org.apache.hadoop.security.AccessControlException"})

	f.inject(localcluster.Fault{Method: "getFileInfo", Message: "Disk on fire\n\tat org.apache.Server.run(Server.java:1)\n"})
	equal(f, second(f.Stat(t.Context(), "/")).Error(), "stat /: Disk on fire")
}

func TestRenamesNeverOverwriteUnasked(t *testing.T) {
	f := start(t, localcluster.Options{})
	ctx := t.Context()
	f.put("/a", []byte("a"))
	f.put("/dir/b", []byte("b"))
	f.fails(f.Rename(ctx, "/a", "/dir/b"), fs.ErrExist)
	f.fails(f.Rename(ctx, "/a", "/dir"), fs.ErrExist)
	f.fails(f.RenameToTrash(ctx, "/a", "/dir/b"), fs.ErrExist)
	f.fails(f.Move(ctx, "/a", "/dir/b"), fs.ErrExist)
	f.fails(f.Move(ctx, "/a", "/none/a"), fs.ErrNotExist, "/none/a")
	f.fails(f.Move(ctx, "/none", "/b"), fs.ErrNotExist)
	f.fails(f.Move(ctx, "/dir", "/dir/inside"), fs.ErrInvalid)
	f.holds("/dir/b", []byte("b"))

	f.ok(errors.Join(f.Move(ctx, "/a", "/dir"), f.Replace(ctx, "/dir/a", "/dir/b")))
	f.holds("/dir/b", []byte("a"))
	f.fails(f.Remove(ctx, "/dir"), syscall.ENOTEMPTY)
	f.ok(f.RemoveAll(ctx, "/dir"))
	f.fails(f.RemoveAll(ctx, "/dir"), fs.ErrNotExist)
}

func TestListPages(t *testing.T) {
	f := start(t, localcluster.Options{Settings: settings{"dfs.ls.limit": "3"}})
	ctx := t.Context()
	var want []string
	for i := range 8 {
		want = append(want, fmt.Sprint("/", i))
		f.put(want[i], nil)
		infos, err := f.ReadDir(ctx, "/")
		f.ok(err)
		var got []string
		for _, info := range infos {
			got = append(got, info.Path())
		}
		equal(f, got, want)
	}
	for info, err := range f.List(ctx, "/3") {
		f.ok(err)
		equal(f, info.Path()+" "+info.Name(), "/3 3")
	}
	for _, err := range f.List(ctx, "/") {
		f.ok(err)
		break
	}
	f.fails(second(f.ReadDir(ctx, "/3")), syscall.ENOTDIR)
	f.fails(second(f.ReadDir(ctx, "/none")), fs.ErrNotExist)
	f.inject(localcluster.Fault{Method: "getListing", Skip: 2, Message: "a later page fails"})
	f.fails(second(f.ReadDir(ctx, "/")), nil, "a later page fails")
}

func TestUmaskAndStickyBit(t *testing.T) {
	f := start(t, localcluster.Options{})
	for mask, want := range map[string]fs.FileMode{"022": 0o755, "0077": 0o700, "7": 0o770, "u=rwx,g=rx,o=": 0o750, "a+rwx, go-w": 0o755} {
		masked, dir := f.with(settings{"fs.permissions.umask-mode": mask}), "/"+mask
		f.ok(masked.Mkdir(t.Context(), dir, 0o777))
		masked.put(dir+"/file", nil)
		equal(f, []fs.FileMode{f.stat(dir).Mode(), f.stat(dir + "/file").Mode()}, []fs.FileMode{fs.ModeDir | want, want & 0o666})
	}
	f.ok(f.Chmod(t.Context(), "/022", fs.ModeSticky|0o777))
	equal(f, f.stat("/022").Mode(), fs.ModeDir|fs.ModeSticky|0o777)
}

func TestAttributes(t *testing.T) {
	f := start(t, localcluster.Options{})
	ctx, when := t.Context(), time.UnixMilli(1234567890123)
	f.put("/dir/file", random(10))
	accessed := f.stat("/dir/file").AccessTime()
	f.ok(errors.Join(f.Chown(ctx, "/dir/file", "ann", ""), f.Chtimes(ctx, "/dir/file", time.Time{}, when), f.SetReplication(ctx, "/dir/file", 2)))
	info := f.stat("/dir/file")
	equal(f, fmt.Sprintln(info.Owner(), info.Group(), info.ModTime(), info.AccessTime(), info.Replication()), fmt.Sprintln("ann", "supergroup", when, accessed, 2))
	f.fails(f.SetReplication(ctx, "/dir", 2), syscall.EISDIR)

	bob, entry := f.as("bob"), hdfsfs.ACLEntry{Type: hdfsfs.ACLUser, Name: "bob", Perm: 6}
	f.fails(bob.Access(ctx, "/dir/file", 2), fs.ErrPermission)
	f.ok(errors.Join(f.ModifyACL(ctx, "/dir/file", []hdfsfs.ACLEntry{entry}), bob.Access(ctx, "/dir/file", 2)))
	entries, err := f.ACL(ctx, "/dir/file")
	f.ok(err)
	equal(f, entries, []hdfsfs.ACLEntry{entry, {Type: hdfsfs.ACLGroup, Perm: 4}})
	equal(f, f.stat("/dir/file").HasACL(), true)
	f.ok(f.RemoveACL(ctx, "/dir/file"))
	equal(f, f.stat("/dir/file").HasACL(), false)

	f.ok(errors.Join(f.SetXAttr(ctx, "/dir", "user.a.b", []byte("1")), f.SetXAttr(ctx, "/dir", "USER.c", nil), f.RemoveXAttr(ctx, "/dir", "user.c")))
	xattrs, err := f.XAttrs(ctx, "/dir")
	f.ok(err)
	equal(f, xattrs, []hdfsfs.XAttr{{Name: "user.a.b", Value: []byte("1")}})
	f.fails(second(f.XAttr(ctx, "/dir", "plain")), fs.ErrInvalid, "user.")
}

func TestTruncateConcatAndSnapshots(t *testing.T) {
	f := start(t, localcluster.Options{})
	ctx, data := t.Context(), random(blockSize+500)
	f.put("/dir/a", data[:700])
	f.put("/dir/b", data[700:])
	f.ok(errors.Join(f.Concat(ctx, "/dir/a", "/dir/b"), f.AllowSnapshots(ctx, "/dir")))
	snapshot, err := f.CreateSnapshot(ctx, "/dir", "whole")
	f.ok(errors.Join(err, second(f.Truncate(ctx, "/dir/a", 700))))
	f.holds("/dir/a", data[:700])
	f.holds(snapshot+"/a", data)

	summary, err := f.ContentSummary(ctx, snapshot)
	f.ok(err)
	equal(f, []int64{summary.Length, summary.Files, summary.Names.Limit}, []int64{blockSize + 500, 1, hdfsfs.NoQuota})
	f.ok(errors.Join(f.RenameSnapshot(ctx, "/dir", "whole", "old"), f.DeleteSnapshot(ctx, "/dir", "old"), f.DisallowSnapshots(ctx, "/dir")))
}

func TestSafeModeOnEachNameNode(t *testing.T) {
	f := start(t, localcluster.Options{HA: true})
	f.ok(second(f.SafeMode(t.Context(), hdfsfs.SafeModeEnter)))
	f.fails(f.Mkdir(t.Context(), "/dir", 0o777), hdfsfs.ErrSafeMode)
	var urls []string
	for _, one := range f.NameNodes() {
		defer one.Close()
		f.ok(second(one.SafeMode(t.Context(), hdfsfs.SafeModeLeave)))
		urls = append(urls, one.URL())
	}
	if len(urls) != 2 || urls[0] == urls[1] {
		t.Error(urls)
	}
	f.ok(f.Mkdir(t.Context(), "/dir", 0o777))
}
