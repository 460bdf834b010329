//go:build unix

package sidefiles

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gohadoop/gohadoop/conf"
	"github.com/gohadoop/gohadoop/internal/storage"
)

// tarOf takes entries of the forms NAME, NAME->SYMBOLIC and NAME=>HARD.
func tarOf(t *testing.T, entries ...string) []byte {
	var file bytes.Buffer
	w := tar.NewWriter(&file)
	for _, entry := range entries {
		header := &tar.Header{Name: entry}
		for arrow, kind := range map[string]byte{"->": tar.TypeSymlink, "=>": tar.TypeLink} {
			if name, target, ok := strings.Cut(entry, arrow); ok {
				header = &tar.Header{Name: name, Linkname: target, Typeflag: kind}
			}
		}
		if err := w.WriteHeader(header); err != nil {
			t.Fatal(err)
		}
	}
	w.Close()
	return file.Bytes()
}

// localizeArchive checks that nothing is left beside the archive afterwards.
func localizeArchive(t *testing.T, name string, content []byte, inspect func(*conf.Reader)) error {
	dir, settings := t.TempDir(), conf.New()
	if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
		t.Fatal(err)
	}
	settings.Set("gohadoop.tmp.dir", dir)
	settings.Set("tmparchives", "file:"+dir+"/"+name+"#a")
	paths, _ := storage.NewResolver(settings)
	remove, err := Localize(t.Context(), settings, paths)
	if err == nil {
		inspect(settings.Reader())
		remove()
	}
	if left, _ := os.ReadDir(dir); len(left) != 1 {
		t.Errorf("left behind: %v", left)
	}
	return err
}

func TestLinksInside(t *testing.T) {
	archive := tarOf(t, "./lib/real", "bin/soft->../lib/real", "hard=>lib/real", "broken->nothing")
	err := localizeArchive(t, "a.tar", archive, func(settings *conf.Reader) {
		for name, exists := range map[string]bool{"a/bin/soft": true, "a/hard": true, "a/nothing": false, "a/../..": false, "/": false} {
			if _, err := Path(settings, name); (err == nil) != exists {
				t.Errorf("%s: %v", name, err)
			}
		}
	})
	if err != nil {
		t.Error(err)
	}
}

func TestNothingLeadsOutside(t *testing.T) {
	outside := t.TempDir()
	var zipped bytes.Buffer
	w := zip.NewWriter(&zipped)
	if _, err := w.Create("../../out"); err != nil {
		t.Fatal(err)
	}
	w.Close()
	for name, archive := range map[string][]byte{
		"parent.zip":        zipped.Bytes(),
		"parent.tar":        tarOf(t, "x/../../../out"),
		"absolute.tar":      tarOf(t, outside+"/out"),
		"absolute-link.tar": tarOf(t, "l->"+outside, "l/out"),
		"parent-link.tar":   tarOf(t, "l->../.."),
		"two-links.tar":     tarOf(t, "here->.", "up->here/.."),
		"write-through.tar": tarOf(t, "here->.", "up->here/here/../..", "up/out"),
		"hard-link.tar":     tarOf(t, "l=>../../hard-link.tar"),
		"moved-link.tar":    tarOf(t, "d/l->..", "up=>d/l"),
		"damaged.tgz":       []byte("not gzip"),
	} {
		if err := localizeArchive(t, name, archive, func(*conf.Reader) {}); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: %v", name, err)
		}
	}
	if left, _ := os.ReadDir(outside); len(left) > 0 {
		t.Errorf("written outside: %v", left)
	}
}
