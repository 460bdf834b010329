package hadoop

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// Compile compiles every .java file in sources, and returns a JVM that has the classes on
// its classpath, along with the other files in sources. The result is cached by content.
func (j JVM) Compile(ctx context.Context, sources fs.FS) (JVM, error) {
	var javaFiles []string
	sum := sha256.New()
	fmt.Fprintf(sum, "%s\n%s\n", j.Classpath(), pom)
	err := fs.WalkDir(sources, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		if path.Ext(name) == ".java" {
			javaFiles = append(javaFiles, name)
		}
		content, err := fs.ReadFile(sources, name)
		fmt.Fprintf(sum, "%q %d\n%s", name, len(content), content)
		return err
	})
	if err != nil {
		return JVM{}, fmt.Errorf("read Java sources: %w", err)
	}
	if len(javaFiles) == 0 {
		return JVM{}, errors.New("no .java file to compile")
	}
	classes := filepath.Join(j.cache, "classes", fmt.Sprintf("%s-%x", j.Release, sum.Sum(nil)[:10]))
	if !exists(classes) {
		if err := j.javac(ctx, sources, javaFiles, classes); err != nil {
			return JVM{}, err
		}
	}
	return j.WithClasspath(classes), nil
}

func (j JVM) javac(ctx context.Context, sources fs.FS, javaFiles []string, classes string) error {
	tmp, err := tempDirIn(filepath.Dir(classes))
	if err != nil {
		return err
	}
	defer os.RemoveAll(tmp)
	if err := os.CopyFS(tmp, sources); err != nil {
		return err
	}
	args := []string{"-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-proc:none", "-nowarn", "-cp", j.Classpath(), "-d", "."}
	javac := j.tool(ctx, "javac", append(args, javaFiles...)...)
	javac.Dir = tmp
	if _, err := Output(javac); err != nil {
		return fmt.Errorf("compile against Hadoop %s: %w", j.Release, err)
	}
	// Another process may have compiled the same sources meanwhile.
	if err := os.Rename(tmp, classes); err != nil && !exists(classes) {
		return err
	}
	return nil
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}
