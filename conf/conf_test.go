package conf

import (
	"maps"
	"os/user"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

func checkSettings(t *testing.T, c *Configuration, want map[string]string) {
	t.Helper()
	if got := maps.Collect(c.All()); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFromEnvironment(t *testing.T) {
	home, dir := t.TempDir(), t.TempDir()
	writeFile(t, home, "etc/hadoop/core-site.xml", propertyXML("from", "home"))
	writeFile(t, dir, "core-site.xml", propertyXML("from", "core")+`<property name="fixed" value="core" final="true"/>`)
	writeFile(t, dir, "yarn-site.xml", propertyXML("from", "yarn")+propertyXML("fixed", "yarn"))
	for _, test := range []struct {
		dir, home string
		want      map[string]string
	}{
		{"", "", nil},
		{"", dir, nil},
		{"", home, map[string]string{"from": "home"}},
		{dir, home, map[string]string{"from": "yarn", "fixed": "core"}},
	} {
		t.Setenv("HADOOP_CONF_DIR", test.dir)
		t.Setenv("HADOOP_HOME", test.home)
		c, err := FromEnvironment()
		if err != nil {
			t.Fatal(err)
		}
		checkSettings(t, c, test.want)
	}

	writeFile(t, dir, "hdfs-site.xml", `<include href="gone.xml"/>`)
	for value, want := range map[string]string{
		dir: "gone.xml", filepath.Join(dir, "typo"): "HADOOP_CONF_DIR", filepath.Join(dir, "core-site.xml"): "not a folder",
	} {
		t.Setenv("HADOOP_CONF_DIR", value)
		_, err := FromEnvironment()
		checkError(t, err, want)
	}
}

func TestIncludesLookInTheSettingsFolderFirst(t *testing.T) {
	dir, other := t.TempDir(), t.TempDir()
	writeFile(t, dir, "part.xml", propertyXML("from", "settings folder"))
	writeFile(t, other, "part.xml", propertyXML("from", "beside"))
	t.Setenv("HADOOP_CONF_DIR", dir)
	c, err := FromEnvironment()
	if err != nil {
		t.Fatal(err)
	}
	if err := c.LoadFile(writeFile(t, other, "job.xml", `<include href="part.xml"/>`)); err != nil {
		t.Fatal(err)
	}
	checkSettings(t, c, map[string]string{"from": "settings folder"})
}

func TestSetBeatsFilesAndFinal(t *testing.T) {
	path := writeFile(t, t.TempDir(), "a.xml", propertyXML("early", "file")+propertyXML("unset", "file")+
		`<property name="fixed" value="file" final="true"/>`)
	var c Configuration
	c.Set(" early ", "set")
	c.Set("unset", "set")
	c.Unset("unset")
	if err := c.LoadFile(path); err != nil {
		t.Fatal(err)
	}
	c.Set("fixed", "set")
	checkSettings(t, &c, map[string]string{"early": "set", "unset": "file", "fixed": "set"})
}

func TestCloneAndOldNames(t *testing.T) {
	c := New()
	c.Set("mapred.reduce.tasks", "2")
	clone := c.Clone()
	c.Unset("mapred.reduce.tasks")
	checkSettings(t, c, nil)
	checkSettings(t, clone, map[string]string{"mapreduce.job.reduces": "2"})
}

func TestSystemPropertiesBeatSettings(t *testing.T) {
	account, err := user.Current()
	if err != nil {
		t.Skip("the current user has no name:", err)
	}
	c := New()
	c.Set("user.home", "ignored")
	c.Set("a", "${user.home} ${hadoop.tmp.dir}")
	if got := c.Reader().String("a", ""); !strings.HasPrefix(got, account.HomeDir+" /tmp/hadoop-") || strings.Contains(got, "$") {
		t.Errorf("got %q", got)
	}
}

func TestReaderDefaultsAndUnits(t *testing.T) {
	c := New()
	c.Set("bare", " 3 ")
	r := c.Reader()
	if r.Has("x") || r.String("x", " d ") != " d " || r.Trimmed("x", "d") != "d" || r.Strings("x") != nil || !r.Bool("x", true) ||
		r.Int("x", 1) != 1 || r.Int64("x", 2) != 2 || r.Float("x", 3) != 3 || r.Bytes("x", 4) != 4 || r.Duration("x", 5, time.Hour) != 5 {
		t.Error("a getter ignored its default")
	}
	if r.Trimmed("bare", "") != "3" || r.Duration("bare", 0, time.Minute) != 3*time.Minute || r.Err() != nil {
		t.Errorf("a bare number was misread: %v", r.Err())
	}
}

func TestReaderKeepsTheFirstErrorAndNoSecret(t *testing.T) {
	c := New()
	c.Set("ssl.keystore.Password", "hunter2")
	c.Set("other", "x")
	r := c.Reader()
	r.Int("ssl.keystore.Password", 0)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() { r.Bool("other", false) })
	}
	group.Wait()
	checkError(t, r.Err(), "setting ssl.keystore.Password: expected a whole number")
	if strings.Contains(r.Err().Error(), "hunter2") {
		t.Error(r.Err())
	}
}

func TestGenericOptionsStandAnywhere(t *testing.T) {
	site := writeFile(t, t.TempDir(), "a.xml", propertyXML("a", "file")+propertyXML("b", "file")+propertyXML("fs.defaultFS", "file"))
	c := New()
	rest, err := c.ParseGenericOptions([]string{"in", "-Da=1", "-fs", "nn:8020", "-v", "--conf", site, "out", "--", "-D", "c=3"})
	if err != nil || !slices.Equal(rest, []string{"in", "-v", "out", "-D", "c=3"}) {
		t.Errorf("got %q, %v", rest, err)
	}
	checkSettings(t, c, map[string]string{"a": "1", "b": "file", "fs.defaultFS": "hdfs://nn:8020"})

	for line, want := range map[string]string{
		"-libjars a.jar": "-libjars", "-conf missing.xml": "missing.xml", "-files missing.txt": "missing.txt",
		"-archives a,,b": "empty file name", "-D a": "KEY=VALUE",
	} {
		_, err := New().ParseGenericOptions(strings.Fields(line))
		checkError(t, err, want)
	}
}
