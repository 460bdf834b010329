//go:build interop && unix

package hdfsfs_test

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"syscall"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/gohadoop/gohadoop/hdfsfs"
	"github.com/gohadoop/gohadoop/interop/hadoop"
)

func equal[T any](f fixture, got, want T) {
	f.t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		f.t.Errorf("-want +got:\n%s", diff)
	}
}

func (f fixture) stat(name string) *hdfsfs.FileInfo {
	f.t.Helper()
	info, err := f.Stat(f.t.Context(), name)
	f.ok(err)
	return info
}

func testNames(f fixture) {
	ctx := f.t.Context()
	names := []string{"a b", "100%", "#?", "数据", "sub/file"}
	for i := range 12 {
		names = append(names, fmt.Sprint("page-", i))
	}
	for _, name := range names {
		f.put("/names/"+name, []byte(name), hdfsfs.CreateOptions{})
	}
	f.ok(fstest.TestFS(f.FS(ctx, "/names/sub"), "file"))
	listed := 0
	for info, err := range f.ListWithBlocks(ctx, "/names") {
		f.ok(err)
		if listed++; !info.IsDir() {
			file, err := f.OpenInfo(ctx, info)
			f.ok(err)
			data := make([]byte, file.Size())
			f.ok(errors.Join(second(file.ReadAt(data, 0)), file.Close()))
			equal(f, string(data), info.Name())
		}
	}
	equal(f, listed, len(names))

	f.fails(f.Rename(ctx, "/names/a b", "/names/100%"), fs.ErrExist, "already exists")
	f.fails(f.Rename(ctx, "/names/a b", "/names/sub"), fs.ErrExist, "directories")
	f.fails(f.Move(ctx, "/names/a b", "/names/100%"), fs.ErrExist, "100%")
	f.fails(f.Rename(ctx, "/names/none", "/names/other"), fs.ErrNotExist, "/names/none")
	f.fails(f.Remove(ctx, "/names/sub"), syscall.ENOTEMPTY, "non empty")
	f.fails(f.Mkdir(ctx, "/names/no/parent", 0o777), fs.ErrNotExist, "/names/no")
	f.fails(f.MkdirAll(ctx, "/names/a b/c", 0o777), syscall.ENOTDIR, "/names/a b")
	f.fails(second(f.Open(ctx, "/names")), syscall.EISDIR, "not a file")
	f.fails(second(f.Create(ctx, "/names/a b", hdfsfs.CreateOptions{})), fs.ErrExist, "already exists")
	f.ok(f.Replace(ctx, "/names/a b", "/names/100%"))
	f.ok(f.Move(ctx, "/names/100%", "/names/sub"))
	f.ok(f.RenameToTrash(ctx, "/names/sub/100%", "/names/trashed"))
	f.holds("/names/trashed", []byte("a b"))
	f.put("/names/trashed", []byte("new"), hdfsfs.CreateOptions{Overwrite: true})
	f.holds("/names/trashed", []byte("new"))

	data := random(blockSize + 1000)
	f.put("/names/head", data[:blockSize], hdfsfs.CreateOptions{})
	f.put("/names/tail", data[blockSize:], hdfsfs.CreateOptions{})
	f.ok(f.Concat(ctx, "/names/head", "/names/tail"))
	f.holds("/names/head", data)
	if _, err := f.Truncate(ctx, "/names/head", blockSize); f.jvm.Version == hadoop.V2 {
		f.fails(err, errors.ErrUnsupported, "truncate")
	} else {
		f.ok(err)
		f.holds("/names/head", data[:blockSize])
	}
	f.ok(f.RemoveAll(ctx, "/names"))
	f.fails(f.RemoveAll(ctx, "/names"), fs.ErrNotExist, "/names")
}

func testAttributes(f fixture) {
	ctx, when := f.t.Context(), time.UnixMilli(1234567890123)
	f.put("/attr/file", random(100), hdfsfs.CreateOptions{})
	equal(f, f.stat("/attr/file").Mode(), 0o644)
	f.ok(f.Chmod(ctx, "/attr", fs.ModeSticky|0o777))
	equal(f, f.stat("/attr").Mode(), fs.ModeDir|fs.ModeSticky|0o777)
	f.ok(errors.Join(f.Chown(ctx, "/attr/file", "", "staff"), f.Chtimes(ctx, "/attr/file", time.Time{}, when), f.SetReplication(ctx, "/attr/file", 2)))
	entry := hdfsfs.ACLEntry{Type: hdfsfs.ACLUser, Name: "bob", Perm: 6}
	f.ok(f.ModifyACL(ctx, "/attr/file", []hdfsfs.ACLEntry{entry}))
	info := f.stat("/attr/file")
	equal(f, fmt.Sprintln(info.Owner(), info.Group(), info.ModTime(), info.Replication(), info.HasACL()), fmt.Sprintln(f.User(), "staff", when, 2, true))
	entries, err := f.ACL(ctx, "/attr/file")
	f.ok(err)
	equal(f, entries, []hdfsfs.ACLEntry{entry, {Type: hdfsfs.ACLGroup, Perm: 4}})

	f.ok(f.SetXAttr(ctx, "/attr", "user.origin", []byte("here")))
	xattrs, err := f.XAttrs(ctx, "/attr")
	f.ok(err)
	equal(f, xattrs, []hdfsfs.XAttr{{Name: "user.origin", Value: []byte("here")}})

	f.ok(f.SetNameQuota(ctx, "/attr", 2))
	f.fails(f.Mkdir(ctx, "/attr/third", 0o777), hdfsfs.ErrQuota, "quota=2")
	err = f.SetStorageTypeQuota(ctx, "/attr", "ssd", 1000)
	usage, usageErr := f.QuotaUsage(ctx, "/attr")
	f.ok(usageErr)
	equal(f, [2]hdfsfs.Quota{usage.Names, usage.Space}, [2]hdfsfs.Quota{{Limit: 2, Used: 2}, {Limit: hdfsfs.NoQuota, Used: 200}})
	if f.jvm.Version == hadoop.V2 {
		f.fails(err, errors.ErrUnsupported, "2.7")
	} else {
		equal(f, usage.ByStorageType["SSD"].Limit, 1000)
	}
	f.ok(f.SetNameQuota(ctx, "/attr", hdfsfs.NoQuota))

	f.ok(f.AllowSnapshots(ctx, "/attr"))
	snapshot, err := f.CreateSnapshot(ctx, "/attr", "before")
	f.ok(err)
	w, err := f.Append(ctx, "/attr/file", hdfsfs.AppendOptions{})
	f.ok(err)
	f.ok(errors.Join(second(w.Write([]byte("more"))), w.Close()))
	f.holds(snapshot+"/file", random(100))
	f.ok(errors.Join(f.RenameSnapshot(ctx, "/attr", "before", "old"), f.DeleteSnapshot(ctx, "/attr", "old"), f.DisallowSnapshots(ctx, "/attr")))
}

func testAdministration(f fixture) {
	ctx := f.t.Context()
	status, err := f.Status(ctx)
	f.ok(err)
	nodes, err := f.DataNodes(ctx, hdfsfs.LiveDataNodes)
	f.ok(err)
	if len(nodes) != 3 || status.Capacity != 3*nodes[0].Capacity || slices.ContainsFunc(nodes, func(n hdfsfs.DataNode) bool { return n.AdminState != "NORMAL" }) {
		f.t.Errorf("%+v does not fit %+v", status, nodes)
	}
	replicated, _, err := f.BlockHealth(ctx)
	f.ok(err)
	equal(f, replicated.Missing, 0)

	on, err := f.SafeMode(ctx, hdfsfs.SafeModeEnter)
	f.ok(err)
	equal(f, on, true)
	f.fails(f.Mkdir(ctx, "/safe", 0o777), hdfsfs.ErrSafeMode, "safe mode")
	f.ok(errors.Join(f.SaveNamespace(ctx), second(f.SafeMode(ctx, hdfsfs.SafeModeLeave))))
}

func testRefusals(f fixture) {
	if f.jvm.Version == hadoop.V2 {
		f.t.Skip("erasure coding needs Hadoop 3")
	}
	ctx := f.t.Context()
	f.jvm.MustRun(f.t, "MakeSpecialFolders")
	for dir, words := range map[string]string{"/striped": "XOR-2-1-1024k", "/zone": "encryption zone"} {
		f.fails(second(f.Open(ctx, dir+"/file")), errors.ErrUnsupported, words)
		f.fails(second(f.Append(ctx, dir+"/file", hdfsfs.AppendOptions{})), errors.ErrUnsupported, words)
		f.fails(second(f.Create(ctx, dir+"/file", hdfsfs.CreateOptions{Overwrite: true})), errors.ErrUnsupported, words)
		f.fails(second(f.Create(ctx, dir+"/new", hdfsfs.CreateOptions{})), errors.ErrUnsupported, words)
		var left []string
		for info, err := range f.ListWithBlocks(ctx, dir) {
			f.ok(err)
			f.fails(second(f.OpenInfo(ctx, info)), errors.ErrUnsupported, words)
			left = append(left, fmt.Sprint(info.Name(), " ", info.Size()))
		}
		equal(f, left, []string{"file 4"})
	}
	zone, err := f.EncryptionZone(ctx, "/zone/file")
	f.ok(err)
	equal(f, zone, "/zone")
	f.ok(errors.Join(f.RemoveAll(ctx, "/striped"), f.RemoveAll(ctx, "/zone")))
}
