package web

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"errors"
	"mime"
	"net/http"
	"path"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gohadoop/gohadoop/internal/ipc"
	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

const (
	previewSize = 32 << 10
	hexDumpSize = 1 << 10
)

// link leads to a file or directory.
type link struct{ Name, Path string }

type entry struct {
	link
	Status *hdfspb.FileStatus
	IsDir  bool
}

// view is a page of the file browser: a directory, a file, or an error.
type view struct {
	Path   string
	Crumbs []link
	Error  string

	Entries   []entry
	Remaining uint32
	After     string // the name that the next page starts after

	File         *hdfspb.FileStatus
	Preview      string
	PreviewBytes int64
}

func (s Site) browse(w http.ResponseWriter, r *http.Request) {
	v := view{Path: path.Clean("/" + r.FormValue("path"))}
	above := "/"
	for name := range strings.FieldsFuncSeq(v.Path, func(r rune) bool { return r == '/' }) {
		above = path.Join(above, name)
		v.Crumbs = append(v.Crumbs, link{name, above})
	}
	found, err := s.Namesystem.Stat(s.User, v.Path)
	switch {
	case err != nil:
	case isDir(found):
		err = s.list(&v, r.FormValue("after"))
	default:
		err = s.preview(&v, found)
	}
	if err != nil {
		v.Error = err.Error()
	}
	render(w, s, statusOf(err), "files", v)
}

func statusOf(err error) int {
	switch remote, ok := errors.AsType[*ipc.RemoteError](err); {
	case !ok:
		return http.StatusOK // the page is there, if not all of its preview
	case remote.Class == ipc.AccessControlException:
		return http.StatusForbidden
	}
	return http.StatusNotFound
}

func (s Site) list(v *view, after string) error {
	listing, err := s.Namesystem.List(s.User, v.Path, after)
	for _, status := range listing.GetEntries() {
		v.After = string(status.Name)
		v.Entries = append(v.Entries, entry{link{v.After, path.Join(v.Path, v.After)}, status, isDir(status)})
	}
	v.Remaining = listing.GetRemaining()
	return err
}

func (s Site) preview(v *view, file *hdfspb.FileStatus) error {
	var buf bytes.Buffer
	err := s.Namesystem.WriteBlocksTo(&buf, file.Locations.Blocks, previewSize)
	start := buf.Bytes()
	text := start
	// The limit may fall within a character.
	for len(start) == previewSize && len(text) > previewSize-utf8.UTFMax && !utf8.Valid(text) {
		text = text[:len(text)-1]
	}
	v.File, v.Preview = file, string(text)
	if !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
		text = start[:min(len(start), hexDumpSize)]
		v.Preview = hex.Dump(text)
	}
	v.PreviewBytes = int64(len(text))
	return err
}

func (s Site) download(w http.ResponseWriter, r *http.Request) {
	file, err := s.Namesystem.Stat(s.User, cmp.Or(r.FormValue("path"), "/"))
	if err != nil {
		http.Error(w, err.Error(), statusOf(err))
		return
	}
	if isDir(file) {
		http.Error(w, "A directory cannot be downloaded.", http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": string(file.Name)}))
	w.Header().Set("Content-Length", strconv.FormatInt(file.GetLength(), 10))
	if s.Namesystem.WriteBlocksTo(w, file.Locations.Blocks, file.GetLength()) != nil {
		panic(http.ErrAbortHandler) // so that the browser does not keep a short file
	}
}
