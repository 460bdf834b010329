package options

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

// Generic collects Hadoop's generic options. Parse with its Table, then call Apply.
type Generic struct {
	fileSystem, resourceManager string
	settingsFiles               []string
	definitions                 []definition
	files, archives             []string
}

type definition struct{ key, value string }

// Settings is what the generic options change; *conf.Configuration is one.
type Settings interface {
	Set(key, value string)
	LoadFile(path string) error
}

// Table returns the options, bound to g.
func (g *Generic) Table() Table {
	return Table{
		{Name: "D", Arg: "KEY=VALUE", Repeat: true, Attached: true, Set: g.Define, Help: "set a setting"},
		{Name: "conf", Arg: "FILE", Repeat: true, Set: Strings(&g.settingsFiles), Help: "read settings from an XML file"},
		{Name: "fs", Arg: "URI", Set: String(&g.fileSystem), Help: "the default file system: file:/// or hdfs://HOST:PORT"},
		{Name: "jt", Arg: "local|HOST:PORT", Set: String(&g.resourceManager), Help: "run jobs locally, or name the ResourceManager"},
		{Name: "files", Arg: "FILE[#NAME],...", Repeat: true, Set: commaList(&g.files), Help: "files for each task's working folder"},
		{Name: "archives", Arg: "FILE[#NAME],...", Repeat: true, Set: commaList(&g.archives), Help: "archives to unpack in each task's working folder"},
		{Name: "libjars", Arg: "JAR,...", Set: refuse("Java libraries cannot be loaded, because no JVM runs the job")},
		{Name: "tokenCacheFile", Arg: "FILE", Set: refuse("not supported; name the file in HADOOP_TOKEN_FILE_LOCATION")},
	}
}

// Define records a KEY=VALUE pair, as -D does.
func (g *Generic) Define(pair string) error {
	key, value, ok := strings.Cut(pair, "=")
	if !ok || strings.TrimSpace(key) == "" {
		return fmt.Errorf("expected KEY=VALUE, but got %q", key)
	}
	g.definitions = append(g.definitions, definition{key, value})
	return nil
}

func commaList(p *[]string) func(string) error {
	return func(list string) error {
		for name := range strings.SplitSeq(strings.TrimRight(list, ","), ",") {
			if name == "" {
				return fmt.Errorf("%q has an empty file name", list)
			}
			*p = append(*p, name)
		}
		return nil
	}
}

func refuse(reason string) func(string) error {
	return func(string) error { return errors.New(reason) }
}

// Apply changes s in Hadoop's order, whatever the order on the command line: -conf yields to -fs
// and -jt, those to -D, and -D to -files and -archives.
func (g *Generic) Apply(s Settings) error {
	for _, path := range g.settingsFiles {
		if err := s.LoadFile(path); err != nil {
			return fmt.Errorf("-conf: %w", err)
		}
	}
	if g.fileSystem != "" {
		s.Set("fs.defaultFS", fileSystemURI(g.fileSystem))
	}
	if strings.EqualFold(g.resourceManager, "local") {
		s.Set("mapreduce.framework.name", "local")
	}
	if g.resourceManager != "" {
		s.Set("yarn.resourcemanager.address", g.resourceManager)
	}
	for _, d := range g.definitions {
		s.Set(d.key, d.value)
	}
	if err := setFileList(s, "tmpfiles", g.files); err != nil {
		return fmt.Errorf("-files: %w", err)
	}
	if err := setFileList(s, "tmparchives", g.archives); err != nil {
		return fmt.Errorf("-archives: %w", err)
	}
	return nil
}

// fileSystemURI expands the two short forms that -fs takes.
func fileSystemURI(name string) string {
	switch {
	case name == "local":
		return "file:///"
	case !strings.Contains(name, "/"):
		return "hdfs://" + name
	}
	return name
}

func setFileList(s Settings, key string, names []string) error {
	if len(names) == 0 {
		return nil
	}
	uris := make([]string, len(names))
	for i, name := range names {
		var err error
		if uris[i], err = FileURI(name); err != nil {
			return err
		}
	}
	s.Set(key, strings.Join(uris, ","))
	return nil
}

// FileURI turns PATH or PATH#NAME into an entry of tmpfiles or tmparchives, for [url.Parse] to read.
// A path without a scheme is local whatever the default file system is, and must exist.
func FileURI(name string) (string, error) {
	// A scheme of one letter is a Windows drive.
	if u, err := url.Parse(name); err == nil && len(u.Scheme) > 1 && u.Opaque == "" {
		return name, nil
	}
	path, link, _ := strings.Cut(name, "#")
	if _, err := os.Stat(path); err != nil {
		return "", err
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	path = "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")
	uri := url.URL{Scheme: "file", OmitHost: true, Path: path, Fragment: link}
	return strings.ReplaceAll(uri.String(), ",", "%2C"), nil
}
