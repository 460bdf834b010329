package web

import (
	"bytes"
	"embed"
	"html/template"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
	"github.com/gohadoop/gohadoop/localcluster/internal/namenode"
)

//go:embed pages.html style.css
var assets embed.FS

// templates are parsed on first use, so that a program that shows no page pays nothing.
var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"size": namenode.SizeString,
		"time": func(millis int64) string { return time.UnixMilli(millis).Format("2006-01-02 15:04") },
		"mode": func(s *hdfspb.FileStatus) string {
			mode := namenode.ModeString(isDir(s), s.Permission.GetMode())
			if s.GetFlags()&uint32(hdfspb.FileFlag_HAS_ACL) != 0 {
				mode += "+"
			}
			return mode
		},
	}).ParseFS(assets, "pages.html"))
})

func isDir(s *hdfspb.FileStatus) bool { return s.GetType() == hdfspb.FileType_IS_DIR }

// page is what every template is given.
type page[Body any] struct {
	Site
	Tab  string
	Body Body
}

func render[Body any](w http.ResponseWriter, site Site, status int, tab string, body Body) {
	var html bytes.Buffer
	if err := templates().ExecuteTemplate(&html, tab, page[Body]{site, tab, body}); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = html.WriteTo(w) // the browser has gone
}

func (s Site) overview(w http.ResponseWriter, _ *http.Request) {
	render(w, s, http.StatusOK, "overview", s.Namesystem.Overview())
}

type dataNode struct {
	*hdfspb.DatanodeInfo
	Live bool
}

func (s Site) dataNodes(w http.ResponseWriter, _ *http.Request) {
	overview := s.Namesystem.Overview()
	var nodes []dataNode
	for i, info := range slices.Concat(overview.Live, overview.Dead) {
		nodes = append(nodes, dataNode{info, i < len(overview.Live)})
	}
	slices.SortStableFunc(nodes, func(a, b dataNode) int { return strings.Compare(a.GetRack(), b.GetRack()) })
	render(w, s, http.StatusOK, "datanodes", nodes)
}
