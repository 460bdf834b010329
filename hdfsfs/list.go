package hdfsfs

import (
	"context"
	"fmt"
	"io/fs"
	"iter"
	"slices"
	"syscall"

	"github.com/gohadoop/gohadoop/internal/proto/hdfspb"
)

// List yields a folder's entries in the NameNode's order, which compares signed
// bytes. Listing a file yields that file. An error is the last thing yielded.
//
// Entries arrive in pages, and the next page is fetched while the loop runs.
func (c *Client) List(ctx context.Context, name string) iter.Seq2[*FileInfo, error] {
	return c.list(ctx, name, false)
}

// ListWithBlocks is like List, and also fetches where each file's blocks are,
// for [FileInfo.Blocks] and [Client.OpenInfo].
func (c *Client) ListWithBlocks(ctx context.Context, name string) iter.Seq2[*FileInfo, error] {
	return c.list(ctx, name, true)
}

// ReadDir returns all of a folder's entries, in the order of List.
func (c *Client) ReadDir(ctx context.Context, name string) ([]*FileInfo, error) {
	var infos []*FileInfo
	for info, err := range c.List(ctx, name) {
		if err != nil {
			return nil, err
		}
		if len(info.status.Name) == 0 {
			return nil, pathError("list", name, syscall.ENOTDIR)
		}
		infos = append(infos, info)
	}
	return infos, nil
}

type page struct {
	*hdfspb.DirectoryListing
	err error
}

func (c *Client) list(ctx context.Context, name string, withBlocks bool) iter.Seq2[*FileInfo, error] {
	return func(yield func(*FileInfo, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		err := c.do("list", name, func(abs string) error {
			next := make(chan page, 1)
			fetch := func(after []byte) { next <- c.listPage(ctx, abs, after, withBlocks) }
			fetch([]byte{})
			for more := true; more; {
				p := <-next
				if p.err != nil {
					return p.err
				}
				if more = p.GetRemaining() > 0 && len(p.Entries) > 0; more {
					go fetch(p.Entries[len(p.Entries)-1].Name)
				}
				infos := make([]FileInfo, len(p.Entries))
				for i, status := range p.Entries {
					if infos[i] = (FileInfo{abs, status}); !yield(&infos[i], nil) {
						return nil
					}
				}
			}
			return nil
		})
		if err != nil {
			yield(nil, err)
		}
	}
}

func (c *Client) listPage(ctx context.Context, abs string, after []byte, withBlocks bool) page {
	var response hdfspb.ListingResponse
	err := c.call(ctx, "getListing", &hdfspb.ListingRequest{Path: &abs, StartAfter: after, NeedLocation: &withBlocks}, &response)
	if err == nil && response.Listing == nil {
		err = fs.ErrNotExist
	}
	for _, entry := range response.Listing.GetEntries() {
		// Callers join these names to paths of their own, local ones too.
		if name := entry.Name; string(name) == "." || string(name) == ".." || slices.Contains(name, '/') {
			return page{err: fmt.Errorf("the NameNode lists %q, which is not the name of an entry", name)}
		}
	}
	return page{response.Listing, err}
}
