//go:build interop

package cluster_test

import (
	"cmp"
	"errors"
	"html"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/gohadoop/gohadoop/interop/hadoop"
	"github.com/gohadoop/gohadoop/localcluster"
)

// browse returns a page's DOM, after any script in it has run.
func browse(t *testing.T, address string) string {
	t.Helper()
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
		"--user-data-dir=" + t.TempDir(), "--dump-dom", address,
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium refuses to start as root otherwise
	}
	dom, err := hadoop.Output(exec.CommandContext(t.Context(), cmp.Or(os.Getenv("GOHADOOP_CHROMIUM"), "chromium"), args...))
	if err != nil {
		t.Fatal(err)
	}
	return string(dom)
}

func TestWebPageKeepsNamesAndContentAsText(t *testing.T) {
	t.Parallel()
	const (
		name    = `"><img src=x onerror=alert(1)> 雨 100% &a=b#?.html`
		content = "\n</pre><script>document.write('RAN')</script>\n"
	)
	cluster := localcluster.Start(t, localcluster.Options{Racks: []string{"/<i>rack"}})
	client := cluster.Client(t)
	w, err := client.Create("/" + name)
	if err != nil {
		t.Fatal(err)
	}
	_, err = w.Write([]byte(content))
	if err := errors.Join(err, w.Close(), client.Chown("/"+name, "<i>ann", "")); err != nil {
		t.Fatal(err)
	}

	listing := browse(t, cluster.WebURL()+"files")
	link := regexp.MustCompile(`href="/(files\?path=[^"]+)"`).FindStringSubmatch(listing)
	if link == nil {
		t.Fatalf("the listing has no link:\n%s", listing)
	}
	file := browse(t, cluster.WebURL()+html.UnescapeString(link[1]))

	// Chromium writes < in text and attributes as &lt;, so any tag here is an element.
	withoutForm := regexp.MustCompile(`<input [^\n]*`).ReplaceAllString(listing+file, "")
	if tag := regexp.MustCompile(`<(img|script|i)\b`).FindString(withoutForm); tag != "" {
		t.Errorf("the pages have an element %s>", tag)
	}
	for _, want := range []string{"<bdi>" + name + "</bdi>", "<pre>" + content + "</pre>", "<i>ann:supergroup", "/<i>rack", "blk_"} {
		if !strings.Contains(html.UnescapeString(file), want) {
			t.Errorf("the file's page lacks %q:\n%s", want, file)
		}
	}
}
