package localcluster_test

import (
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/gohadoop/gohadoop/localcluster"
)

// fetch takes a Host header, or none for the usual one.
func fetch(t *testing.T, method, address, host string) (status int, body string, err error) {
	request := must(http.NewRequestWithContext(t.Context(), method, address, nil))
	request.Host, request.Close = host, true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, "", err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	return response.StatusCode, string(text), err
}

func TestWebPages(t *testing.T) {
	cluster := start(t, localcluster.Options{DataNodes: 2, Racks: []string{"/left", "/right"}, Settings: map[string]string{"dfs.ls.limit": "2"}})
	client := cluster.Client(t)
	put(t, client, "/<b>&?#.txt", []byte("<script>"))
	put(t, client, "/binary", []byte{0, 0xfe})
	put(t, client, "/long", []byte(strings.Repeat("雨", 20000)))
	check(t, client.Mkdir("/private", 0o700))
	cluster.DataNodes()[1].Stop()

	for _, c := range []struct {
		page   string
		status int
		want   string
	}{
		{"", 200, "1 live, 1 dead"},
		{"datanodes", 200, "/right"},
		{"files", 200, "&lt;b&gt;&amp;?#.txt"},
		{"files", 200, "after=binary"},
		{"files?after=binary", 200, "private"},
		{"files?path=" + url.QueryEscape("/<b>&?#.txt"), 200, "&lt;script&gt;"},
		{"files?path=/binary", 200, "00 fe"},
		{"files?path=/long", 200, "雨雨</pre>"},
		{"files?path=/nope", 404, "does not exist"},
		{"files?path=/private", 403, "user=dr.who"},
		{"download?path=/private/x", 403, "user=dr.who"},
		{"download?path=/", 400, "directory"},
	} {
		status, body, err := fetch(t, http.MethodGet, cluster.WebURL()+c.page, "")
		if err != nil || status != c.status || !strings.Contains(body, c.want) || strings.Contains(body, "<script>") || strings.Contains(body, "<b>") {
			t.Errorf("%s: got %d, %v, want %d with %q:\n%s", c.page, status, err, c.status, c.want, body)
		}
	}
}

func TestWebRefusesForeignHostsAndChanges(t *testing.T) {
	address := start(t, localcluster.Options{}).WebURL()
	for _, c := range []struct {
		method, host string
		want         int
	}{{"GET", "localhost:1", 200}, {"GET", "other.example", 403}, {"GET", "127.0.0.1.other.example", 403}, {"POST", "", 405}} {
		status, _, err := fetch(t, c.method, address+"files", c.host)
		check(t, err)
		equal(t, c.method+" "+c.host, status, c.want)
	}
}

func TestDownloadIsRightOrFails(t *testing.T) {
	cluster := start(t, localcluster.Options{DataNodes: 2})
	data, address := randomBytes(2*blockSize+5), cluster.WebURL()+"download?path=/f"
	put(t, cluster.Client(t), "/f", data)
	check(t, cluster.DataNodes()[0].Corrupt("/f", 1), cluster.DataNodes()[0].Corrupt("/f", 2), cluster.DataNodes()[1].Corrupt("/f", 0))
	_, body, err := fetch(t, http.MethodGet, address, "")
	equal(t, "the download is right", err == nil && body == string(data), true)

	cluster.DataNodes()[0].Hang()
	cluster.DataNodes()[1].Hang()
	_, _, err = fetch(t, http.MethodGet, address, "")
	equal(t, "a download without DataNodes failed", err != nil, true)
}
