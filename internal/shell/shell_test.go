package shell

import (
	"context"
	"io"
	"net"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gohadoop/gohadoop/hdfsfs"
	"github.com/gohadoop/gohadoop/internal/shell/shelltest"
	"github.com/gohadoop/gohadoop/localcluster"
)

func TestEveryVerbHasHelpAndRefusesUnknownFlags(t *testing.T) {
	f := start(t, localcluster.Options{})
	for name, tool := range tools {
		for _, v := range tool().verbs {
			expect(t, f.runIn(t.Context(), name, Env{}, "-help", v.name), 0, "-"+v.name, strings.Split(v.help, "\n")[0])
			if got := f.runIn(t.Context(), name, Env{}, "-"+v.name, "-nosuchflag", "/a", "/b"); got.ExitCode == 0 || got.Stderr == "" {
				t.Errorf("%s -%s took an unknown flag: %+v", name, v.name, got)
			}
		}
	}
	expect(t, f.runIn(t.Context(), "fsck", Env{}, "/", "-delete"), 255, "Illegal option -delete")
	expect(t, f.fs(), 255, "[-ls [-C]")
	expect(t, f.fs("-D", "novalue", "-ls"), 255, "KEY=VALUE")
}

func TestServerThatIsSilentOrGoneIsNamedOnce(t *testing.T) {
	f := start(t, localcluster.Options{})
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	for range 2 {
		got := f.fs("-fs", "hdfs://"+silent.Addr().String(), "-D", "ipc.client.connect.timeout=100", "-ls", "/a", "/b", "/c")
		expect(t, got, 1, "ls: NameNode "+silent.Addr().String())
		if strings.Count(got.Stderr, "\n") != 1 {
			t.Errorf("want one line, got %q", got.Stderr)
		}
		silent.Close()
	}
}

type writerFunc func([]byte) (int, error)

func (w writerFunc) Write(p []byte) (int, error) { return w(p) }

func TestBrokenOutput(t *testing.T) {
	f := start(t, localcluster.Options{})
	f.write("/f", strings.Repeat("x", 1<<20))
	into := func(err error, args ...string) shelltest.Result {
		return f.runIn(t.Context(), "", Env{Stdout: writerFunc(func([]byte) (int, error) { return 0, err })}, args...)
	}
	expect(t, into(syscall.ENOSPC, "-ls", "/"), 1, "no space left")
	expect(t, into(syscall.ENOSPC, "-head", "/f"), 1, "no space left")
	equal(t, into(syscall.EPIPE, "-cat", "/f", "/f").Stderr, "cat: Unable to write to output stream.\n")
	expect(t, into(syscall.EPIPE, "-ls", "-R", "/"), 0, "")
}

func TestJSON(t *testing.T) {
	f := start(t, localcluster.Options{})
	f.write("/d/a\"<\n", "12345")
	f.must("-touch", "-t", "19700101:000002", "/d/*")
	status := `{"path":"/d/a\"<\n","type":"FILE","length":5,"owner":"root","group":"supergroup","permission":"644","aclBit":false,` +
		`"replication":1,"blockSize":134217728,"modificationTime":2000,"accessTime":2000}` + "\n"
	equal(t, f.must("-ls", "--json", "/d"), status)
	equal(t, f.must("-stat", "--json", "/d/*"), status)
	summary := `{"path":"/d","directoryCount":1,"fileCount":1,"length":5,"spaceConsumed":5,"quota":-1,"spaceQuota":-1}` + "\n"
	equal(t, f.must("-du", "-v", "-h", "--json", "/"), summary)
	equal(t, f.must("-count", "-v", "-u", "--json", "/d"), summary)
}

func TestTailFollowsWhatIsFlushed(t *testing.T) {
	f := start(t, localcluster.Options{})
	f.write("/log", "one\n")
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	printed, stdout := io.Pipe()
	result := make(chan shelltest.Result)
	go func() { result <- f.runIn(ctx, "", Env{Stdout: stdout}, "-tail", "-f", "-s", "1", "/log") }()
	client, err := hdfsfs.New(hdfsfs.Options{Settings: f.settings})
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	log, err := client.Append(ctx, "/log", hdfsfs.AppendOptions{})
	if err != nil {
		t.Fatal(err)
	}
	for i, line := range []string{"one\n", "two\n", "six\n"} {
		if i > 0 {
			_, _ = io.WriteString(log, line)
			if err := log.Flush(); err != nil {
				t.Fatal(err)
			}
		}
		got := make([]byte, len(line))
		_, _ = io.ReadFull(printed, got)
		equal(t, string(got), line)
	}
	interrupt()
	expect(t, <-result, 130, "")
}

func TestProgressBar(t *testing.T) {
	f, source := start(t, localcluster.Options{}), t.TempDir()+"/f"
	shelltest.WriteFile(t, source, strings.Repeat("x", 2048))
	defer f.inject(localcluster.Fault{Method: "rename2", Delay: time.Hour})()
	ctx, interrupt := context.WithCancel(t.Context())
	var drawn strings.Builder
	terminal := writerFunc(func(p []byte) (int, error) {
		if drawn.Write(p); strings.Contains(drawn.String(), "2.0/2.0 KiB") {
			interrupt()
		}
		return len(p), nil
	})
	f.runIn(ctx, "", Env{Stderr: terminal, Terminal: true}, "-put", source, "/")
	if !strings.HasSuffix(drawn.String(), "\rput: Interrupted\n") {
		t.Errorf("the bar was not wiped: %q", drawn.String())
	}
}

func TestTrashOfTheServerAndSafely(t *testing.T) {
	f := start(t, localcluster.Options{Settings: map[string]string{"fs.trash.interval": "60"}})
	f.write("/user/root/.Trash2", "not in the trash")
	got := f.runIn(t.Context(), "", Env{Terminal: true}, "-D", "fs.trash.interval=0", "-rm", ".Trash2")
	expect(t, got, 0, "to trash at: "+f.URL()+"/user/root/.Trash/Current/user/root/.Trash2")

	f.write("/user/root/.Trash2/below", "a file is in its folder's place")
	f.must("-rm", ".Trash2/below")
	equal(t, f.must("-cat", ".Trash/Current/user/root/.Trash2?*/below"), "a file is in its folder's place")

	f.write("/d/a", "")
	f.write("/d/b", "")
	answer := func(text string) shelltest.Result {
		return f.step(shelltest.Step{Args: []string{"-D", "hadoop.shell.safely.delete.limit.num.files=1", "-rm", "-r", "-safely", "-skipTrash", "/d"}, Stdin: text})
	}
	expect(t, answer(""), 1, "no answer")
	expect(t, answer("maybe\nN\n"), 0, "Invalid input: maybe", "Delete aborted")
	expect(t, answer("yes\n"), 0, "Proceed deleting 2 files?", "Deleted /d")
}

func TestComplete(t *testing.T) {
	f := start(t, localcluster.Options{})
	f.write("/data/a b", "")
	f.write(`/date\[1]`, "")
	f.write("/user/root/notes", "")
	t.Chdir(t.TempDir())
	shelltest.WriteFile(t, "near[1]", "")
	for line, want := range map[string]string{
		"-getf":                      "-getfacl|-getfattr",
		"-D a=b -help ch":            "checksum|chgrp|chmod|chown",
		"-rm -s":                     "-skipTrash|-safely",
		"-ls /da":                    `/data/|/date\[1]`,
		"-cat " + f.URL() + "/data/": f.URL() + "/data/a b",
		"-put -t 4 n":                "near[1]",
		"-put near[1] n":             "notes",
		"-get n":                     "notes",
		"-get notes n":               "near[1]",
		"-ls /nope/":                 "",
	} {
		equal(t, strings.Join(FS().Complete(t.Context(), Env{Settings: f.settings}, strings.Fields(line)), "|"), want)
	}
}
