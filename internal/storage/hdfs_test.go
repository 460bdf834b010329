package storage_test

import (
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/storage"
	"github.com/gohadoop/gohadoop/localcluster"
)

func check(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got the error %v, want %v", err, want)
	}
}

func newResolver(t *testing.T, settings *conf.Configuration) *storage.Resolver {
	t.Helper()
	r, err := storage.NewResolver(settings)
	check(t, err, nil)
	t.Cleanup(r.Close)
	return r
}

func TestHDFSLocations(t *testing.T) {
	cluster := localcluster.Start(t, localcluster.Options{HA: true})
	r, url := newResolver(t, cluster.Settings()), cluster.URL()
	for location, want := range map[string]string{
		"/a b/%20#?":                      url + "/a b/%20#?",
		"data":                            url + "/user/" + cluster.Superuser() + "/data",
		"hdfs:///x":                       url + "/x",
		"hdfs:/x":                         url + "/x",
		url:                               url + "/",
		"hdfs://" + cluster.Addr() + "/x": "hdfs://" + cluster.Addr() + "/x",
	} {
		path, err := r.Resolve(location)
		check(t, err, nil)
		if again, _ := r.Resolve(path.URI()); path.URI() != want || again != path {
			t.Errorf("%s is %s, and then %s; want %s", location, path, again, want)
		}
	}
	if _, err := newResolver(t, conf.New()).Resolve("hdfs:///x"); err == nil || !strings.Contains(err.Error(), "fs.defaultFS") {
		t.Errorf("without a default NameNode: %v", err)
	}

	root, _ := r.Resolve("/")
	r.Close()
	_, err := root.FS.Stat(t.Context(), "/")
	check(t, err, fs.ErrClosed)
}

// Both file systems keep the promises of the interface.
func TestFileSystems(t *testing.T) {
	cluster := localcluster.Start(t, localcluster.Options{Settings: map[string]string{"dfs.blocksize": "2m", "fs.local.block.size": "2m"}})
	r, ctx := newResolver(t, cluster.Settings()), t.Context()
	for name, location := range map[string]string{"hdfs": "/work", "local": "file:///" + t.TempDir()} {
		t.Run(name, func(t *testing.T) {
			dir, err := r.Resolve(location)
			check(t, err, nil)
			files, in := dir.FS, func(name string) string { return dir.Join(name).Name }
			check(t, files.MkdirAll(ctx, in("d/e")), nil)
			for _, name := range []string{"é", "a"} {
				w, err := files.Create(ctx, in(name))
				check(t, err, nil)
				_, err = files.Create(ctx, in(name))
				check(t, err, fs.ErrExist)
				_, err = io.WriteString(w, name)
				check(t, errors.Join(err, w.Close()), nil)
			}
			check(t, files.Rename(ctx, in("a"), in("d")), fs.ErrExist)
			check(t, files.Rename(ctx, in("a"), in("b")), nil)
			check(t, files.RemoveAll(ctx, in("a")), nil)
			check(t, files.Remove(ctx, in("a")), fs.ErrNotExist)

			infos, err := r.Glob(ctx, dir.URI()+"/*")
			check(t, err, nil)
			listed, err := files.List(ctx, dir.Name)
			check(t, err, nil)
			want := storage.Info{Path: dir.Join("é"), Size: 2, BlockSize: 2 << 20}
			if !slices.Equal(infos, listed) || len(infos) != 3 || infos[1].Kind != storage.Folder || infos[2] != want {
				t.Fatalf("matched %v and listed %v", infos, listed)
			}
			file, err := files.Open(ctx, in("b"))
			check(t, err, nil)
			defer file.Close()
			if data, err := io.ReadAll(file); string(data) != "a" || err != nil {
				t.Errorf("read %q, %v", data, err)
			}
		})
	}
}
