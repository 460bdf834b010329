// Package web serves a read-only page about a cluster and its files.
package web

import (
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/gohadoop/gohadoop/localcluster/internal/namenode"
)

// policy lets a page use its style sheet and send its form, and nothing else.
const policy = "default-src 'none'; style-src 'self'; form-action 'self'; frame-ancestors 'none'"

// Site is what the page shows.
type Site struct {
	Namesystem *namenode.Namesystem
	URL        string
	// User is whose permissions the file browser has.
	User string
}

// Server is a running web server.
type Server struct {
	http    http.Server
	addr    *net.TCPAddr
	running sync.WaitGroup
}

// Listen starts to serve a site.
func Listen(host string, port int, site Site) (*Server, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort(host, strconv.Itoa(port)))
	if err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", site.overview)
	mux.HandleFunc("GET /datanodes", site.dataNodes)
	mux.HandleFunc("GET /files", site.browse)
	mux.HandleFunc("GET /download", site.download)
	mux.Handle("GET /style.css", http.FileServerFS(assets))

	s := &Server{addr: listener.Addr().(*net.TCPAddr)}
	s.http = http.Server{Handler: s.guard(host, mux), ReadHeaderTimeout: time.Minute, ConnState: s.track}
	s.running.Go(func() { _ = s.http.Serve(listener) }) // it ends only with Close
	return s, nil
}

// guard refuses other host names, which is how another site's script would come
// here after pointing its own name at this address.
func (s *Server) guard(host string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked := strings.ToLower((&url.URL{Host: r.Host}).Hostname())
		if asked != strings.ToLower(host) && asked != "localhost" && asked != s.addr.IP.String() {
			http.Error(w, "This page answers only at "+s.URL(), http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		next.ServeHTTP(w, r)
	})
}

func (s *Server) track(_ net.Conn, state http.ConnState) {
	switch state {
	case http.StateNew:
		s.running.Add(1)
	case http.StateClosed:
		s.running.Done()
	}
}

// URL returns the address of the first page.
func (s *Server) URL() string { return "http://" + s.addr.String() + "/" }

// Close frees the port, and waits for the requests that it cuts off.
func (s *Server) Close() {
	s.http.Close()
	s.running.Wait()
}
