package conf

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

// Limits on one call of LoadFile or ReadXML.
const (
	maxLoadSize     = 64 << 20 // bytes of XML, with all includes and entities
	maxIncludes     = 1000
	maxIncludeDepth = 16
	maxNesting      = 100 // elements in one file
)

// LoadFile reads an XML settings file. Its values replace those of earlier files, unless those
// were marked final, and never those given by Set. After an error, c is unchanged. The error matches
// [fs.ErrNotExist] only if path itself is missing.
func (c *Configuration) LoadFile(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return c.load(file, path)
}

// ReadXML is LoadFile for a stream. Includes are relative to the working folder.
func (c *Configuration) ReadXML(r io.Reader) error {
	return c.load(r, "settings XML")
}

func (c *Configuration) load(r io.Reader, path string) error {
	l := loader{includeDirs: []string{filepath.Dir(path)}, budget: maxLoadSize}
	if c.dir != "" {
		l.includeDirs = []string{c.dir, filepath.Dir(path)}
	}
	if err := l.read(r, path); err != nil {
		return err
	}
	for _, p := range l.properties {
		key := currentName(p.name)
		s := c.settings[key]
		if p.hasValue && !s.final && !s.explicit {
			s.value, s.hasValue = p.value, true
		}
		s.final = s.final || p.final
		c.put(key, s)
	}
	return nil
}

type property struct {
	name, value              string
	hasName, hasValue, final bool
}

// A loader gathers the properties of one file and of all that it includes.
type loader struct {
	properties []property
	// As in Hadoop, a relative include is sought in the settings folder and then beside the
	// outermost file, not beside the file that names it.
	includeDirs     []string
	budget          int // bytes left of maxLoadSize
	includes, depth int
}

var errTooLarge = fmt.Errorf("more than %d MiB of settings", maxLoadSize>>20)

func (l *loader) read(r io.Reader, path string) error {
	data, err := io.ReadAll(io.LimitReader(r, int64(l.budget)+1))
	if err != nil {
		return err
	}
	if l.budget -= len(data); l.budget < 0 {
		return fmt.Errorf("%s: %w", path, errTooLarge)
	}
	doc, err := newDocument(data, &l.budget)
	if err != nil {
		return fmt.Errorf("%s:1: %w", path, err)
	}
	p := parser{loader: l, doc: doc}
	if err := p.parseDocument(); err != nil {
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			err = errors.New(syntax.Msg)
		}
		return fmt.Errorf("%s:%d: %w", path, doc.line(), err)
	}
	return nil
}

// include reads the file that href names, if there is one.
func (l *loader) include(href string) (found bool, err error) {
	if l.includes++; l.includes > maxIncludes {
		return false, fmt.Errorf("more than %d includes", maxIncludes)
	}
	if l.depth == maxIncludeDepth {
		return false, fmt.Errorf("includes nest more than %d deep; does a file include itself?", maxIncludeDepth)
	}
	// A scheme of one letter is a Windows drive.
	if u, err := url.Parse(href); err == nil && len(u.Scheme) > 1 {
		if u.Scheme != "file" {
			return false, fmt.Errorf("cannot include %s: only local files can be included", u.Redacted())
		}
		href = u.Opaque + u.Path
		if drive := strings.TrimPrefix(href, "/"); filepath.VolumeName(drive) != "" {
			href = drive
		}
	}
	for _, dir := range l.includeDirs {
		path := href
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, path)
		}
		file, err := os.Open(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return false, err
		}
		l.depth++
		err = l.read(file, path)
		l.depth--
		return true, errors.Join(err, file.Close())
	}
	return false, nil
}
