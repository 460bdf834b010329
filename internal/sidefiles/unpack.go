package sidefiles

import (
	"archive/tar"
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/gohadoop/gohadoop/internal/storage"
)

// An unpacker writes an archive's entries below root, which no name or link can
// lead it out of.
type unpacker func(ctx context.Context, archive *io.SectionReader, root *os.Root) error

// unpackerFor knows the suffixes that a NodeManager does.
func unpackerFor(name string) unpacker {
	switch name = strings.ToLower(name); {
	case path.Ext(name) == ".zip" || path.Ext(name) == ".jar":
		return unzip
	case path.Ext(name) == ".tgz" || strings.HasSuffix(name, ".tar.gz"):
		return untarGzip
	case path.Ext(name) == ".tar":
		return func(ctx context.Context, archive *io.SectionReader, root *os.Root) error {
			return untar(ctx, archive, root)
		}
	}
	return nil
}

func unpackArchive(ctx context.Context, info storage.Info, parent *os.Root, name string, unpack unpacker) error {
	file, err := info.Path.FS.Open(ctx, info.Path.Name)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := parent.Mkdir(name, mode); err != nil {
		return err
	}
	root, err := parent.OpenRoot(name)
	if err != nil {
		return err
	}
	defer root.Close()
	if err := unpack(ctx, io.NewSectionReader(file, 0, info.Size), root); err != nil {
		return fmt.Errorf("unpack %s: %w", info.Path, err)
	}
	return nil
}

var errOutside = errors.New("it leads outside the archive's folder")

// place makes the folder that holds an entry, and then calls create.
func place(root *os.Root, name string, create func(name string) error) error {
	clean, err := path.Clean(name), errOutside
	if filepath.IsLocal(clean) {
		err = root.MkdirAll(path.Dir(clean), mode)
	}
	if err == nil {
		err = create(clean)
	}
	if err != nil {
		return fmt.Errorf("entry %q: %w", name, err)
	}
	return nil
}

func unzip(ctx context.Context, archive *io.SectionReader, root *os.Root) error {
	reader, err := zip.NewReader(archive, archive.Size())
	if err != nil {
		return err
	}
	for _, entry := range reader.File {
		err := place(root, entry.Name, func(name string) error {
			if entry.Mode().IsDir() {
				return root.MkdirAll(name, mode)
			}
			content, err := entry.Open()
			if err != nil {
				return err
			}
			defer content.Close()
			return writeFile(ctx, root, name, content)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func untarGzip(ctx context.Context, archive *io.SectionReader, root *os.Root) error {
	plain, err := gzip.NewReader(archive)
	if err != nil {
		return err
	}
	if err := untar(ctx, plain, root); err != nil {
		return err
	}
	// The checksum comes last.
	_, err = io.Copy(io.Discard, plain)
	return err
}

func untar(ctx context.Context, archive io.Reader, root *os.Root) error {
	reader := tar.NewReader(archive)
	var links []string
	for {
		entry, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return checkLinks(root, links)
		} else if err != nil {
			return err
		}
		err = place(root, entry.Name, func(name string) error {
			switch entry.Typeflag {
			case tar.TypeDir:
				return root.MkdirAll(name, mode)
			case tar.TypeReg, tar.TypeGNUSparse:
				return writeFile(ctx, root, name, reader)
			case tar.TypeLink:
				links = append(links, name) // It may be a second name for a symbolic one.
				return root.Link(entry.Linkname, name)
			case tar.TypeSymlink:
				if path.IsAbs(entry.Linkname) || !filepath.IsLocal(path.Join(path.Dir(name), entry.Linkname)) {
					return fmt.Errorf("a link to %s: %w", entry.Linkname, errOutside)
				}
				links = append(links, name)
				return root.Symlink(entry.Linkname, name)
			case tar.TypeXGlobalHeader:
				return nil
			}
			return errors.New("it is a pipe or a device")
		})
		if err != nil {
			return err
		}
	}
}

// checkLinks finds links that lead outside only by way of one another.
func checkLinks(root *os.Root, links []string) error {
	for _, link := range links {
		if _, err := root.Stat(link); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("entry %q: %w", link, err)
		}
	}
	return nil
}
